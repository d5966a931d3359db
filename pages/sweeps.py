"""Sweeps: one method over a range of one parameter, or a grid of two."""

import streamlit as st

from segmentation.figures.curves import sweep_figure
from segmentation.methods.registry import SCRIBBLE_METHODS
from segmentation.ui.panels.header import header
from segmentation.ui.panels.result_canvas import canvas_and_panel
from segmentation.ui.panels.sweep_grid import choose_axes, sweep_grid
from segmentation.ui.panels.why import why_this_pixel
from segmentation.ui.state.page_parameters.sweeps import SWEEP_METHOD
from segmentation.ui.widgets.controls import value_of
from segmentation.ui.widgets.display import show_chart, show_code
from segmentation.workflows.sweeps import run_cell, sweep

header(
    "Sweeps",
    "See a whole range of one parameter at once, or a grid of two. Choose a cell to adopt its "
    "settings on every page. The other parameters stay as their own pages have them.",
)
method = SCRIBBLE_METHODS[value_of(SWEEP_METHOD)]

live, panel = canvas_and_panel(method)
with panel:
    axes = choose_axes(method)
    strip = st.container()
    if len(axes) == 2:
        st.caption("The grid is below.")

if live:
    # A strip fits beside the canvas, and a grid needs the page's width.
    with strip if len(axes) == 1 else st.container():
        cells = sweep_grid(live, axes)
    if cells:
        st.header("Along the sweep", anchor=False)
        st.markdown(
            "A higher price on the boundary buys fewer fragments with a worse fit to the data. A "
            "per-pixel method's smoothness is priced with the default cut's weights. IoU appears "
            "once a true mask is loaded on Compare."
        )
        show_chart("Energy, fragments and IoU along the sweep", sweep_figure, cells)
    why_this_pixel(live)

show_code(sweep, run_cell)
