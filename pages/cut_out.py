"""Cut out: the methods for real use, and why they do better."""

import streamlit as st

from segmentation.methods.registry import SCRIBBLE_METHODS
from segmentation.ui.chapters.kit import chapter, end_first_screen
from segmentation.ui.chapters.parts import cut_out as parts
from segmentation.ui.chapters.parts.common import end_of_chapter, with_result
from segmentation.ui.chapters.tries import cut_out as tries
from segmentation.ui.panels.cut_out import method_choice, result_on_backdrop, sliders, step_bar
from segmentation.ui.panels.header import header
from segmentation.ui.panels.result_canvas import live_canvas
from segmentation.ui.panels.why import why_in_brief
from segmentation.ui.state.page_parameters.cut_out import CUTOUT_METHOD
from segmentation.ui.widgets.controls import value_of

method = SCRIBBLE_METHODS[value_of(CUTOUT_METHOD)]
header("Cut out", "", method)

with st.container(key="cut-out", gap="xsmall"):
    steps = st.container()
    left, right = st.columns(2, gap="medium")
    with left:
        live = live_canvas(method, tools=("foreground", "background", "eraser", "box", "pick"))
    with steps:
        step_bar(has_result=bool(live))
    with right, st.container(gap="xsmall"):
        method_choice(method)
        result_on_backdrop(method, has_result=bool(live))
        sliders(method)
        why_in_brief(live)
end_first_screen()

chapter(
    "cut_out",
    upload=parts.upload,
    look_alike=tries.LOOK_ALIKE,
    cues=with_result(live, parts.cues),
    box=tries.BOX,
    iterations=with_result(live, parts.iterations),
    correction=tries.CORRECTION,
    changes=with_result(live, parts.changes),
    proposals=with_result(live, parts.proposals),
    truth=parts.truth,
    scores=with_result(live, parts.scores),
    symbols=parts.SYMBOLS,
)
end_of_chapter(method, live, *parts.code(method))
