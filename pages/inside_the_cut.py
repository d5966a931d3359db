"""Inside the cut: the graph built up from lone pixels, and its flow found step by step."""

import itertools

import numpy as np
import streamlit as st

from segmentation.figures.graphs import graph_figure
from segmentation.graph.small_graph import SmallGraph
from segmentation.ui.panels.flow_stepper import choose_graph, step_through
from segmentation.ui.panels.header import header
from segmentation.ui.state.page_parameters.inside import INSIDE_PART
from segmentation.ui.state.session import document
from segmentation.ui.widgets.controls import value_of
from segmentation.ui.widgets.display import show_chart, show_code
from segmentation.workflows import small_graphs


def lone_pixels() -> None:
    graph = small_graphs.four_lone_pixels()
    text, before, after = st.columns([4, 3, 3])
    text.markdown(
        "A 2 × 2 picture has four nodes, and the graph has two more: the terminals :red[**w₁**] "
        "and :blue[**w₂**]. Each pixel is joined to w₁ by an edge of weight :red[$q_1$] and to w₂ "
        "by one of weight :blue[$q_2$].\n\nTo part the terminals, every pixel must lose one of its "
        "two edges. **The edge that is cut gives the label.** The cheapest way is to cut each "
        "pixel's cheaper edge, which is the per-pixel rule again."
    )
    text.latex(r"y_t = \arg\min_y \, q_y(t)")
    with before:
        show_chart("Four pixels between two terminals", graph_figure, graph, caption="The graph")
    with after:
        caption = f"Its minimum cut, dotted, costs {graph.energy(graph.best_mask):g}"
        show_chart(caption, graph_figure, graph, graph.best_mask, caption=caption)


def two_pixels() -> None:
    st.markdown(
        "Now join neighbours $t$ and $s$ by an edge of weight :green[$r$]. If their labels differ, "
        "a path from w₁ to w₂ runs through it, so it must be cut too. Raise $r$ until they agree."
    )
    starts = {"q₁(t)": 1, "q₂(t)": 7, "q₁(s)": 6, "q₂(s)": 3, "r(t, s)": 2}
    *q, r = (
        column.slider(label, 0, 10, start)
        for column, (label, start) in zip(st.columns(5), starts.items(), strict=True)
    )
    graph = small_graphs.two_pixels((q[0], q[1]), (q[2], q[3]), r)
    least = graph.energy(graph.best_mask)
    masks = [np.array([labels]) for labels in itertools.product((True, False), repeat=2)]
    columns = st.columns(4)
    for column, mask in zip(columns, masks, strict=True):
        t, s = np.where(mask[0], "₁", "₂")
        cost = f"q{t}(t) + q{s}(s){' + r' * (t != s)} = {graph.energy(mask):g}"
        is_cheapest = graph.energy(mask) == least
        column.markdown(f"**{cost}** :green-badge[cheapest]" if is_cheapest else cost)
    for column, mask in zip(columns, masks, strict=True):
        with column:
            show_chart("One of the four cuts", graph_figure, graph, mask, None, 3.1)


def neighbourhoods() -> None:
    text, *columns = st.columns([3, 4, 4])
    text.markdown(
        "A pixel's neighbours are the 4 that share a side with it, or those and the 4 that share "
        "a corner. Here every edge weighs 1, the rim is surely background, and the centre would "
        "rather be foreground. To stand alone it must pay for all of its edges."
    )
    margin = text.slider("The centre's q₂ − q₁", 0, 12, 6)
    for column, neighbourhood in zip(columns, (4, 8), strict=True):
        graph = small_graphs.doubtful_centre(margin, neighbourhood)
        outcome = "stands alone" if graph.best_mask.any() else "gives in"
        caption = f"With {neighbourhood} neighbours the centre {outcome}"
        with column:
            show_chart(caption, graph_figure, graph, graph.best_mask, caption=caption)


def flow() -> None:
    picture, panel = st.columns([6, 5], gap="medium")
    with panel:
        graph = choose_graph()
    step_through(graph, picture, panel)


header(
    "Inside the cut",
    "Why does cutting a graph label a picture, and how is the cheapest cut found?",
    asks=False,
)
parts = {
    "1. Lone pixels": lone_pixels,
    "2. Two pixels": two_pixels,
    "3. Four or eight neighbours": neighbourhoods,
    "4. Flow, step by step": flow,
}
titles = list(parts)
st.session_state.setdefault("part", titles[value_of(INSIDE_PART) - 1])
tabs = st.tabs(titles, key="part", on_change="rerun")
for number, (tab, part) in enumerate(zip(tabs, parts.values(), strict=True), start=1):
    if tab.open:
        document().edit({INSIDE_PART.key: number})
        with tab:
            part()

show_code(SmallGraph, small_graphs.patch_graph)
