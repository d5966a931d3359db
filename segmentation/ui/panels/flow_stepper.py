"""A small graph to edit or take from the picture, and the controls that step through its flow."""

import hashlib
import time
from dataclasses import replace

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from segmentation.arrays import STEPS, Mask
from segmentation.figures.graphs import graph_figure
from segmentation.graph.small_graph import SmallGraph
from segmentation.imaging.neighbours import pair_windows
from segmentation.methods.graph_cut.settings import GraphCut
from segmentation.methods.results import CutSegmentation
from segmentation.ui.panels.result_canvas import HEAD_START_SECONDS
from segmentation.ui.state.page_parameters.inside import (
    EDITED_GRAPHS,
    GRAPH_ORIGIN,
    GRAPH_SIDE,
    LARGEST_ENTRY,
)
from segmentation.ui.state.results import shared_result
from segmentation.ui.state.session import document
from segmentation.ui.widgets.controls import control
from segmentation.ui.widgets.display import draw_chart, show_svg
from segmentation.ui.widgets.text import with_minus
from segmentation.workflows.small_graphs import (
    boundary_pixel,
    patch_graph,
    patch_window,
    practice_graph,
)


def choose_graph() -> SmallGraph:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        origin, side = control(GRAPH_ORIGIN), control(GRAPH_SIDE)
        if origin == GRAPH_ORIGIN.default:
            with st.popover("Edit", icon=":material/edit:"):
                return _edit(side)
    scene = document().scene
    result = shared_result(scene, document().settings(GraphCut))
    assert isinstance(result, CutSegmentation)
    pixel = document().picked_pixel(scene.picture.shape) or boundary_pixel(result.mask)
    st.caption(
        f"Around row {pixel[0]}, column {pixel[1]}. For another patch, click with *Why?* on the "
        "Graph cut page; only one on the boundary has much flow. The pixels outside keep their "
        "labels, so their edges are added to the terminal edges."
    )
    return patch_graph(scene, result, patch_window(scene.picture.shape, *pixel, side))


def _edit(side: int) -> SmallGraph:
    """One table for each kind of edge."""
    graph = practice_graph(side)
    numbers = np.append(graph.costs, graph.weights)
    if edited_numbers := document().value(EDITED_GRAPHS[side]):
        costs, weights = np.split(numbers := np.array(edited_numbers), 2)
        graph = SmallGraph(
            costs.reshape(graph.costs.shape), weights.reshape(graph.weights.shape).clip(0)
        )
    right, down = (graph.weights[d][pair_windows(graph.shape, STEPS[d])[0]] for d in (0, 1))
    tables = {
        "q₁": graph.costs[..., 0],
        "q₂": graph.costs[..., 1],
        "r to the right": right,
        "r downwards": down,
    }
    for tab, (name, values) in zip(st.tabs(list(tables)), tables.items(), strict=True):
        low = 0.0 if name.startswith("r") else -LARGEST_ENTRY
        number = st.column_config.NumberColumn(
            min_value=low, max_value=LARGEST_ENTRY, required=True
        )
        columns = {f"Column {index + 1}": column for index, column in enumerate(values.T.tolist())}
        edited = tab.data_editor(
            columns,
            key=f"{name}{graph.shape}{document().id}",
            column_config=dict.fromkeys(columns, number),
        )
        values[:] = np.nan_to_num(np.array(list(edited.values()), float).T).clip(low, LARGEST_ENTRY)
    if not np.array_equal(numbers, now := np.append(graph.costs, graph.weights)):
        document().edit({EDITED_GRAPHS[side].key: now.tolist()})
    return replace(graph)  # A copy, which has not cached the flow of earlier values.


def step_through(graph: SmallGraph, picture: DeltaGenerator, panel: DeltaGenerator) -> None:
    identity = hashlib.sha256(graph.costs.tobytes() + graph.weights.tobytes()).hexdigest()[:12]
    key, end = f"step-{identity}", len(graph.steps)
    index = st.session_state.setdefault(key, 0)
    step, mask = graph.steps[min(index, end - 1)], None
    with panel:
        with st.container(horizontal=True, gap="xsmall"):
            for label, target in (
                ("Start", 0),
                ("Back", index - 1),
                ("Next", index + 1),
                ("End", end),
            ):
                move = st.session_state.__setitem__
                st.button(
                    label,
                    on_click=move,
                    args=(key, target),
                    disabled=target == index or not 0 <= target <= end,
                )
        if index == 0:
            st.markdown(
                "Think of the edges as pipes. :red[Red] stubs come from w₁ and :blue[blue] ones go "
                "to w₂. No flow can exceed any cut, so a flow that equals a cut proves it the "
                "cheapest. Press **Next** to fill the shortest path that has room."
            )
        elif index < end:
            st.markdown(
                f"**Path {index} of {end - 1}** carries {_number(step.amount)}, all that its "
                f"narrowest edge can take. The flow is now **{_number(step.total)}**. "
                "Edges show flow/capacity, and are dotted once saturated."
            )
        else:
            mask = _conclude(graph, identity)
    with picture:
        if mask is None:
            chart = _step_chart(graph, identity, index)
        else:
            flow = replace(step, path=()) if np.array_equal(mask, graph.best_mask) else None
            chart = draw_chart(graph_figure, graph, mask, flow)
        show_svg(chart, f"The graph at step {index}", width=600)
    if index + 1 < end:  # Drawn while the visitor reads, so that Next answers at once.
        time.sleep(HEAD_START_SECONDS)
        _step_chart(graph, identity, index + 1)


@st.cache_resource(max_entries=8, scope="session", show_spinner=False)
def _step_chart(_graph: SmallGraph, identity: str, index: int) -> str:
    return draw_chart(graph_figure, _graph, None, _graph.steps[index])


def _conclude(graph: SmallGraph, identity: str) -> Mask:
    best, shift = graph.best_mask, float(graph.shifts.sum())
    least = graph.energy(best)
    st.markdown(
        "No path has room left. The dotted edges are the cut, and a pixel that it parts from w₁ "
        "is :red[foreground]. Edges of weight 0 are not drawn.\n\n"
        f"**Flow {_number(graph.steps[-1].total)} = cut {_number(graph.cut_value(best))} = energy "
        f"{_number(least)} + shift {_number(-shift)}.** PyMaxflow finds "
        f"{_number(graph.pymaxflow_value())}. The shift is what was added to both costs of some "
        "pixels so that none is negative. All are rounded.\n\n**Try to beat it:** flip any labels."
    )
    switches, verdict = st.columns([1, 2])
    mask = best.copy()
    with switches.container(gap=None):
        for y, row in enumerate(best):
            with st.container(horizontal=True, gap="xsmall"):
                for x, label in enumerate(row):
                    name, key = f"Row {y + 1}, column {x + 1} is foreground", f"{identity}-{y}-{x}"
                    mask[y, x] = st.checkbox(name, bool(label), key, label_visibility="collapsed")
    excess = graph.energy(mask) - least
    verdict.markdown(
        f"Ticked is foreground. Your energy is **{_number(graph.energy(mask))}**, "
        + (f"{_number(excess)} above the minimum." if excess > 1e-9 else "the minimum.")
    )
    return mask


def _number(value: float) -> str:
    return with_minus(f"{round(value, 2) + 0.0:,g}")
