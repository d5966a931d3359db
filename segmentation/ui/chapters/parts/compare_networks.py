"""Compare's view of Segment Anything 2, beside two methods that use no network."""

import streamlit as st

from segmentation.arrays import Bytes, Pixels
from segmentation.errors import SegmentationError
from segmentation.figures.overlays import on_chequerboard, overlaid
from segmentation.figures.plots import remark, side_by_side
from segmentation.methods.graph_cut.settings import GraphCut
from segmentation.methods.guided_cut.networks.files import SAM2
from segmentation.methods.guided_cut.settings import GuidedCut
from segmentation.methods.results import Segmentation
from segmentation.stages import Scene
from segmentation.ui.chapters.kit import prose
from segmentation.ui.panels.model_download import offer_download
from segmentation.ui.panels.proposals import sam2_proposals
from segmentation.ui.state.cache import shared
from segmentation.ui.state.page_parameters.compare import COMPARE_LOOK
from segmentation.ui.state.results import scene_settings, shared_result
from segmentation.ui.state.session import document
from segmentation.ui.widgets.controls import value_of
from segmentation.ui.widgets.display import picture_markup, show_svg
from segmentation.ui.widgets.progress_bar import showing_progress
from segmentation.workflows.sweeps import score


def against_the_network() -> None:
    current, look = document(), value_of(COMPARE_LOOK)
    scene, truth = _strokes_alone(current.scene), current.working_truth()
    methods = {
        "Graph cut": scene_settings(current.experiment, GraphCut),
        "Guided cut, with colour": GuidedCut(),
    }
    if SAM2.is_downloaded():
        methods[f"Guided cut, with {SAM2.title}"] = GuidedCut(features="sam2")
    try:
        with showing_progress():
            results = {title: shared_result(scene, each) for title, each in methods.items()}
    except SegmentationError:  # The page says which strokes are missing.
        return
    panels = [_panel(title, result, look, truth) for title, result in results.items()]
    show_svg(side_by_side(panels), "The graph cut, the guided cut and the network")
    prose(f"{SAM2.description} The page *Cut out* explains how.")
    offer_download(SAM2, meanwhile="")
    with st.container(key="chapter-proposals"):
        sam2_proposals(scene, list(results.values())[-1])


@shared
def _strokes_alone(scene: Scene) -> Scene:
    """Cut out's box and corrections cannot be seen here."""
    return Scene(scene.picture, scene.scribbles)


@shared
def _panel(title: str, result: Segmentation, look: str, truth: Bytes | None) -> str:
    scene, mask = result.scene, result.working_mask
    picture: Pixels = mask
    if look == "Overlay":
        picture = overlaid(scene.image, scene.scribbles, mask)
    elif look == "Cut-out":
        picture = on_chequerboard(scene.image, mask)
    accuracy = "" if truth is None else f": IoU {score(result.working_labels, truth):.3f}"
    return picture_markup(picture) + remark(title + accuracy)
