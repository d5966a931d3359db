"""Shows the figures of `figures/diagrams/`, whose presses change the experiment."""

import threading
from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st
from cachetools import LRUCache, cached

from segmentation.figures.diagrams.markup import Action, button
from segmentation.figures.diagrams.stepping import Frames
from segmentation.ui.state.moments import Function, Moment
from segmentation.ui.state.page_parameters import Value
from segmentation.ui.state.page_parameters.inside import LAST_STEP
from segmentation.ui.widgets.live import live_figure, widget

Data = dict[str, Any]


def diagram_data(
    content: str | Frames, values: Mapping[str, Any] | None = None, step_key: str | None = None
) -> Data:
    """`values` are those that presses build on. One of them may be the number of the frame."""
    frames = Frames([content], []) if isinstance(content, str) else content
    return {**frames._asdict(), "values": values or {}, "stepKey": step_key, "lastStep": LAST_STEP}


def diagram(key: str, content: str | Data) -> Any:
    """Returns what a `choose` action has just chosen, if any has."""
    widget("diagram", diagram_data(content) if isinstance(content, str) else content, key)
    return st.session_state.get(key, {}).get("chosen")


def live_diagram(key: str, function: Callable[..., Data], *arguments: Callable[..., Any]) -> None:
    """One that follows the sliders which `function(moment, *arguments)` reads."""
    live_figure("diagram", function, arguments, key=key)


def remembered(*values: Value) -> Callable[[Function], Function]:
    """For a live diagram that depends only on these values: a class then draws it once."""

    def key(moment: Moment, *arguments: Any) -> tuple[Any, ...]:
        return *map(moment.value, values), *arguments

    return cached(LRUCache(64), key, threading.Lock())  # type: ignore[return-value]


def values_at(moment: Moment, *values: Value) -> Data:
    return {each.key: moment.value(each) for each in values}


def editing(value: Value, name: str) -> Action:
    """The action that asks for a new number."""
    assert value.limits
    return {"edit": value.key, "name": name, "low": value.limits[0], "high": value.limits[1]}


def reset_button(*values: Value) -> str:
    return button("Reset", {"set": {each.key: each.default for each in values}})
