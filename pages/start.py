"""Start: what segmentation is, a finished example, and files in and out."""

import streamlit as st

from segmentation.methods.graph_cut.settings import GraphCut
from segmentation.ui.chapters.kit import chapter, end_first_screen, previous_and_next
from segmentation.ui.chapters.parts import start as parts
from segmentation.ui.chapters.tries import start as tries
from segmentation.ui.panels import uploads
from segmentation.ui.panels.course_gallery import course_gallery
from segmentation.ui.panels.downloads import downloads
from segmentation.ui.panels.gallery import gallery
from segmentation.ui.panels.header import header
from segmentation.ui.panels.result_canvas import canvas_and_panel
from segmentation.ui.state.presenting import is_in_lesson, is_presenting
from segmentation.ui.state.session import document
from segmentation.ui.widgets.live_figures import live_mask
from segmentation.workflows.failures import FAILURES
from segmentation.workflows.samples import PHOTOGRAPHS

header(
    "Segmentation Lab",
    "To *segment* a picture is to decide which pixels belong to an object. Draw :red[**red**] on "
    "the object and :blue[**blue**] on its background, and the computer labels all the remaining "
    "pixels. Scroll down to learn how.",
)

live, panel = canvas_and_panel(GraphCut)
with panel:
    gallery(list(PHOTOGRAPHS))
    course_gallery()
    if len(document().experiment.classes) > 2:
        live_mask(GraphCut, "The labels", height="max(8rem, 100vh - 31rem)")
    elif is_in_lesson():
        live_mask(GraphCut, "The mask", height="max(8rem, 50vh - 6rem)")
        live_mask(GraphCut, "The cut-out", look="cut-out", height="max(8rem, 50vh - 6rem)")
    elif is_presenting():
        live_mask(GraphCut, "The cut-out", look="cut-out", height="max(14rem, 100vh - 20rem)")
    else:
        mask, cut_out = st.columns(2, wrap=False)
        with mask:
            live_mask(GraphCut, "The mask", height="14rem")
        with cut_out:
            live_mask(GraphCut, "The cut-out", look="cut-out", height="14rem")
    if not is_presenting():
        uploads.upload_picture()
    if not is_in_lesson():
        downloads(GraphCut, bool(live), "mask.png", "cut-out.png", "scribbles.png", "project.zip")
end_first_screen()

chapter(
    "start",
    task=parts.task,
    another_object=tries.ANOTHER_OBJECT,
    numbers=parts.numbers,
    sizes=parts.sizes(document().scene),
    unfair_sample=tries.UNFAIR_SAMPLE,
    same_look=tries.SAME_LOOK,
    three_methods=parts.three_methods,
    symbols=parts.SYMBOLS,
    failures=lambda: gallery(list(FAILURES)),
    files=parts.files,
)
previous_and_next()
