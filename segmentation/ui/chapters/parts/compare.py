"""The numbers and figures below Compare's first screen."""

import math

import streamlit as st

from segmentation.arrays import Bytes
from segmentation.figures.overlays import error_map, highlighted
from segmentation.figures.plots import number, remark, side_by_side
from segmentation.methods.graph_cut.settings import GraphCut
from segmentation.methods.registry import SCRIBBLE_METHODS, method_of
from segmentation.settings import Settings
from segmentation.stages import Scene
from segmentation.ui.chapters.kit import prose
from segmentation.ui.chapters.parts.common import fragments_of, true_labels
from segmentation.ui.panels.label_uploads import upload_truth
from segmentation.ui.panels.result_canvas import Live
from segmentation.ui.state.cache import shared
from segmentation.ui.state.page_parameters.compare import (
    COMPARE_ALL,
    COMPARE_TIMES,
    COMPARED,
)
from segmentation.ui.state.results import scene_settings, shared_result
from segmentation.ui.state.session import document
from segmentation.ui.widgets.controls import value_of
from segmentation.ui.widgets.display import picture_markup, show_svg
from segmentation.ui.widgets.progress_bar import showing_progress
from segmentation.ui.widgets.tables import markdown_table
from segmentation.workflows.comparison import ComparedMethod, compare, energy_under
from segmentation.workflows.sweeps import score


def entries_of(live: Live) -> list[ComparedMethod]:
    methods = (SCRIBBLE_METHODS if value_of(COMPARE_ALL) else COMPARED).values()
    settings = tuple(
        scene_settings(document().experiment, method)
        for method in methods
        if max(live.result.classes) <= method_of(method).most_classes
    )
    with showing_progress():
        scene, judge = live.scene, document().settings(GraphCut)
        if scene.box or document().experiment.is_correcting:
            scene = _strokes_alone(scene)
        if value_of(COMPARE_TIMES):
            return _timed(scene, settings, judge)
        return [_untimed(scene, each, judge) for each in settings]


_timed = shared(compare)


@shared
def _untimed(scene: Scene, settings: Settings, judge: GraphCut) -> ComparedMethod:
    """Timing would run each method afresh, although the figures above have its result."""
    result = shared_result(scene, settings)
    energy = sum(energy_under(scene, judge, result.labels))
    return ComparedMethod(settings, result.labels, math.nan, fragments_of(result), energy)


@shared
def _strokes_alone(scene: Scene) -> Scene:
    """Cut out's box and corrections cannot be seen here, so no method gets them."""
    return Scene(scene.picture, scene.scribbles)


def _cut_among(entries: list[ComparedMethod]) -> ComparedMethod:
    return next(entry for entry in entries if isinstance(entry.settings, GraphCut))


def table(entries: list[ComparedMethod]) -> str:
    truth, least = document().working_truth(), _cut_among(entries).energy
    is_timed = value_of(COMPARE_TIMES)
    rows = [
        (
            entry.settings.title,
            f"{entry.fragments:,}",
            number(entry.energy - least, "+,.0f"),
            *[f"{1000 * entry.seconds:.0f} ms"] * is_timed,
            *([] if truth is None else [f"{score(entry.labels, truth):.3f}"]),
        )
        for entry in entries
    ]
    header = "Method", "Fragments", "Energy", *["Time"] * is_timed, *["IoU"] * (truth is not None)
    height, width = entries[0].labels.shape
    size = f"All the numbers are measured at the working size, {width} × {height} pixels."
    return f"{markdown_table(header, rows)}\n\n{size}"


def disagreement(live: Live, entries: list[ComparedMethod]) -> None:
    cut = _cut_among(entries)
    others = [_difference(live.scene, entry, cut) for entry in entries if entry is not cut]
    show_svg(side_by_side(others, 24), "Where each method differs from the graph cut")


@shared
def _difference(scene: Scene, entry: ComparedMethod, cut: ComparedMethod) -> str:
    differing = entry.labels != cut.labels
    caption = f"{entry.settings.title}: {differing.mean():.1%} of the pixels differ."
    return picture_markup(highlighted(scene.image, differing)) + remark(caption)


def against_the_truth(entries: list[ComparedMethod]) -> None:
    truth, right = document().working_truth(), true_labels()
    if entries and truth is not None and right is not None:
        prose(
            "A pixel with a wrong label has the colour of the class that it was given. So "
            ":red[**red**] was wrongly taken as foreground, and :blue[**blue**] wrongly left out."
        )
        panels = [_errors(entry, truth, right) for entry in entries]
        show_svg(side_by_side(panels), "Each method's errors")
    with st.container(key="narrow-truth"):
        upload_truth()


@shared
def _errors(entry: ComparedMethod, truth: Bytes, right: Bytes) -> str:
    caption = f"Errors: {entry.settings.title}, IoU {score(entry.labels, truth):.3f}"
    return picture_markup(error_map(entry.labels, right), exact=True) + remark(caption)
