"""Graph cut: label all pixels at once."""

import streamlit as st

from segmentation.figures.maps import cost_maps, weight_map
from segmentation.graph.cut import minimum_cut
from segmentation.graph.energy import data_energy, foreground_preference, smoothness_energy
from segmentation.graph.weights import neighbour_weight, similarity
from segmentation.methods.gmm.settings import K
from segmentation.methods.graph_cut.settings import LAMBDA1, LAMBDA2, MODEL, NEIGHBOURHOOD, GraphCut
from segmentation.methods.graph_cut.steps import graph_cut
from segmentation.methods.histogram.settings import BINS
from segmentation.methods.results import CutSegmentation
from segmentation.ui.panels.downloads import take_it_home
from segmentation.ui.panels.header import header
from segmentation.ui.panels.result_canvas import canvas_and_panel
from segmentation.ui.panels.why import why_this_pixel
from segmentation.ui.widgets.controls import control, controls, more_settings, value_of
from segmentation.ui.widgets.display import show_code, show_map, show_picture
from segmentation.ui.widgets.text import with_minus

header(
    "Graph cut",
    "Each pixel pays $q_y = -\\log p_y$ for its label, and each pair of neighbours pays $r$ if "
    "their labels differ. A minimum cut finds the labelling whose total, the energy $E$, is "
    "least. Set both λ's to 0 to decide pixel by pixel again.",
)

live, panel = canvas_and_panel(GraphCut)
with panel:
    st.latex(
        r"\begin{aligned} E &= \textstyle\sum_t q_{y_t}(t) + \sum_{y_t \ne y_s} r(t,s) \\"
        r"r(t,s) &= \lambda_1 + \tfrac{\lambda_2}{d(t,s)} \exp\big({-\lVert x_t - x_s \rVert^2}"
        r"/ 2\beta \big) \end{aligned}"
    )
    controls(LAMBDA1, LAMBDA2)
    controls(K if value_of(MODEL) == "gmm" else BINS, NEIGHBOURHOOD)
    if live and isinstance(cut := live.result, CutSegmentation):
        mask, numbers = st.columns(2)
        with mask:
            show_picture(cut.mask, "The mask")
        numbers = numbers.container(gap="xsmall")
        numbers.markdown(
            with_minus(
                f"Data: **{cut.data_energy:,.0f}**  \n"
                f"Smoothness: **{cut.smoothness_energy:,.0f}**  \n"
                f"Energy: **{cut.energy:,.0f}**  \n"
                f"β: **{cut.beta:.5f}**"
            )
        )
    else:
        numbers = st.container()
    with numbers:
        control(MODEL)
        more_settings(GraphCut, shown=(NEIGHBOURHOOD, MODEL))

if live and isinstance(cut := live.result, CutSegmentation):
    why_this_pixel(live)
    st.header("What the cut weighs", anchor=False)
    st.markdown(
        "Dark is cheap. A density can exceed 1, so costs and the energy can be negative; only the "
        "difference $q_2 - q_1$ matters. Weights drop where colours change by more than $\\beta$, "
        "the mean of $\\lVert x_t - x_s \\rVert^2$ over all neighbours, so the cut runs there."
    )
    for column, shown in zip(st.columns(3), [*cost_maps(cut), weight_map(cut)], strict=True):
        with column:
            show_map(shown)

take_it_home(GraphCut, bool(live))
show_code(
    graph_cut,
    similarity,
    neighbour_weight,
    foreground_preference,
    minimum_cut,
    data_energy,
    smoothness_energy,
)
