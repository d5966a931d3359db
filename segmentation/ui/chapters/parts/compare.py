"""The views of Compare, and its figures."""

from typing import Any

import streamlit as st

from segmentation.arrays import Bytes
from segmentation.figures.overlays import error_map, highlighted
from segmentation.figures.plots import number, remark, side_by_side
from segmentation.methods.gmm.settings import K
from segmentation.methods.graph_cut.settings import LAMBDA1, LAMBDA2, NEIGHBOURHOOD, GraphCut
from segmentation.methods.histogram.settings import BINS, SIGMA
from segmentation.methods.registry import SCRIBBLE_METHODS, method_of
from segmentation.settings import Parameter, Settings
from segmentation.stages import Scene
from segmentation.ui.chapters.kit import prose
from segmentation.ui.chapters.parts.common import true_labels
from segmentation.ui.panels.label_uploads import upload_truth
from segmentation.ui.panels.result_canvas import Live
from segmentation.ui.state.cache import shared
from segmentation.ui.state.moments import Moment, live_data
from segmentation.ui.state.page_parameters.compare import (
    COMPARE_ALL,
    COMPARE_LOOK,
    COMPARED,
    LOOKS,
    METHOD_A,
    METHOD_B,
    PINNED,
    pin,
)
from segmentation.ui.state.results import scene_settings
from segmentation.ui.state.session import document
from segmentation.ui.widgets.controls import control, controls, value_of
from segmentation.ui.widgets.display import picture_markup, show_svg
from segmentation.ui.widgets.live_figures import live_mask, live_wipe
from segmentation.ui.widgets.progress_bar import showing_progress
from segmentation.ui.widgets.tables import markdown_table
from segmentation.workflows.comparison import ComparedMethod, compare
from segmentation.workflows.sweeps import score

CONTROLS: dict[str, tuple[Parameter, ...]] = {
    "histogram": (BINS, SIGMA),
    "gmm": (K,),
    "graphcut": (LAMBDA1, LAMBDA2, NEIGHBOURHOOD),
}


def described(settings: Settings) -> str:
    """With its main settings, and any others that are not at their defaults."""
    values = settings.values_by_key()
    shown = [
        f"{each.label.split(',')[0]} = {values[each.key]}".removesuffix(".0")
        for each in settings.parameters().values()
        if each in CONTROLS[settings.name] or values[each.key] != each.default
    ]
    return f"{settings.title}: {', '.join(shown)}"


@live_data
def side_a(moment: Moment) -> tuple[str, Settings]:
    if method := COMPARED.get(moment.value(METHOD_A)):
        pinned = method.from_values({key: moment.value(each) for key, each in PINNED.items()})
        return f"A. {described(pinned)}", pinned
    return "A. Each pixel alone", moment.settings(GraphCut).per_pixel


@live_data
def side_b(moment: Moment) -> tuple[str, Settings]:
    settings = moment.settings(COMPARED[moment.value(METHOD_B)])
    return f"B. {described(settings)}", settings


def _look() -> Any:
    return LOOKS[value_of(COMPARE_LOOK)]


def three_methods() -> None:
    for column, method in zip(st.columns(3), COMPARED.values(), strict=True):
        with column.container(gap="xsmall"):
            height = "max(12rem, 100vh - 28rem)"
            live_mask(method, method.title, look=_look(), height=height, key=method.name)
            for parameter in CONTROLS[method.name]:
                control(parameter)


def wipe() -> None:
    figure, panel = st.columns([7, 3], gap="medium")
    with figure:
        live_wipe(side_a, side_b, look=_look(), height="max(14rem, 100vh - 16rem)")
    with panel:
        _pin_buttons()
        for parameter in METHOD_B, *CONTROLS[value_of(METHOD_B)]:
            control(parameter)


def pair() -> None:
    for column, side in zip(st.columns(2), (side_a, side_b), strict=True):
        with column:
            live_mask(side, look=_look(), height="max(12rem, 100vh - 26rem)")
    left, right = st.columns(2, vertical_alignment="bottom")
    with left, st.container(horizontal=True, vertical_alignment="bottom"):
        _pin_buttons()
    with right:
        control(METHOD_B)
    controls(*CONTROLS[value_of(METHOD_B)])


def _pin_buttons() -> None:
    with st.container(horizontal=True):
        st.button(
            "Pin as A",
            icon=":material/keep:",
            on_click=_pin,
            help="Copy B's settings to A. Then change B, and compare.",
        )
        if value_of(METHOD_A) in COMPARED:
            st.button("Unpin", on_click=document().edit, args=({METHOD_A.key: METHOD_A.default},))


def _pin() -> None:
    document().edit(pin(document().settings(COMPARED[value_of(METHOD_B)])))


def entries_of(live: Live) -> list[ComparedMethod]:
    methods = (SCRIBBLE_METHODS if value_of(COMPARE_ALL) else COMPARED).values()
    settings = tuple(
        scene_settings(document().experiment, method)
        for method in methods
        if max(live.result.classes) <= method_of(method).most_classes
    )
    with showing_progress():
        return _compare(live.scene, settings, document().settings(GraphCut))


@shared
def _compare(scene: Scene, methods: tuple[Settings, ...], judge: GraphCut) -> list[ComparedMethod]:
    """From the strokes alone, since Cut out's box and corrections cannot be seen here."""
    return compare(Scene(scene.picture, scene.scribbles), methods, judge)


def _cut_among(entries: list[ComparedMethod]) -> ComparedMethod:
    return next(entry for entry in entries if isinstance(entry.settings, GraphCut))


def table(entries: list[ComparedMethod]) -> str:
    truth, least = document().working_truth(), _cut_among(entries).energy
    rows = [
        (
            entry.settings.title,
            f"{entry.fragments:,}",
            number(entry.energy - least, "+,.0f"),
            f"{1000 * entry.seconds:.0f} ms",
            *([] if truth is None else [f"{score(entry.labels, truth):.3f}"]),
        )
        for entry in entries
    ]
    header = "Method", "Fragments", "Energy", "Time", *["IoU"] * (truth is not None)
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
