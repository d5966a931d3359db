"""Minimum cuts by PyMaxflow: for any graph, and the reference for the grid solver."""

from importlib.util import find_spec

import numpy as np

from segmentation.arrays import STEPS, Floats, Integers, Mask
from segmentation.errors import SegmentationError
from segmentation.graph.weights import neighbour_pairs
from segmentation.imaging.neighbours import pair_windows


def has_pymaxflow() -> bool:
    """It is installed only where it has a wheel, because building it needs a compiler."""
    return find_spec("maxflow") is not None


def cut_graph(preference: Floats, pairs: Integers, weights: Floats) -> tuple[Mask, float]:
    """The foreground nodes and the maximum flow, given (M, 2) node pairs and their weights.

    Each node is joined to the source w₁ by q₁ and to the sink w₂ by q₂. Only the `preference`
    q₂ − q₁ matters, so both costs are lowered until the smaller is 0.
    """
    if not has_pymaxflow():
        raise SegmentationError(
            "PyMaxflow is not installed, as it has no wheel for this Python. Use the solver "
            "'grid', which finds the same minimum."
        )
    import maxflow

    weights = np.asarray(weights, np.float64)
    unbreakable = weights.sum() + 1  # Stands in for infinity, which PyMaxflow cannot subtract.
    finite = np.nan_to_num(preference.astype(np.float64), posinf=unbreakable, neginf=-unbreakable)
    graph = maxflow.GraphFloat(len(preference), len(pairs))
    nodes = graph.add_nodes(len(preference))
    if len(pairs):
        graph.add_edges(pairs[:, 0], pairs[:, 1], weights, weights)
    q1, q2 = np.maximum(-finite, 0), np.maximum(finite, 0)
    graph.add_grid_tedges(nodes, q1, q2)
    flow = graph.maxflow()
    # PyMaxflow marks the nodes on the sink's side. They have paid q₁, so they are the foreground.
    return graph.get_grid_segments(nodes), flow


def grid_edges(weights: Floats) -> tuple[Integers, Floats]:
    """List a grid's edges as (M, 2) pairs of row-major pixel numbers, and their M weights."""
    directions, height, width = weights.shape
    owners = (pair_windows((height, width), step)[0] for step in STEPS)
    values = [each[owner].ravel() for each, owner in zip(weights, owners, strict=False)]
    return neighbour_pairs(height, width, 2 * directions), np.concatenate(values)


def cut_with_pymaxflow(preference: Floats, weights: Floats) -> Mask:
    return cut_graph(preference.ravel(), *grid_edges(weights))[0].reshape(preference.shape)
