"""Controls made from parameters. The document holds the values; a widget only reports moves."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

from segmentation.methods.registry import ALL_METHODS, PARAMETERS
from segmentation.settings import Parameter, Settings
from segmentation.ui.state.page_parameters import Value
from segmentation.ui.state.session import document, workspace
from segmentation.ui.widgets import live

NAMES = (
    {None: "auto"}
    | {name: method.title for name, method in ALL_METHODS.items()}
    | {"gmm": "GMM", "colour": "Colour", "dinov2": "DINOv2", "sam2": "Segment Anything 2"}
)


@dataclass
class Widget:
    parameter: Value
    owner: str  # The document's id.
    value: Any  # What it showed when it was last drawn or read.
    generation: str


def receive_moves() -> bool:
    """Copy moved widgets into the document, before anything is computed. Says whether any moved.

    Callbacks could do this, but a move is lost if the next one interrupts its callback.
    """
    has_moved = False
    for name, widget in _widgets().items():
        value = st.session_state.get(f"{name}-{widget.generation}", widget.value)
        if value != widget.value and (owner := workspace().open(widget.owner)):
            owner.edit({widget.parameter.key: value})
            widget.value, has_moved = value, True
    return has_moved


def value_of(parameter: Value) -> Any:
    return document().value(parameter)


def control(parameter: Parameter, choices: Sequence[Any] = (), key: str = "control") -> Any:
    """A slider, switch or list, as suits the parameter.

    `choices` narrows what it offers. A second control of the same parameter needs another `key`.
    """
    value, label = value_of(parameter), parameter.label
    if parameter.stops:
        slider(parameter, key)
        return value
    automatic = [None] if parameter.default is None else []
    options = [*automatic, *(choices or parameter.choices)]
    if options[len(automatic) :] and value not in options:
        value = options[0]
    common: dict[str, Any] = {
        "key": widget_key(key, parameter, value),
        "help": parameter.help or None,
    }
    if parameter.kind is bool and not automatic:
        st.toggle(label, value, **common)
    elif len(parameter.choices) <= 4 and not automatic:
        st.segmented_control(
            label, options, default=value, required=True, format_func=_name, **common
        )
    else:
        st.selectbox(label, options, options.index(value), _name, **common)
    return value


def slider(parameter: Parameter, key: str) -> None:
    """It runs from the first stop to the last, and reports through the browser's outbox."""
    data = {
        "key": parameter.key,
        "label": parameter.label,
        "help": parameter.help,
        "stops": sorted(parameter.stops),
        "isWhole": parameter.kind is int,
        "canBeAutomatic": parameter.default is None,
        "value": value_of(parameter),
    }
    live.widget("slider", data, f"{key}-slider-{parameter.key}")


def controls(*parameters: Parameter, key: str = "control") -> None:
    for column, parameter in zip(st.columns(len(parameters)), parameters, strict=True):
        with column:
            control(parameter, key=key)


def more_settings(method: type[Settings], shown: Sequence[Parameter]) -> None:
    """A fold with every number of a method to type exactly, and its remaining choices."""
    fold = st.popover("More settings", icon=":material/tune:", key="more", on_change="rerun")
    if not fold.open:
        return
    with fold:
        for parameter in method.parameters().values():
            if parameter.limits:
                low, high = parameter.limits
                key = widget_key("exact", parameter, value := value_of(parameter))
                st.number_input(parameter.label, low, high, value, key=key, help=parameter.help)
            elif parameter not in shown:
                control(parameter)


def _widgets() -> dict[str, Widget]:
    return st.session_state.setdefault("widgets", {})


def widget_key(kind: str, parameter: Value, value: Any) -> str:
    """A value set from elsewhere gets a new widget, so that the old one cannot set it back."""
    name = f"{kind}-{parameter.key}"
    widget = _widgets().get(name)
    if widget is None or widget.value != value or widget.owner != document().id:
        generation = secrets.token_hex(4)
        widget = _widgets()[name] = Widget(parameter, document().id, value, generation)
    return f"{name}-{widget.generation}"


def _name(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:g}"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value in PARAMETERS and PARAMETERS[value].stops:
        return PARAMETERS[value].label
    return NAMES.get(value, str(value))
