"""Inside the cut: the graph built up from lone pixels, and its flow found step by step."""

from collections.abc import Callable

from segmentation.figures.diagrams.markup import box, switch
from segmentation.graph.small_graph import SmallGraph
from segmentation.ui.chapters.kit import chapter, end_first_screen, previous_and_next, symbol_key
from segmentation.ui.chapters.tries import inside_the_cut as tries
from segmentation.ui.chapters.trying import figure_anchor
from segmentation.ui.panels import small_cuts
from segmentation.ui.panels.flow_stepper import flow, graph_switches
from segmentation.ui.panels.header import header
from segmentation.ui.state.page_parameters.inside import INSIDE_PART
from segmentation.ui.widgets.controls import value_of
from segmentation.ui.widgets.diagram import diagram
from segmentation.ui.widgets.display import show_code
from segmentation.workflows.small_graphs import patch_graph, with_scribbles

# By their numbers in links.
PARTS = {
    1: ("Lone pixels", small_cuts.lone_pixels),
    2: ("Two pixels", small_cuts.two_pixels),
    3: ("Four or eight neighbours", small_cuts.neighbourhoods),
    5: ("Scribbles", small_cuts.scribbles),
    4: ("Flow, step by step", flow),
}


def in_chapter(number: int) -> Callable[[], None]:
    def show() -> None:
        figure_anchor(f"part-{number}")
        if PARTS[number][1] is flow:
            diagram("graphs", box("toolbar", graph_switches()))
        PARTS[number][1]("chapter")

    return show


header(
    "Inside the cut",
    "Why does cutting a graph label a picture, and how is the cheapest cut found? These graphs "
    "are small enough to check by hand.",
    asks=False,
)
part = value_of(INSIDE_PART)
parts = switch(INSIDE_PART.key, {each: PARTS[each][0] for each in PARTS}, part, "Figure")
diagram("parts", box("toolbar", parts, graph_switches() if PARTS[part][1] is flow else ""))
PARTS[part][1]("top")
end_first_screen()

chapter(
    "inside_the_cut",
    symbols=symbol_key(
        {
            "$T$, $t$, $s$": "The set of all pixels, and two of them",
            "$T_1$, $T_2$": "The pixels that you scribbled as foreground, and as background",
            "$y_t$": "The label of pixel $t$: 1 for foreground, 2 for background",
            "$q_1(t)$, $q_2(t)$": "What pixel $t$ pays to be foreground, and to be background",
            "$P$": "The set of all pairs of neighbours, with each pair counted once",
            "$r(t, s)$": "What two neighbours pay if their labels differ",
            "$E$": "The energy: the sum of everything that is paid",
            "$w_1$, $w_2$": "The two terminals: the source and the sink of the flow",
            "$f(a, b)$": "The flow from node $a$ to node $b$",
        }
    ),
    lone_pixels=in_chapter(1),
    try_shift=tries.SHIFT,
    two_pixels=in_chapter(2),
    try_strong=tries.STRONG,
    neighbourhoods=in_chapter(3),
    try_sure=tries.SURE,
    scribbles=in_chapter(5),
    try_erase=tries.ERASE,
    try_close=tries.CLOSE,
    flow=in_chapter(4),
    try_back=tries.BACK,
    try_wider=tries.WIDER,
    try_patch=tries.PATCH,
)
show_code(SmallGraph, with_scribbles, patch_graph)
previous_and_next()
