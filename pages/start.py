"""Start: a finished example, the gallery, and files in and out."""

import streamlit as st

from segmentation.figures.overlays import on_chequerboard
from segmentation.methods.graph_cut.settings import LAMBDA1, LAMBDA2, GraphCut
from segmentation.methods.graph_cut.steps import graph_cut
from segmentation.methods.segmenting import segment
from segmentation.ui.panels import label_uploads, uploads
from segmentation.ui.panels.course_gallery import course_gallery
from segmentation.ui.panels.downloads import downloads
from segmentation.ui.panels.gallery import gallery
from segmentation.ui.panels.header import header
from segmentation.ui.panels.result_canvas import canvas_and_panel
from segmentation.ui.panels.why import why_this_pixel
from segmentation.ui.panels.working_size import choose_working_size
from segmentation.ui.widgets.controls import controls
from segmentation.ui.widgets.display import show_code, show_picture
from segmentation.workflows.failures import FAILURES
from segmentation.workflows.samples import PHOTOGRAPHS

header(
    "Segmentation Lab",
    "Scribble :red[**red**] on the object and :blue[**blue**] on its background. A graph cut "
    "labels every other pixel as you draw, and the next pages take that apart step by step.",
)

live, panel = canvas_and_panel(GraphCut)
with panel:
    gallery(list(PHOTOGRAPHS))
    course_gallery()
    uploads.upload_picture()
    controls(LAMBDA1, LAMBDA2)
    if live:
        mask, cut_out = st.columns(2)
        with mask:
            show_picture(live.result.mask, "The mask")
        with cut_out:
            show_picture(on_chequerboard(live.scene.image, live.result.mask), "The cut-out")
    downloads(GraphCut, bool(live), "mask.png", "cut-out.png", "scribbles.png", "project.zip")

if live:
    why_this_pixel(live)

st.header("Where it fails", anchor=False)
st.markdown("Each of these defeats one method, and comes with a question for the class.")
gallery(list(FAILURES))

st.header("Your own files", anchor=False)
parts = label_uploads.upload_scribbles, uploads.upload_project, choose_working_size
for column, part in zip(st.columns(3), parts, strict=True):
    with column:
        part()

show_code(segment, graph_cut)
