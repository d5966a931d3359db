"""Histograms: label each pixel by its intensity alone."""

import streamlit as st

from segmentation.figures.histograms import assumption_figure, histogram_figure
from segmentation.methods.histogram.settings import BINS, SIGMA, Histogram
from segmentation.methods.histogram.steps import histogram_evidence
from segmentation.methods.per_pixel import likeliest_class
from segmentation.models.histogram import fit_histogram, nearest_bin, smooth
from segmentation.ui.chapters.kit import chapter, end_first_screen, previous_and_next
from segmentation.ui.chapters.tries import histograms as tries
from segmentation.ui.panels.downloads import take_it_home
from segmentation.ui.panels.header import header
from segmentation.ui.panels.result_canvas import canvas_and_panel
from segmentation.ui.panels.why import why_this_pixel
from segmentation.ui.widgets.controls import controls, more_settings
from segmentation.ui.widgets.display import show_chart, show_code, show_picture

header(
    "Histograms",
    "Count the grey values under each brush, smooth the counts and scale them to sum to 1. That "
    "gives $p_1$ for the foreground and $p_2$ for the background. Each pixel joins the class in "
    "which its own grey value is likelier.",
    Histogram,
)

live, panel = canvas_and_panel(Histogram)
with panel:
    st.latex(r"p_y \propto \text{counts}_y * G_\sigma \qquad y_t = \arg\max_y \, p_y(x_t)")
    controls(BINS, SIGMA)
    if live:
        show_chart(
            "Both classes' histograms, and which class wins each intensity",
            histogram_figure,
            live.result,
            live.picked_colour,
        )
    mask, legend = st.columns(2)
    with legend:
        st.markdown("Bars are the raw counts, and lines the smoothed densities.")
        more_settings(Histogram, shown=(BINS, SIGMA))
    if live:
        with mask:
            show_picture(live.result.mask, "The mask", height=150)

end_first_screen()
chapter("histograms", no_smoothing=tries.NO_SMOOTHING)
if live:
    why_this_pixel(live)
    st.header("Do the scribbles speak for their regions?", anchor=False)
    st.markdown(
        "The method assumes that they do. Where a dashed line leaves its solid one, the region "
        "holds intensities in other proportions than its strokes did."
    )
    alt = "The scribbles' histograms against those of the final regions"
    show_chart(alt, assumption_figure, live.scene.image, live.result, width=880)

take_it_home(Histogram, bool(live))
show_code(histogram_evidence, fit_histogram, nearest_bin, smooth, likeliest_class)
previous_and_next()
