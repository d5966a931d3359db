"""The small graphs of Inside the cut, as an experiment's values describe them."""

import numpy as np

from segmentation.arrays import Mask
from segmentation.errors import SegmentationError
from segmentation.graph.small_graph import SmallGraph
from segmentation.methods.graph_cut.settings import GraphCut
from segmentation.methods.results import CutSegmentation
from segmentation.ui.state.moments import Moment
from segmentation.ui.state.page_parameters import inside as state
from segmentation.workflows import small_graphs


def lone_graph(moment: Moment) -> SmallGraph:
    return small_graphs.uniform_graph(np.reshape(moment.value(state.LONE_COSTS), (2, 2, 2)), 0)


def pair_graph(moment: Moment) -> SmallGraph:
    costs = moment.value(state.PAIR_COSTS)
    return small_graphs.two_pixels(costs[:2], costs[2:], moment.value(state.PAIR_WEIGHT))


def centre_graphs(moment: Moment) -> dict[int, SmallGraph]:
    cost = moment.value(state.CENTRE_COST)
    return {count: small_graphs.doubtful_centre(cost, count) for count in (4, 8)}


def row_graph(moment: Moment) -> SmallGraph:
    graph = small_graphs.graph_of(moment.value(state.ROW_GRAPH), (1, 5))
    return small_graphs.with_scribbles(graph, moment.value(state.ROW_SCRIBBLES))


def practice_numbers(moment: Moment) -> tuple[float, ...]:
    side = moment.value(state.GRAPH_SIDE)
    edited = moment.value(state.EDITED_GRAPHS[side])
    return edited or small_graphs.numbers_of(small_graphs.practice_graph(side))


def practice_graph(moment: Moment) -> SmallGraph:
    side = moment.value(state.GRAPH_SIDE)
    return small_graphs.graph_of(practice_numbers(moment), (side, side))


def patch_source(moment: Moment) -> tuple[CutSegmentation, tuple[int, int]]:
    """The picture's own graph cut, and the pixel around which a patch of it is taken."""
    result = moment.result(GraphCut)
    assert isinstance(result, CutSegmentation)
    if result.costs.shape[2] > 2:
        raise SegmentationError("One cut has two sides, but this picture has more classes.")
    picked = moment.document.picked_pixel(moment.scene.picture.shape)
    return result, picked or small_graphs.boundary_pixel(result.working_mask)


def patch_graph(result: CutSegmentation, pixel: tuple[int, int], side: int) -> SmallGraph:
    window = small_graphs.patch_window(result.scene.picture.shape, *pixel, side)
    return small_graphs.rounded_graph(small_graphs.patch_graph(result.scene, result, window))


def flipped(graph: SmallGraph, flips: tuple[float, ...]) -> Mask:
    """The minimum cut's labels, changed where the visitor has clicked."""
    return graph.best_mask ^ np.array(flips[: graph.best_mask.size], bool).reshape(graph.shape)
