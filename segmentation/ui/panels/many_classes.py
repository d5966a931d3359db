"""The figures of More than two classes."""

import streamlit as st

from segmentation.figures.diagrams.expansions import move_frames
from segmentation.figures.diagrams.markup import switch
from segmentation.figures.diagrams.stepping import Frames
from segmentation.figures.diagrams.three_pixels import three_pixels
from segmentation.lessons.three_pixels import ThreePixels
from segmentation.methods.graph_cut.settings import LAMBDA1, LAMBDA2, GraphCut
from segmentation.methods.graph_cut.steps import GraphCutSegmentation
from segmentation.stages import Scene
from segmentation.ui.chapters.kit import figure_anchor
from segmentation.ui.panels.picture_menu import open_sample
from segmentation.ui.panels.result_canvas import Live, canvas_and_panel
from segmentation.ui.state.cache import shared
from segmentation.ui.state.moments import Moment
from segmentation.ui.state.page_parameters.many_classes import FIGURE, MOVE, ROW_LABELS, ROW_WEIGHT
from segmentation.ui.state.presenting import is_in_lesson, is_presenting
from segmentation.ui.state.queues import job_on
from segmentation.ui.state.results import shared_result
from segmentation.ui.state.samples import FOUR_CLASSES, sample_experiment, sample_picture
from segmentation.ui.state.session import document
from segmentation.ui.widgets.controls import control, controls, value_of
from segmentation.ui.widgets.diagram import (
    Data,
    diagram,
    diagram_data,
    live_diagram,
    remembered,
    values_at,
)
from segmentation.ui.widgets.progress_bar import showing_progress

FIGURES = {"moves": "The moves on a picture", "pixels": "Three pixels"}


def first_screen() -> Live | None:
    """The visitor's own picture once it has more than two classes, and until then the sample."""
    figure, has_many = value_of(FIGURE), len(document().experiment.classes) > 2
    if figure == "pixels" or is_presenting() or not has_many:  # A canvas needs the room.
        left, right = st.columns(2)
        with left:
            diagram("figures", switch(FIGURE.key, FIGURES, figure, FIGURE.label))
        if figure == "moves" and not (has_many or is_in_lesson()):
            with right.container(horizontal=True, horizontal_alignment="right"):
                _offer_brushes()
    if figure == "pixels":
        row_of_three("top")
    elif not has_many:
        sample_moves("top")
    else:
        live, panel = canvas_and_panel(GraphCut)
        with panel:
            controls(LAMBDA1, LAMBDA2)
            if live:
                assert isinstance(live.result, GraphCutSegmentation)
                _moves("own", live.result, document().experiment.classes)
        return live
    return None


def _offer_brushes() -> None:
    if st.button("Draw on this sample", icon=":material/brush:"):
        open_sample(FOUR_CLASSES)
    if st.button("Add a class to your picture", icon=":material/add:"):
        document().edit(classes=document().experiment.with_names_up_to(3).classes)
        st.rerun()


def sample_moves(key: str) -> None:
    with showing_progress():
        result = shared_result(_sample_scene(), GraphCut())
    assert isinstance(result, GraphCutSegmentation)
    _moves(key, result, sample_experiment(FOUR_CLASSES).classes)


@shared
def _sample_scene() -> Scene:
    sample = sample_experiment(FOUR_CLASSES)
    return sample.scene_on(sample_picture(FOUR_CLASSES, sample.shape, sample.working_shape))


def _moves(key: str, result: GraphCutSegmentation, names: tuple[str, ...]) -> None:
    with showing_progress():
        frames = _frames(result, names)
    diagram(f"{key}-moves", diagram_data(frames, {MOVE.key: value_of(MOVE)}, MOVE.key))


@shared
def _frames(result: GraphCutSegmentation, names: tuple[str, ...]) -> Frames:
    with job_on(result.scene.picture.shape):
        return move_frames(result.scene.picture.image, result.moves, names)


def row_of_three(key: str = "chapter") -> None:
    if key == "chapter":
        figure_anchor("three-pixels")
    live_diagram(f"{key}-three", _row_of_three)
    control(ROW_WEIGHT, key=key)


@remembered(ROW_LABELS, ROW_WEIGHT)
def _row_of_three(moment: Moment) -> Data:
    labels = tuple(int(each) + 1 for each in moment.value(ROW_LABELS))
    markup = three_pixels(ThreePixels(moment.value(ROW_WEIGHT)), labels, ROW_LABELS.key)
    return diagram_data(markup, values_at(moment, ROW_LABELS))
