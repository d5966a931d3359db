"""The small graphs of the lesson: fixed examples, and patches taken from a real cut."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from segmentation.arrays import STEPS, Floats, Mask
from segmentation.graph.energy import unary_costs
from segmentation.graph.small_graph import W1, W2, SmallGraph
from segmentation.imaging.neighbours import Window, pair_windows
from segmentation.methods.results import CutSegmentation
from segmentation.scribbles import FOREGROUND
from segmentation.stages import Scene


def uniform_graph(costs: Floats, weight: float, neighbourhood: int = 4) -> SmallGraph:
    """A graph whose neighbour edges all have one weight."""
    weights = np.zeros((neighbourhood // 2, *costs.shape[:2]))
    for step, pair_weights in zip(STEPS, weights, strict=False):
        pair_weights[pair_windows(costs.shape, step)[0]] = weight
    return SmallGraph(np.asarray(costs, float), weights)


def two_pixels(first: tuple[float, float], second: tuple[float, float], r: float) -> SmallGraph:
    """Each pixel is given as its costs (q₁, q₂)."""
    return uniform_graph(np.array([[first, second]]), r)


def numbers_of(graph: SmallGraph) -> tuple[float, ...]:
    """Each pixel's q₁ and q₂, then each pixel's r to the right, then each pixel's r downwards."""
    return tuple(np.append(graph.costs, graph.weights).tolist())


def graph_of(numbers: Sequence[float], shape: tuple[int, int]) -> SmallGraph:
    """The opposite of `numbers_of`. Edges that would leave the picture, or be negative, weigh 0."""
    costs, weights = np.split(np.array(numbers, float), 2)
    inside = uniform_graph(costs.reshape(*shape, 2), 1)
    return SmallGraph(inside.costs, inside.weights * weights.reshape(2, *shape).clip(0))


def places_in_numbers(shape: tuple[int, int]) -> dict[tuple[int, int], int]:
    """For each edge, where `numbers_of` has its weight."""
    count, width = shape[0] * shape[1], shape[1]
    places = {}
    for pixel in range(count):
        places[W1, pixel], places[pixel, W2] = 2 * pixel, 2 * pixel + 1
        if (pixel + 1) % width:
            places[pixel, pixel + 1] = 2 * count + pixel
        if pixel + width < count:
            places[pixel, pixel + width] = 3 * count + pixel
    return places


def row_of_five() -> SmallGraph:
    """Every pixel prefers background, and the edge between the third and the fourth is weak."""
    graph = uniform_graph(np.array([[[4, 2], [4, 3], [3, 2], [6, 1], [7, 1]]]), weight=5)
    graph.weights[0, 0, 2] = 1
    return graph


def with_scribbles(graph: SmallGraph, scribbles: ArrayLike) -> SmallGraph:
    """A scribbled pixel pays infinity for the other label."""
    return SmallGraph(unary_costs(graph.costs, np.reshape(scribbles, graph.shape)), graph.weights)


def rounded_graph(graph: SmallGraph) -> SmallGraph:
    """To one decimal, so that a reader can follow every sum exactly."""
    return SmallGraph(graph.costs.astype(float).round(1), graph.weights.astype(float).round(1))


def doubtful_centre(margin: float, neighbourhood: int) -> SmallGraph:
    """3 × 3 pixels: the centre prefers foreground by `margin`, the rest are surely background."""
    costs = np.tile([20.0, 0.0], (3, 3, 1))
    costs[1, 1] = 0, margin
    return uniform_graph(costs, 1, neighbourhood)


def practice_graph(side: int) -> SmallGraph:
    """Background on the left, so that the flow runs to the right, with a pixel that misleads."""
    rng = np.random.default_rng(side)
    preference = np.round(
        np.where(np.arange(side) < side / 2, 4, -7) + rng.integers(-2, 3, (side, side))
    )
    preference[side // 2, 0] = -1
    costs = np.dstack([np.maximum(-preference, 0), np.maximum(preference, 0)])[:, ::-1]
    template = uniform_graph(costs, 1)
    return SmallGraph(costs, template.weights * rng.integers(2, 5, template.weights.shape))


def boundary_pixel(mask: Mask) -> tuple[int, int]:
    """The pixel nearest the centre whose right-hand neighbour has the other label, if any has."""
    centre = np.array(mask.shape) // 2
    candidates = np.argwhere(mask[:, :-1] != mask[:, 1:])
    y, x = min(candidates, key=lambda pixel: abs(pixel - centre).sum(), default=centre)
    return int(y), int(x)


def patch_window(shape: tuple[int, ...], y: int, x: int, side: int) -> Window:
    """The square around a pixel, moved inwards where it would leave the picture."""
    top = max(0, min(y - side // 2, shape[0] - side))
    left = max(0, min(x - side // 2, shape[1] - side))
    return np.s_[top : min(top + side, shape[0]), left : min(left + side, shape[1])]


def patch_graph(scene: Scene, result: CutSegmentation, window: Window) -> SmallGraph:
    """The part of a cut's graph inside `window`, with the pixels outside fixed at their labels.

    Disagreeing with a fixed neighbour costs r, so r is added to the cost of the other label.
    """
    rows, columns = (range(side.start, side.stop) for side in window)
    costs = result.costs[window].copy()
    for i, j in np.ndindex(costs.shape[:2]):
        for other in result.explain(rows[i], columns[j]).neighbours:
            if rows[i] + other.dy not in rows or columns[j] + other.dx not in columns:
                costs[i, j, int(other.label == FOREGROUND)] += other.weight
    inside = uniform_graph(costs, 1, 2 * len(result.weights)).weights
    graph = SmallGraph(costs, inside * result.weights[:, *window])
    return with_scribbles(graph, result.scene.constraints[window])
