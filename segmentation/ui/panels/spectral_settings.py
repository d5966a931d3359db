"""The controls of one picture's spectral settings."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from segmentation.figures.diagrams.markup import box, switch, tag
from segmentation.methods.registry import PARTITION_METHODS
from segmentation.settings import Parameter
from segmentation.ui.state.page_parameters.spectral import (
    NOISE_PARAMETERS,
    PICTURE_PARAMETERS,
    SPECTRAL_METHOD,
    SPECTRAL_PICTURE,
    VARIED_SIGMA,
)
from segmentation.ui.state.spectral_results import shown_test
from segmentation.ui.widgets.controls import control, controls

ValueOf = Callable[[Parameter], Any]
WORDS: dict[Any, str] = {False: "off", True: "on"}
BASIC_SETTINGS = "segments", "sigma_distance", "sigma_intensity"
EXPERT_SETTINGS = "graph", "features", "combine", "threshold", "split", "recursive"


def settings_row(name: str, fields: tuple[str, ...], key: str) -> None:
    for column, field in zip(st.columns(len(fields)), fields, strict=True):
        with column:
            control(PICTURE_PARAMETERS[name][field], key=key)


def expert_settings(name: str) -> None:
    fold = st.expander("Expert settings", icon=":material/tune:", key="expert", on_change="rerun")
    if not fold.open:
        return
    with fold:
        settings_row(name, EXPERT_SETTINGS[:3], "expert")
        settings_row(name, EXPERT_SETTINGS[3:], "expert")
        if name in ("test 2", "test 4"):
            controls(*NOISE_PARAMETERS)


def _named(label: str, buttons: str) -> str:
    return box("named", tag("span", label), buttons)


def setting_switch(parameter: Parameter, used: Any) -> str:
    """It marks the value that was `used`, also where that was chosen automatically."""
    options = {each: WORDS.get(each, each) for each in parameter.choices}
    return _named(parameter.label, switch(parameter.key, options, used, parameter.label))


def method_switch(value: ValueOf) -> str:
    titles = {name: PARTITION_METHODS[name].title for name in SPECTRAL_METHOD.choices}
    chosen, label = value(SPECTRAL_METHOD), SPECTRAL_METHOD.label
    return _named(label, switch(SPECTRAL_METHOD.key, titles, chosen, label))


def sigma_switch(value: ValueOf) -> str:
    labels = {each: f"Vary σ {each}" for each in VARIED_SIGMA.choices}
    return switch(VARIED_SIGMA.key, labels, value(VARIED_SIGMA), VARIED_SIGMA.label)


def test_switch(value: ValueOf) -> str:
    tests = {name: name.capitalize() for name in SPECTRAL_PICTURE.choices[1:]}
    return switch(SPECTRAL_PICTURE.key, tests, shown_test(value), "Test")
