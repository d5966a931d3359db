"""Sweeps: one method over a range of one parameter, or a grid of two."""

import streamlit as st

from segmentation.methods.registry import SCRIBBLE_METHODS
from segmentation.ui.chapters.kit import chapter, end_first_screen, previous_and_next
from segmentation.ui.chapters.tries import sweeps as tries
from segmentation.ui.panels.header import header
from segmentation.ui.panels.result_canvas import canvas_and_panel
from segmentation.ui.panels.sweep_grid import choose_axes, sweep_curves, sweep_grid
from segmentation.ui.panels.why import why_this_pixel
from segmentation.ui.state.page_parameters.sweeps import SWEEP_METHOD
from segmentation.ui.widgets.controls import value_of
from segmentation.ui.widgets.display import show_code
from segmentation.workflows.sweeps import sweep, sweep_cell

header(
    "Sweeps",
    "See a whole range of one setting at once, or a grid of two. Yellow marks what has changed "
    "since the mask before. Click a mask to use its settings on every page.",
)
method = SCRIBBLE_METHODS[value_of(SWEEP_METHOD)]

live, panel = canvas_and_panel(method)
cells = []
with panel:
    axes = choose_axes(method)
    # A grid of many columns needs the page's width.
    is_beside = len(axes) == 1 or max(map(len, axes.values())) <= 4
    beside = st.container(gap="xsmall")
    if not is_beside:
        st.caption("The grid is below.")
if live:
    with beside if is_beside else st.container(gap="xsmall"):
        cells = sweep_grid(live, axes)
end_first_screen()

if live:
    why_this_pixel(live)
chapter(
    "sweeps",
    curves=(lambda: sweep_curves(method, cells)) if cells else "*The curves need a whole sweep.*",
    best_lambda=tries.BEST_LAMBDA,
    bins_and_sigma=tries.BINS_AND_SIGMA,
    components=tries.COMPONENTS,
)
with st.container(key="narrow-end"):
    show_code(sweep, sweep_cell)
previous_and_next()
