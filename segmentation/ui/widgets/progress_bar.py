"""Slow work shows its progress, and stops as soon as the visitor has done something newer."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar

import streamlit as st

from segmentation.progress import listening
from segmentation.ui.state.queues import PAGE_RUNS

QUIET_SECONDS = 0.3
SECONDS_BETWEEN_UPDATES = 0.1

_run: ContextVar[ExitStack] = ContextVar("run")


def stop_if_stale() -> None:
    # Streamlit ends a superseded run by raising from its next access to the session's state.
    st.session_state.get("tab")


@contextmanager
def page_run() -> Iterator[None]:
    """Around a whole run: any wait ends when the run is stale, and its turn is given back."""
    with ExitStack() as run, listening(lambda *_: stop_if_stale()):
        _run.set(run)
        yield


def wait_for_turn() -> None:
    """Let other visitors' strokes go first. Call it once a page's urgent part has been sent."""
    _run.get().enter_context(PAGE_RUNS.turn())


@contextmanager
def showing_progress() -> Iterator[None]:
    slot, start = st.empty(), time.monotonic()
    next_update = start + QUIET_SECONDS

    def listen(activity: str, fraction_done: float | None) -> None:
        nonlocal next_update
        stop_if_stale()
        if fraction_done is not None and (now := time.monotonic()) > next_update:
            next_update = now + SECONDS_BETWEEN_UPDATES
            slot.progress(fraction_done, f"{activity}…")

    try:
        # The spinner appears by itself after half a second, even in a step that cannot report.
        with st.spinner("Working…", show_time=True), listening(listen):
            yield
    finally:
        if next_update > start + QUIET_SECONDS:
            slot.empty()
