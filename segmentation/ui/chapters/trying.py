"""A "Try it" on a page: its card, and the banner above its figure while it runs."""

import secrets
from typing import NamedTuple

import streamlit as st

from segmentation.ui.chapters.tries import find_try
from segmentation.ui.chapters.try_it import TryIt, after_undo, set_up, trial_of
from segmentation.ui.state.history import Step
from segmentation.ui.state.samples import SAMPLES
from segmentation.ui.state.session import document, show, tab, workspace
from segmentation.ui.widgets.components import component

_scroll_here = component("scroll")


class Click(NamedTuple):
    key: str
    document: str
    step: Step | None  # The step of the history that set it up, if it needed one.
    token: str  # The browser scrolls once for each.


def card(attempt: TryIt) -> None:
    with st.container(key=f"try-{attempt.key}", gap="xsmall"):
        st.button(
            f"Try it: {attempt.title}",
            icon=":material/play_arrow:",
            type="primary",
            on_click=_begin,
            args=(attempt,),
        )
        opens = f"*Picture: {SAMPLES[attempt.sample].title}.* " if attempt.sample else ""
        st.markdown(opens + attempt.watch)


def figure_anchor(name: str) -> bool:
    """The place above a figure to which a "Try it" scrolls. Says whether one is running there."""
    place, attempt = st.empty(), _running()
    if attempt is None or attempt.figure != name:
        return False
    with place.container(key="trying", horizontal=True, vertical_alignment="center"):
        st.markdown(f"**Try it: {attempt.title}.** {attempt.watch}", width="stretch")
        st.button(
            "Back to my work",
            icon=":material/undo:",
            on_click=_end,
            args=(attempt,),
            help="Go back to what you had before.",
        )
        if (click := st.session_state.get("trying-click")) and click.key == attempt.key:
            _scroll_here(key="scroll", data={"token": click.token, "card": attempt.key})
    return True


def leave_undone_trial() -> None:
    if previous := after_undo(workspace(), trial := document()):
        show(previous)
        # So that it can be opened again. This comes last, because a newer run can end this one.
        trial.redo()


def _running() -> TryIt | None:
    current, click = document(), st.session_state.get("trying-click")
    is_current = click and click.document == current.id
    if click and is_current and (not click.step or click.step in current.history.done):
        return find_try(tab().page, click.key)
    trial = trial_of(current)
    return find_try(tab().page, trial.key) if trial else None


def _begin(attempt: TryIt) -> None:
    before = document().history.done[-1] if document().history.done else None
    if (chosen := set_up(attempt, workspace(), document())) is not document():
        show(chosen)
    last = chosen.history.done[-1] if chosen.history.done else None
    step = None if last is before else last
    st.session_state["trying-click"] = Click(attempt.key, chosen.id, step, secrets.token_hex(4))


def _end(attempt: TryIt) -> None:
    current, click = document(), st.session_state.pop("trying-click", None)
    if attempt.sample and (trial := trial_of(current)):
        show(workspace().open(trial.home) or workspace().on_sample(attempt.sample))
    elif click and click.step:
        # Only the values that it set go back, so that later strokes stay.
        current.edit({key: click.step.before.values[key] for key in attempt.values})
