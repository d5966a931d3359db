"""Compare: the methods side by side, from the same scribbles."""

import streamlit as st

from segmentation.figures.overlays import error_map, highlighted
from segmentation.imaging.metrics import fragments, iou
from segmentation.methods.gmm.settings import K
from segmentation.methods.graph_cut.settings import LAMBDA1, LAMBDA2, GraphCut
from segmentation.methods.histogram.settings import BINS
from segmentation.methods.registry import SCRIBBLE_METHODS
from segmentation.ui.panels.header import header
from segmentation.ui.panels.label_uploads import upload_truth
from segmentation.ui.panels.result_canvas import canvas_and_panel
from segmentation.ui.panels.why import why_this_pixel
from segmentation.ui.state.page_parameters.compare import COMPARE_ALL
from segmentation.ui.state.results import scene_settings
from segmentation.ui.state.session import document
from segmentation.ui.widgets.controls import control, controls, value_of
from segmentation.ui.widgets.display import show_code, show_picture
from segmentation.ui.widgets.progress_bar import showing_progress
from segmentation.ui.widgets.tables import table
from segmentation.ui.widgets.text import with_minus
from segmentation.workflows.comparison import compare, energy_under

header(
    "Compare",
    "The same scribbles, three methods. Deciding pixel by pixel leaves hundreds of fragments. "
    "Every mask is priced by the graph cut's energy $E = \\sum q + \\sum r$, with the scribbles "
    "enforced, and none can cost less than the cut's own.",
)
methods = list(SCRIBBLE_METHODS.values())[: None if value_of(COMPARE_ALL) else 3]
truth = document().working_truth()

live, panel = canvas_and_panel(GraphCut)
with panel:
    controls(BINS, K)
    controls(LAMBDA1, LAMBDA2)
    control(COMPARE_ALL)
    if live:
        with showing_progress():
            settings = tuple(scene_settings(document().experiment, method) for method in methods)
            entries = compare(live.scene, settings, document().settings(GraphCut))
        for row in entries[:3], entries[3:]:
            for column, entry in zip(st.columns(3, gap="xsmall"), row, strict=False):
                with column:
                    show_picture(entry.mask, entry.settings.title)
        table(
            ("Method", "Fragments", "Time", "Energy", *["IoU"] * (truth is not None)),
            [
                (
                    entry.settings.title,
                    f"{entry.fragments:,}",
                    f"{1000 * entry.seconds:.0f} ms",
                    with_minus(f"{entry.energy:,.0f}"),
                    *([] if truth is None else [f"{iou(entry.mask, truth):.3f}"]),
                )
                for entry in entries
            ],
        )

if live:
    why_this_pixel(live)
    st.header("Where they disagree", anchor=False)
    cut, others = entries[2], entries[:2] + entries[3:]
    for column, entry in zip(st.columns(len(others)), others, strict=True):
        with column:
            differing = entry.mask != cut.mask
            caption = f"{entry.settings.title} against the graph cut: {differing.mean():.1%} differ"
            show_picture(highlighted(live.scene.image, differing), caption)

st.header("Against the truth", anchor=False)
if live and truth is not None:
    st.markdown(
        ":red[**Red**] is wrongly taken as foreground, and :blue[**blue**] wrongly left out."
    )
    for column, entry in zip(st.columns(len(entries)), entries, strict=True):
        with column:
            show_picture(
                error_map(entry.mask, truth), f"Errors: {entry.settings.title}", exact=True
            )
upload_truth()

show_code(compare, energy_under, fragments, iou)
