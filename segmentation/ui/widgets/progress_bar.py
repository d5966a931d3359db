"""Slow work shows its progress, and stops as soon as the visitor has done something newer."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from segmentation.progress import listening

QUIET_SECONDS = 0.3
SECONDS_BETWEEN_UPDATES = 0.1


def stop_if_stale() -> None:
    # Streamlit ends a superseded run by raising from its next access to the session's state.
    st.session_state.get("workspace")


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
