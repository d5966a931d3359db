"""Histograms: label each pixel by its intensity alone."""

import streamlit as st

from segmentation.graph.energy import likeliest_class
from segmentation.methods.histogram.settings import BINS, SIGMA, Histogram
from segmentation.models.histogram import fit_histogram, histogram_costs, nearest_bin, smooth
from segmentation.ui.chapters.kit import chapter, end_first_screen
from segmentation.ui.chapters.parts import histograms as parts
from segmentation.ui.chapters.parts.common import end_of_chapter, with_result
from segmentation.ui.chapters.tries import histograms as tries
from segmentation.ui.panels.header import header
from segmentation.ui.panels.result_canvas import canvas_and_panel
from segmentation.ui.panels.why import why_in_brief
from segmentation.ui.state.presenting import is_presenting
from segmentation.ui.widgets.controls import controls, more_settings
from segmentation.ui.widgets.live import live_markup
from segmentation.ui.widgets.live_figures import live_histogram, live_mask

header(
    "Histograms",
    "The simplest method looks only at how bright a pixel is. It counts the intensities under your "
    "strokes, and gives each pixel to the class in which its intensity is more common.",
    Histogram,
)

live, panel = canvas_and_panel(Histogram, grey=True)
with panel:
    controls(BINS, SIGMA)
    is_explained = bool(live and live.explanation)
    room = 21 if is_presenting() and not is_explained else 33  # For everything but the chart.
    live_histogram(Histogram, height=f"max(14rem, 100vh - {room}rem + var(--regained, 0rem) / 2)")
    if not (why_in_brief(live) or is_presenting()):
        mask, more = st.columns(2, vertical_alignment="center")
        with mask:
            live_mask(Histogram, "The mask", height="max(8rem, 18vh)")
        with more:
            live_markup(parts.overlap_in_brief)
            more_settings(Histogram, shown=(BINS, SIGMA))
end_first_screen()

chapter(
    "histograms",
    good_case=tries.GOOD_CASE,
    five_bins=parts.five_bins,
    two_bins=tries.TWO_BINS,
    kernel=parts.kernel,
    no_smoothing=tries.NO_SMOOTHING,
    too_smooth=tries.TOO_SMOOTH,
    three_steps=with_result(live, parts.three_steps),
    by_hand=parts.by_hand(),
    fair_sample=with_result(live, parts.fair_sample),
    class_overlap=live and parts.class_overlap(live.result),
    equal_grey=tries.EQUAL_GREY,
    check=live and parts.check(live.result),
    symbols=parts.SYMBOLS,
)
end_of_chapter(
    Histogram, live, fit_histogram, nearest_bin, smooth, histogram_costs, likeliest_class
)
