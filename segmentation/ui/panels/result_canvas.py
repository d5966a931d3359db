"""The canvas with a method's result under the strokes: the top of every scribble page."""

import time
from collections.abc import Sequence
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from segmentation.errors import SegmentationError
from segmentation.methods.explanation import Explanation
from segmentation.methods.results import Segmentation
from segmentation.projects.experiment import TWO_CLASSES
from segmentation.settings import Settings
from segmentation.stages import Scene
from segmentation.ui.panels.working_size import state_working_size
from segmentation.ui.server import warm_up
from segmentation.ui.state.results import scene_settings, shared_result
from segmentation.ui.state.session import document, tab
from segmentation.ui.widgets.canvas import SCRIBBLING, canvas
from segmentation.ui.widgets.progress_bar import showing_progress, stop_if_stale, wait_for_turn
from segmentation.ui.widgets.text import plain
from segmentation.workflows.explanation import explain_pixel

# The browser paints the mask sooner if it is not also handed the rest of the page at once.
HEAD_START_SECONDS = 0.03


class Live(NamedTuple):
    scene: Scene
    result: Segmentation
    explanation: Explanation | None  # Of the picked pixel.


def canvas_and_panel(
    method: type[Settings], tools: Sequence[str] = SCRIBBLING, grey: bool = False
) -> tuple[Live | None, DeltaGenerator]:
    """The live canvas on the left, and an empty panel beside it for the page to fill."""
    left, right = st.columns([6, 5], gap="medium")
    with left:
        live = live_canvas(method, tools, grey)
    return live, right.container(gap="xsmall", key="panel")


def live_canvas(
    method: type[Settings], tools: Sequence[str] = SCRIBBLING, grey: bool = False
) -> Live | None:
    """Segment and show the mask before anything else. None if there is no mask yet."""
    current = document()
    scene, settings = current.scene, scene_settings(current.experiment, method)
    surface = st.container()
    if not warm_up.is_ready(timeout=0.5):
        with surface:
            canvas(scene, None, tools, grey)
        _wait_for_compiler()
    try:
        with showing_progress():
            result = shared_result(scene, settings)
    except SegmentationError as error:
        with surface:
            canvas(scene, method, tools, grey)
        st.info(plain(error), icon=":material/brush:")
        return None
    with surface:
        canvas(scene, method, tools, grey)
    pixel = current.picked_pixel(scene.picture.shape)
    explanation = explain_pixel(scene, result, *pixel) if pixel else None
    hint = "Choose *Why?* above the picture and click a pixel, or just right-click one."
    names = current.experiment.classes
    if explanation:
        hint = (
            explanation.sentence
            if names == TWO_CLASSES
            else plain(explanation.sentence_with(names))
        )
    # A small projector has room for an answer, but not for the hint.
    with st.container(key="why-answer" if explanation else "why-hint"):
        st.markdown(f"**Why this pixel?** {hint}")
    if tab().has_acted:
        time.sleep(HEAD_START_SECONDS)
    wait_for_turn()
    state_working_size()
    for note in result.notes:
        st.caption(note)
    # The result knows nothing of a class that comes after all those with strokes.
    for label in range(max(result.classes) + 1, len(names) + 1):
        st.caption(f"Class {label} has no strokes, so it is left out.")
    return Live(scene, result, explanation)


def _wait_for_compiler() -> None:
    with st.spinner("Compiling the fast loops. This happens once, and takes about 10 seconds."):
        while not warm_up.is_ready(timeout=0.1):
            stop_if_stale()
    st.rerun()
