"""Graph cut: label all pixels at once."""

import streamlit as st

from segmentation.graph.cut import minimum_cut
from segmentation.graph.energy import data_energy, foreground_preference, smoothness_energy
from segmentation.graph.weights import (
    neighbour_pairs,
    neighbour_weight,
    neighbour_weights,
    pair_costs,
    similarity,
)
from segmentation.methods.gmm.settings import K
from segmentation.methods.graph_cut.settings import LAMBDA1, LAMBDA2, MODEL, NEIGHBOURHOOD, GraphCut
from segmentation.methods.graph_cut.steps import graph_cut
from segmentation.methods.histogram.settings import BINS
from segmentation.ui.chapters.kit import chapter, end_first_screen
from segmentation.ui.chapters.parts import graph_cut as parts
from segmentation.ui.chapters.parts.common import end_of_chapter, with_result
from segmentation.ui.chapters.tries import graph_cut as tries
from segmentation.ui.panels.header import header
from segmentation.ui.panels.result_canvas import canvas_and_panel
from segmentation.ui.panels.why import why_in_brief, why_these_weights
from segmentation.ui.state.presenting import is_presenting
from segmentation.ui.widgets.controls import control, controls, more_settings, value_of
from segmentation.ui.widgets.live import live_markup
from segmentation.ui.widgets.live_figures import live_mask

header(
    "Graph cut",
    "Neighbouring pixels usually belong together. This method puts a price on the boundary between "
    "the classes, and finds the cheapest mask. The two λ's (lambda) set that price.",
)

live, panel = canvas_and_panel(GraphCut)
with panel:
    controls(LAMBDA1, LAMBDA2)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.container():
            control(K if value_of(MODEL) == "gmm" else BINS)
        control(NEIGHBOURHOOD)
        if not is_presenting():
            more_settings(GraphCut, shown=(NEIGHBOURHOOD,))
    if not why_in_brief(live):
        room = 24 if is_presenting() else 29  # For everything but the mask.
        live_mask(GraphCut, height=f"max(8rem, 100vh - {room}rem + var(--regained, 0rem) / 4)")
    with st.container(key="saving"):
        live_markup(parts.saving_in_brief)
end_first_screen()

why_these_weights(live)
chapter(
    "graph_cut",
    problem=with_result(live, parts.problem),
    melt=tries.MELT,
    cost_maps=with_result(live, parts.cost_maps),
    neighbourhoods=parts.neighbourhoods,
    price_curve=with_result(live, parts.price_curve),
    weight_map=with_result(live, parts.weight_map),
    too_dear=tries.TOO_DEAR,
    saving=live and parts.saving(live.scene, live.result),
    five_pixels=parts.five_pixels,
    five_pixels_try=tries.FIVE_PIXELS,
    spokes=tries.SPOKES,
    blocky=tries.BLOCKY,
    check=live and parts.check(live.result),
    symbols=parts.SYMBOLS,
)
end_of_chapter(
    GraphCut,
    live,
    graph_cut,
    neighbour_pairs,
    pair_costs,
    similarity,
    neighbour_weight,
    neighbour_weights,
    foreground_preference,
    minimum_cut,
    data_energy,
    smoothness_energy,
)
