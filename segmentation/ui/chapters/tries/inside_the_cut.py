"""The experiments of Inside the cut."""

from itertools import pairwise

from segmentation.graph.small_graph import SmallGraph
from segmentation.ui.chapters.try_it import TryIt
from segmentation.ui.state import small_graphs as graphs
from segmentation.ui.state.document import Document
from segmentation.ui.state.moments import Moment
from segmentation.ui.state.page_parameters import inside as state
from segmentation.workflows.small_graphs import numbers_of, places_in_numbers, practice_graph

BY_HAND = {
    each.key: each.default for each in (state.GRAPH_ORIGIN, state.FLOW_FLIPS, state.FLOW_STEP)
}


def _labels(graph: SmallGraph) -> list[int]:
    """1 for foreground and 2 for background."""
    return (2 - graph.best_mask.ravel()).tolist()


def _least(graph: SmallGraph) -> float:
    return graph.cut_value(graph.best_mask)


def _only_the_cost_changes(document: Document) -> bool:
    now = graphs.lone_graph(Moment(document))
    before = graphs.lone_graph(Moment(document, {state.LONE_COSTS.key: state.LONE_COSTS.default}))
    return _labels(now) == _labels(before) and (_least(before), _least(now)) == (6, 16)


def _last_path_pushes_back(document: Document) -> bool:
    *_, before, last = steps = graphs.practice_graph(Moment(document)).steps
    is_shown = document.value(state.FLOW_STEP) == len(steps) - 2
    return is_shown and any(before.flow[edge] < 0 for edge in pairwise(last.path))


def _only_cut_edges_matter(document: Document) -> bool:
    usual, wider = practice_graph(3), graphs.practice_graph(Moment(document))
    return _labels(usual) == _labels(wider) and _least(usual) == _least(wider)


def _patch_begins_with_short_paths(document: Document) -> bool:
    graph = graphs.patch_graph(*graphs.patch_source(Moment(document)), side=3)
    lengths = [len(step.path) for step in graph.steps[1:]]
    return lengths[0] == 3 < lengths[-1] and set(_labels(graph)) == {1, 2}


def _with_wider_edge(edge: tuple[int, int]) -> list[float]:
    numbers = list(numbers_of(practice_graph(3)))
    numbers[places_in_numbers((3, 3))[edge]] = 100
    return numbers


SHIFT = TryIt(
    "Add 10 to both costs of pixel 1",
    "The minimum cut rises from 6 to 16, but no label changes. Only the difference between a "
    "pixel's two costs matters.",
    _only_the_cost_changes,
    {
        state.LONE_COSTS.key: (11, 14, 2, 5, 2, 3, 6, 1),
        state.LONE_FLIPS.key: state.LONE_FLIPS.default,
    },
    figure="part-1",
)
STRONG = TryIt(
    "A strong edge, r = 5",
    "Pixel s prefers background, but disagreeing with t now costs more than it saves. Both are "
    "foreground. Drag r down, and watch for the moment when another cut becomes the minimum.",
    lambda document: _labels(graphs.pair_graph(Moment(document))) == [1, 1],
    {state.PAIR_COSTS.key: state.PAIR_COSTS.default, state.PAIR_WEIGHT.key: 5},
    figure="part-2",
)
SURE = TryIt(
    "A centre that is sure, q₂ = 9",
    "Now the centre stays foreground in both graphs. Drag q₂ down: it changes at 8 with eight "
    "neighbours, but only at 4 with four. With equal weights, more neighbours smooth more.",
    lambda document: all(
        graph.best_mask.any() == (cost > count)
        for cost in (document.value(state.CENTRE_COST), 8.1, 8, 4.1, 4)
        for count, graph in graphs.centre_graphs(
            Moment(document, {state.CENTRE_COST.key: cost})
        ).items()
    ),
    {state.CENTRE_COST.key: 9},
    figure="part-3",
)
ERASE = TryIt(
    "Erase the scribble",
    "No edge is infinite, so all five pixels become background. Click pixel 2, and watch one "
    "scribble change three labels.",
    lambda document: (
        _labels(graphs.row_graph(Moment(document))) == [2] * 5
        and _labels(graphs.row_graph(Moment(document, {state.ROW_SCRIBBLES.key: (0, 1, 0, 0, 0)})))
        == [1, 1, 1, 2, 2]
    ),
    {state.ROW_GRAPH.key: state.ROW_GRAPH.default, state.ROW_SCRIBBLES.key: (0,) * 5},
    figure="part-5",
)
CLOSE = TryIt(
    "Opposite scribbles, side by side",
    "Pixel 1 must be foreground, and pixel 2 must be background. The cut has to go through the "
    "strong edge between them, although a weak one is near.",
    lambda document: _labels(graphs.row_graph(Moment(document))) == [1, 2, 2, 2, 2],
    {state.ROW_GRAPH.key: state.ROW_GRAPH.default, state.ROW_SCRIBBLES.key: (1, 2, 0, 0, 0)},
    figure="part-5",
)
BACK = TryIt(
    "A path that pushes water back",
    "Two paths are done. The first sent water from pixel 2 to pixel 1, and took the exit that "
    "pixel 3 needs. Press Next: the last path runs against that arrow, and removes its flow.",
    _last_path_pushes_back,
    BY_HAND
    | {
        state.GRAPH_SIDE.key: 2,
        state.EDITED_GRAPHS[2].key: (0, 2, 2, 0, 5, 0, 0, 4, 3, 0, 2, 0, 3, 3, 0, 0),
        state.FLOW_STEP.key: 2,
    },
    figure="part-4",
)
WIDER = TryIt(
    "Widen a pipe that is not cut",
    "The edge between pixels 2 and 3 now weighs 100, but the maximum flow and the labels are the "
    "same as before. The cut is the bottleneck. Click a dashed edge and lower it, and the flow "
    "falls at once.",
    _only_cut_edges_matter,
    BY_HAND
    | {
        state.GRAPH_SIDE.key: 3,
        state.EDITED_GRAPHS[3].key: _with_wider_edge((1, 2)),
        state.FLOW_STEP.key: state.LAST_STEP,
    },
    figure="part-4",
)
PATCH = TryIt(
    "Nine pixels of a photograph",
    "These pixels lie on the outline of the saucer. Press Next several times. The first paths go "
    "straight through one pixel, and later ones cross between neighbours. End shows the outline.",
    _patch_begins_with_short_paths,
    {state.GRAPH_ORIGIN.key: "Clicked patch"},
    sample="coffee",
    figure="part-4",
)
