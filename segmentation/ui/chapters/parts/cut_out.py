"""The figures and computed paragraphs of Cut out."""

from collections.abc import Callable
from typing import Any

import numpy as np
import streamlit as st

from segmentation.arrays import Bytes
from segmentation.figures.curves import energy_figure
from segmentation.figures.maps import signed_map
from segmentation.figures.overlays import error_map, highlighted
from segmentation.figures.plots import remark, side_by_side
from segmentation.methods.corrections.region import pointed_region
from segmentation.methods.corrections.replay import CorrectableSegmentation
from segmentation.methods.grabcut.steps import GrabCutSegmentation, grabcut
from segmentation.methods.guided_cut.cues.gathering import colour_maps
from segmentation.methods.guided_cut.networks.files import SAM2
from segmentation.methods.guided_cut.settings import FEATURES, GuidedCut
from segmentation.methods.guided_cut.steps import GuidedSegmentation, cut_with_cues, guided_odds
from segmentation.methods.results import Segmentation
from segmentation.scribbles import UNMARKED
from segmentation.settings import Settings
from segmentation.ui.chapters.kit import prose, symbol_key
from segmentation.ui.chapters.parts.common import counted, true_labels
from segmentation.ui.panels.label_uploads import upload_truth
from segmentation.ui.panels.outline_editor import outline_editor
from segmentation.ui.panels.proposals import sam2_proposals
from segmentation.ui.panels.result_canvas import Live
from segmentation.ui.panels.uploads import upload_picture
from segmentation.ui.state.cache import shared
from segmentation.ui.state.page_parameters.cut_out import CUTOUT_METHOD
from segmentation.ui.state.session import document
from segmentation.ui.widgets.display import (
    map_markup,
    picture_markup,
    show_chart,
    show_svg,
)
from segmentation.workflows.sweeps import score

CUE_LIMIT = 8  # All cues share one colour scale, so that their strengths can be compared.
ERROR_CAPTION = "Red was wrongly taken as foreground, and blue was wrongly left out."

SYMBOLS = symbol_key(
    {
        "$t$, $s$": "Pixels",
        "$x_t$": "The colour of pixel $t$",
        "$q_1(t)$, $q_2(t)$": "The costs of calling $t$ foreground and background",
        "$c_k(t)$": "The value of cue $k$ at $t$; positive for foreground",
        "$w_k$": "The fitted weight of cue $k$",
        "$b$": "The foreground bias",
        "$g(t)$": "The guide: the weighted sum of the cues, plus $b$",
        "$u(t)$": "The chance that a random walk from $t$ reaches a red stroke first",
        "$a(t, s)$": "The strength of the link between the neighbours $t$ and $s$",
        "$p_1$, $p_2$": "The densities of the foreground's and the background's colours",
        "$\\tau$": "A function that shrinks large values",
        "$M$, $G$": "The foreground pixels of the result, and of the true mask",
    }
)


def upload() -> None:
    with st.container(key="narrow-upload"):
        upload_picture()


def cues(live: Live) -> None:
    if not isinstance(result := live.result, GuidedSegmentation):
        _offer("Choose the guided cut to see its cues", {CUTOUT_METHOD.key: "guided"})
        return
    show_svg(_cue_maps(result), "A map of each cue")
    prose(
        "\n".join(
            f"- **{cue.name}** adds ${cue.weight * cue.map.max():.2f}$. {cue.explanation}"
            for cue in result.cues
            if cue.map.min() == cue.map.max()
        )
    )


def iterations(live: Live) -> None:
    if not isinstance(result := live.result, GrabCutSegmentation):
        _offer("Choose GrabCut to see its iterations", {CUTOUT_METHOD.key: "grabcut"})
        return
    curve, masks = st.columns([2, 3], vertical_alignment="center")
    with curve:
        energies = [iteration.energy for iteration in result.iterations]
        show_chart("The energy after each iteration", energy_figure, energies)
    with masks:
        show_svg(_iteration_masks(result), "The mask after each iteration")


def changes(live: Live) -> None:
    result = live.result
    if not (isinstance(result, CorrectableSegmentation) and result.changes):
        prose("*When you have made a correction, a picture here shows what it changed.*")
        return
    picture, count = _changed_pixels(result)
    caption = f"{counted(len(result.changes), 'correction')} changed {counted(count, 'pixel')}."
    show_svg(picture + remark(caption), "The pixels that the corrections changed", width=520)


def proposals(live: Live) -> None:
    if isinstance(live.result, GuidedSegmentation) and live.result.proposals:
        sam2_proposals(live.scene, live.result)
    elif isinstance(live.result, GuidedSegmentation) and document().value(FEATURES) == "sam2":
        prose(f"*The masks appear here when {SAM2.title} is ready. See the top of this page.*")
    else:
        values = {CUTOUT_METHOD.key: "guided", FEATURES.key: "sam2"}
        _offer(f"Choose {SAM2.title} to see its masks", values)


def truth() -> None:
    outline_editor()
    with st.container(key="narrow-truth"):
        upload_truth()


def scores(live: Live) -> None:
    true_mask, right = document().working_truth(), true_labels()
    if true_mask is not None and right is not None:
        picture, sentence = _scores(live.result, true_mask, right)
        prose(sentence)
        show_svg(picture + remark(ERROR_CAPTION), "The errors of the cut-out", width=520)


def code(method: type[Settings]) -> tuple[Callable[..., Any], ...]:
    opening = (colour_maps, guided_odds, cut_with_cues) if method is GuidedCut else (grabcut,)
    return *opening, pointed_region


def _offer(label: str, values: dict[str, str]) -> None:
    with st.container(key=f"narrow-offer-{'-'.join(values.values())}"):
        st.button(label, on_click=document().edit, args=(values,))


@shared
def _cue_maps(result: GuidedSegmentation) -> str:
    panels = [
        map_markup(signed_map(f"{cue.name} × {cue.weight:g}", cue.weight * cue.map, CUE_LIMIT))
        + remark(cue.explanation)
        for cue in result.cues
        if cue.map.min() < cue.map.max()
    ]
    return side_by_side(panels)


@shared
def _iteration_masks(result: GrabCutSegmentation) -> str:
    panels = [
        picture_markup(iteration.mask) + remark(f"Iteration {number}")
        for number, iteration in enumerate(result.iterations, start=1)
    ]
    return side_by_side(panels, 10)


@shared
def _changed_pixels(result: CorrectableSegmentation) -> tuple[str, int]:
    changed = result.corrected
    return picture_markup(highlighted(result.scene.image, changed)), int(changed.sum())


@shared
def _scores(result: Segmentation, true_mask: Bytes, right: Bytes) -> tuple[str, str]:
    labels = result.working_labels
    wrong = np.count_nonzero((labels != right) & (right != UNMARKED))
    sentence = (
        f"Your result has an **IoU of {score(labels, true_mask):.3f}**, "
        f"and {counted(wrong, 'pixel')} with a wrong label."
    )
    return picture_markup(error_map(labels, right), exact=True), sentence
