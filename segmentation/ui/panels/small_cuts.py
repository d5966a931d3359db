"""The first four figures of Inside the cut. `key` tells the first screen's from the chapter's."""

from functools import lru_cache

from segmentation.figures.diagrams import small_cuts as figures
from segmentation.figures.diagrams.cut_layouts import Edge
from segmentation.figures.diagrams.markup import Action, box
from segmentation.graph.small_graph import W1, W2
from segmentation.ui.state import small_graphs as graphs
from segmentation.ui.state.moments import Moment
from segmentation.ui.state.page_parameters import inside as state
from segmentation.ui.state.page_parameters.numbers import Numbers
from segmentation.ui.widgets.controls import control
from segmentation.ui.widgets.diagram import (
    Data,
    diagram_data,
    editing,
    live_diagram,
    remembered,
    reset_button,
    values_at,
)
from segmentation.workflows.small_graphs import places_in_numbers


@lru_cache(maxsize=16)
def edits_of(
    numbers: Numbers, shape: tuple[int, int], flips: Numbers | None = None, names: str = ""
) -> dict[Edge, Action]:
    """A press on any weight edits it. That also clears the `flips`, to show the new minimum."""
    edits: dict[Edge, Action] = {}
    for (tail, head), index in places_in_numbers(shape).items():
        first, second = (names[each] if names and each >= 0 else each + 1 for each in (tail, head))
        if tail == W1 or head == W2:
            action = editing(numbers, f"q₁({second})" if tail == W1 else f"q₂({first})")
        else:
            action = {**editing(numbers, f"r({first}, {second})"), "low": 0}
        also = {"also": {flips.key: flips.default}} if flips else {}
        edits[tail, head] = {**action, "index": index, **also}
    return edits


def lone_pixels(key: str) -> None:
    live_diagram(f"{key}-lone", _lone_pixels)


@remembered(state.LONE_COSTS, state.LONE_FLIPS)
def _lone_pixels(moment: Moment) -> Data:
    graph, own = graphs.lone_graph(moment), (state.LONE_COSTS, state.LONE_FLIPS)
    markup = figures.lone_pixels(
        graph,
        graphs.flipped(graph, moment.value(state.LONE_FLIPS)),
        edits_of(state.LONE_COSTS, graph.shape, state.LONE_FLIPS),
        {"cycle": state.LONE_FLIPS.key, "of": 2},
        box("switch", reset_button(*own)),
    )
    return diagram_data(markup, values_at(moment, *own))


def two_pixels(key: str) -> None:
    control(state.PAIR_WEIGHT, key=key)
    live_diagram(f"{key}-pair", _two_pixels)


@remembered(state.PAIR_COSTS, state.PAIR_WEIGHT)
def _two_pixels(moment: Moment) -> Data:
    own = state.PAIR_COSTS, state.PAIR_WEIGHT
    edits = edits_of(state.PAIR_COSTS, (1, 2), names="ts")
    edits = edits | {(0, 1): editing(state.PAIR_WEIGHT, state.PAIR_WEIGHT.label)}
    markup = figures.two_pixels(graphs.pair_graph(moment), edits, reset_button(*own))
    return diagram_data(markup, values_at(moment, *own))


def neighbourhoods(key: str) -> None:
    control(state.CENTRE_COST, key=key)
    live_diagram(f"{key}-neighbourhoods", _neighbourhoods)


@remembered(state.CENTRE_COST)
def _neighbourhoods(moment: Moment) -> Data:
    return diagram_data(figures.neighbourhoods(graphs.centre_graphs(moment)))


def scribbles(key: str) -> None:
    live_diagram(f"{key}-scribbles", _scribbles)


@remembered(state.ROW_GRAPH, state.ROW_SCRIBBLES)
def _scribbles(moment: Moment) -> Data:
    graph, own = graphs.row_graph(moment), (state.ROW_GRAPH, state.ROW_SCRIBBLES)
    scribble = {"cycle": state.ROW_SCRIBBLES.key, "of": 3}
    buttons = box("switch", reset_button(*own))
    markup = figures.scribbles(graph, edits_of(state.ROW_GRAPH, graph.shape), scribble, buttons)
    return diagram_data(markup, values_at(moment, *own))
