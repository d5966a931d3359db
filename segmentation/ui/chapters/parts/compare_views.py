"""Compare's first screen: three methods, or two settings."""

from typing import Any

import streamlit as st

from segmentation.methods.gmm.settings import K
from segmentation.methods.graph_cut.settings import LAMBDA1, LAMBDA2, NEIGHBOURHOOD, GraphCut
from segmentation.methods.histogram.settings import BINS, SIGMA
from segmentation.settings import Parameter, Settings
from segmentation.ui.state.moments import Moment, live_data
from segmentation.ui.state.page_parameters.compare import (
    COMPARE_LOOK,
    COMPARED,
    LOOKS,
    METHOD_A,
    METHOD_B,
    PINNED,
    pin,
)
from segmentation.ui.state.session import document
from segmentation.ui.widgets.controls import control, controls, value_of
from segmentation.ui.widgets.live_figures import live_mask, live_wipe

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
    look = LOOKS[value_of(COMPARE_LOOK)]
    return "overlay" if look == "cut-out" and len(document().experiment.classes) > 2 else look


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
