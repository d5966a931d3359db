"""What a partition shows of its reasons. Pictures are at the partition's working size."""

from dataclasses import replace

import numpy as np

from segmentation.arrays import Floats
from segmentation.errors import SegmentationError
from segmentation.fast.threads import one_blas_thread
from segmentation.imaging.resizing import cells
from segmentation.methods.spectral.steps import Partition, split_graph
from segmentation.spectral.graph import as_dense, group_weights
from segmentation.spectral.solvers import EQUAL_WITHIN
from segmentation.spectral.splitting import varies, without_rounding_noise
from segmentation.spectral.thresholds import THRESHOLDS

GAP_FLOOR = 0.05  # Keeps gaps between eigenvalues that are all but zero from counting.


def affinity_matrix(result: Partition, max_side: int = 700, by_segment: bool = False) -> Floats:
    """The mean affinity of two nodes' pixels; a larger W is averaged down to `max_side`.

    Nodes are in reading order. Sorted `by_segment`, a good cut shows as blocks on the diagonal.
    """
    graph = result.source.graph
    groups = cells(len(graph), min(len(graph), max_side))
    if by_segment:
        groups = groups[result.node_labels.argsort(kind="stable").argsort()]
    sizes = np.bincount(groups, graph.sizes)
    return group_weights(graph.weights, groups) / np.outer(sizes, sizes)


def pixel_affinity(result: Partition, row: int, column: int) -> Floats:
    """A picture of one pixel's affinity to all others. `row` and `column` index `labels`."""
    (height, width), source = result.labels.shape, result.source
    if not (0 <= row < height and 0 <= column < width):
        raise SegmentationError(
            f"Pick a pixel inside the picture: row 0 to {height - 1}, column 0 to {width - 1}."
        )
    nodes, sizes = source.nodes, source.graph.sizes
    node = nodes[cells(height, nodes.shape[0])[row], cells(width, nodes.shape[1])[column]]
    return (as_dense(result.weights[[node]])[0] / (sizes[node] * sizes))[nodes]


def eigenvector_picture(result: Partition, index: int) -> Floats:
    return result.spectrum.vectors[result.source.nodes, index]


def eigenvector_threshold(result: Partition, index: int) -> float | None:
    """Where the vector cuts the whole picture, or None if it is constant."""
    values = without_rounding_noise(result.spectrum.vectors[:, index])
    threshold = THRESHOLDS[str(result.settings.threshold)]
    return threshold(values, result.source.graph) if varies(values) else None


def suggested_segments(result: Partition) -> int:
    """How many eigenvalues, two at least, come before the largest gap. Only a hint."""
    values = result.spectrum.values
    if len(values) < 3:
        return len(values)
    gaps = abs(np.diff(values))
    if result.settings.is_normalized:
        gaps /= values[1:] + GAP_FLOOR * values[-1] + EQUAL_WITHIN
    else:
        gaps /= abs(values[:-1]) + GAP_FLOOR * values[0]
    return int(gaps[1:].argmax()) + 2


def compare_thresholds(result: Partition) -> dict[str, Partition]:
    """The same eigenvectors under each strategy. A recursive cut solves its segments again."""
    compared = {}
    with one_blas_thread():
        for name in THRESHOLDS:
            settings = replace(result.settings, threshold=name)
            splits = (
                result.splits
                if settings == result.settings
                else split_graph(result.source.graph, result.spectrum, settings)
            )
            compared[name] = Partition(
                settings=settings, source=result.source, spectrum=result.spectrum, splits=splits
            )
    return compared
