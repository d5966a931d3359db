"""Colour mixtures: label each pixel by its colour alone."""

import streamlit as st

from segmentation.graph.energy import likeliest_class
from segmentation.methods.gmm.settings import GMM, K
from segmentation.models.clustering import run_kmeans
from segmentation.models.mixture import (
    Mixture,
    estimate_mixture,
    fit_mixture,
    log_gaussian,
    mixture_costs,
)
from segmentation.ui.chapters.kit import chapter, end_first_screen
from segmentation.ui.chapters.parts import colour_mixtures as parts
from segmentation.ui.chapters.parts.common import end_of_chapter, with_result
from segmentation.ui.chapters.tries import colour_mixtures as tries
from segmentation.ui.panels.header import header
from segmentation.ui.panels.result_canvas import canvas_and_panel
from segmentation.ui.panels.why import why_in_brief
from segmentation.ui.state.presenting import is_presenting
from segmentation.ui.widgets.controls import control, more_settings
from segmentation.ui.widgets.live_figures import live_colours

header(
    "Colour mixtures",
    "The colours under your strokes form clouds. This method describes each class by $K$ such "
    "clouds, and gives each pixel to the class in which its colour is more likely.",
    GMM,
)

live, panel = canvas_and_panel(GMM)
with panel:
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container():
            control(K)
        if not is_presenting():
            more_settings(GMM, shown=(K,))
    is_explained = bool(live and live.explanation)
    room = 33 if is_explained else 22  # For everything but the chart.
    live_colours(GMM, height=f"max(14rem, 100vh - {room}rem + var(--regained, 0rem) * 0.45)")
    why_in_brief(live)
end_first_screen()

chapter(
    "colour_mixtures",
    colour_helps=tries.COLOUR_HELPS,
    few_colours=live and parts.few_colours(live.scene),
    one_gaussian=parts.one_gaussian,
    one_is_too_few=tries.ONE_IS_TOO_FEW,
    sum_of_bells=parts.sum_of_bells,
    kmeans=parts.kmeans,
    settling=tries.SETTLING,
    another_seed=tries.ANOTHER_SEED,
    parameters=with_result(live, parts.parameters),
    evidence=with_result(live, parts.evidence),
    twins=tries.TWINS,
    specks=live and parts.specks(live.result),
    check=live and parts.check(live.result),
    library=parts.LIBRARY,
    symbols=parts.SYMBOLS,
)
end_of_chapter(
    GMM,
    live,
    fit_mixture,
    run_kmeans,
    estimate_mixture,
    log_gaussian,
    Mixture.log_density,
    mixture_costs,
    likeliest_class,
)
