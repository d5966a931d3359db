"""The first screen of Cut out: the two steps, the method's controls and the result."""

import streamlit as st

from segmentation.figures.live.packing import Data
from segmentation.imaging.cutouts import object_window
from segmentation.methods.grabcut.settings import ITERATIONS
from segmentation.methods.graph_cut.settings import LAMBDA2
from segmentation.methods.guided_cut.networks.files import NETWORKS
from segmentation.methods.guided_cut.settings import BIAS, FEATURES, SMOOTHNESS, GuidedCut
from segmentation.projects.marks import StartCorrecting
from segmentation.settings import Settings
from segmentation.ui.panels.downloads import downloads
from segmentation.ui.panels.model_download import offer_download
from segmentation.ui.state.moments import Moment, live_data
from segmentation.ui.state.page_parameters.cut_out import BACKDROP, BACKDROPS, CROP, CUTOUT_METHOD
from segmentation.ui.state.presenting import is_presenting
from segmentation.ui.state.session import document
from segmentation.ui.widgets.controls import control, controls, value_of
from segmentation.ui.widgets.live import live_figure, photograph
from segmentation.ui.widgets.live_data import labelling
from segmentation.workflows.sweeps import score

MARKING = "**First, mark the object.**"
HOW_TO_MARK = "Draw a red stroke on it and blue strokes around it, or drag a box around it."
CORRECTING = "**Now you are correcting.**"
HOW_TO_CORRECT = (
    "Draw in the middle of a mistake. Red only adds that region, and blue only removes it."
)


def step_bar(has_result: bool) -> None:
    """Says whether a stroke is a correction, and offers the other step."""
    current = document()
    is_correcting = current.experiment.is_correcting
    with st.container(horizontal=True, vertical_alignment="center", key="cut-out-step"):
        if is_correcting:
            st.success(_advice(CORRECTING, HOW_TO_CORRECT), icon=":material/healing:")
            opening = tuple(mark for mark in current.experiment.marks if mark != StartCorrecting())
            st.button(
                "Stop correcting",
                help="Solve all your strokes together again. Undo brings the corrections back.",
                on_click=lambda: current.edit(marks=opening),
            )
        else:
            st.info(_advice(MARKING, HOW_TO_MARK), icon=":material/brush:")
            st.button(
                "Start correcting",
                type="primary",
                disabled=not has_result,
                on_click=lambda: current.edit(mark=StartCorrecting()),
            )


def _advice(step: str, how: str) -> str:
    return step if is_presenting() else f"{step} {how}"


def method_choice(method: type[Settings]) -> None:
    with st.container(horizontal=True, key="unlabelled"):
        control(CUTOUT_METHOD)
        if method is GuidedCut:
            control(FEATURES)
    if method is GuidedCut and (network := NETWORKS.get(value_of(FEATURES))):
        st.markdown(network.description)
        offer_download(network)


def sliders(method: type[Settings]) -> None:
    controls(*((SMOOTHNESS, BIAS) if method is GuidedCut else (ITERATIONS, LAMBDA2)))


def result_on_backdrop(method: type[Settings], has_result: bool) -> None:
    live_figure(
        "cut_out",
        cut_out_data,
        [method],
        picture=photograph(document().picture, "cut-out"),
        backdrop=BACKDROPS[value_of(BACKDROP)],
        height="max(9rem, 100vh - var(--canvas-margin) - 3.5rem)",
    )
    with st.container(horizontal=True, vertical_alignment="center", key="finishing"):
        control(BACKDROP)
        control(CROP)
        downloads(method, has_result, "cut-out.png", key="finished")


@live_data
def cut_out_data(moment: Moment, method: type[Settings]) -> Data:
    result = moment.result(method)
    mask, frame = result.working_mask, [0.0, 0.0, 1.0, 1.0]
    if moment.value(CROP):
        (rows, columns), (height, width) = object_window(mask), mask.shape
        frame = [
            columns.start / width,
            rows.start / height,
            columns.stop / width,
            rows.stop / height,
        ]
    truth = moment.document.working_truth()
    accuracy = None if truth is None else score(result.working_labels, truth)
    caption = "" if accuracy is None else f"IoU with the true mask: {accuracy:.3f}"
    return {"labels": labelling(moment, method)["labels"], "frame": frame, "caption": caption}
