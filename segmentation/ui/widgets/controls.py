"""Controls made from parameters. The document holds the values; a widget only reports moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

from segmentation.methods.registry import ALL_METHODS
from segmentation.settings import Parameter, Settings
from segmentation.ui.state.document import Document
from segmentation.ui.state.links import LINK_PARAMETERS
from segmentation.ui.state.page_parameters import SPECTRAL_PICTURE, with_spectral_picture
from segmentation.ui.state.session import document

NAMES = (
    {None: "auto"} | {name: method.title for name, method in ALL_METHODS.items()} | {"gmm": "GMM"}
)


@dataclass
class Widget:
    parameter: Parameter
    owner: Document
    value: Any  # What it showed when it was last drawn or read.
    generation: int


def receive_moves() -> None:
    """Copy moved widgets into the document, before anything is computed from it.

    Callbacks could do this, but a move is lost if the next one interrupts its callback.
    """
    for name, widget in _widgets().items():
        value = st.session_state.get(f"{name}-{widget.generation}", widget.value)
        if value != widget.value:
            if widget.parameter is SPECTRAL_PICTURE:
                widget.owner.values = with_spectral_picture(widget.owner.values, value)
            widget.value = widget.owner.values[widget.parameter.key] = value


def value_of(parameter: Parameter) -> Any:
    return document().values.get(parameter.key, parameter.default)


def control(parameter: Parameter, choices: Sequence[Any] = ()) -> Any:
    """A slider, switch or list, as suits the parameter. `choices` narrows what it offers."""
    value, label = value_of(parameter), parameter.label
    automatic = [None] if parameter.default is None else []
    options = [*automatic, *(choices or parameter.choices)]
    if options[len(automatic) :] and value not in options:
        value = document().values[parameter.key] = options[0]
    common: dict[str, Any] = {"key": _key("control", parameter), "help": parameter.help or None}
    if parameter.stops:
        stops = {parameter.kind(stop) for stop in (*parameter.stops, value) if stop is not None}
        st.select_slider(label, [*automatic, *sorted(stops)], value, _name, **common)
    elif parameter.kind is bool and not automatic:
        st.toggle(label, value, **common)
    elif len(parameter.choices) <= 4 and not automatic:
        st.segmented_control(
            label, options, default=value, required=True, format_func=_name, **common
        )
    else:
        st.selectbox(label, options, options.index(value), _name, **common)
    return value


def controls(*parameters: Parameter) -> None:
    for column, parameter in zip(st.columns(len(parameters)), parameters, strict=True):
        with column:
            control(parameter)


def more_settings(method: type[Settings], shown: Sequence[Parameter]) -> None:
    """A fold with every number of a method to type exactly, and its remaining choices."""
    fold = st.popover("More settings", icon=":material/tune:", key="more", on_change="rerun")
    if not fold.open:
        return
    with fold:
        for parameter in method.parameters().values():
            if parameter.limits:
                low, high = parameter.limits
                value, key = value_of(parameter), _key("exact", parameter)
                st.number_input(parameter.label, low, high, value, key=key, help=parameter.help)
            elif parameter not in shown:
                control(parameter)


def _widgets() -> dict[str, Widget]:
    return st.session_state.setdefault("widgets", {})


def _key(kind: str, parameter: Parameter) -> str:
    """A value set from elsewhere gets a new widget, so that the old one cannot set it back."""
    name, value = f"{kind}-{parameter.key}", value_of(parameter)
    widget = _widgets().get(name)
    if widget is None or widget.value != value or widget.owner is not document():
        generation = widget.generation + 1 if widget else 0
        widget = _widgets()[name] = Widget(parameter, document(), value, generation)
    return f"{name}-{widget.generation}"


def _name(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:g}"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value in LINK_PARAMETERS and LINK_PARAMETERS[value].stops:
        return LINK_PARAMETERS[value].label
    return NAMES.get(value, str(value))
