"""Building a lesson: adding the view on screen as a step, and writing the steps' text."""

import streamlit as st

from segmentation.errors import SegmentationError
from segmentation.lessons.drafts import DraftStep, problem_in
from segmentation.settings import Settings
from segmentation.ui.navigation import TITLES, page
from segmentation.ui.state.drafts import add_view, draft_of
from segmentation.ui.state.session import document, tab, workspace
from segmentation.ui.widgets.progress_bar import showing_progress
from segmentation.ui.widgets.text import plain

FIELDS = {"text": "Text and question", "answer": "Answer to reveal"}


def add_to_lesson(method: type[Settings]) -> None:
    if st.button("Add this view to a lesson", icon=":material/playlist_add:"):
        title = f"{TITLES[tab().page]}: {document().experiment.title}"
        try:
            with showing_progress():
                add_view(workspace(), document(), method, tab().page, title)
        except SegmentationError as error:
            st.error(plain(f"The step was not added. {error}"))
    if count := len(draft_of(workspace()).steps()):
        label = f"Your lesson has {count} step{'s' * (count > 1)}. Write and download it"
        st.page_link(page("build_a_lesson"), label=label, icon=":material/edit_note:")


def edit_steps() -> bool:
    """Whether there are any."""
    steps = draft_of(workspace()).steps()
    for index, step in enumerate(steps):
        with st.container(border=True):
            with st.container(horizontal=True, vertical_alignment="bottom"):
                st.text_input(
                    f"Title of step {index + 1}", step.title, **_saving(step, "title", 200)
                )
                _buttons(steps, index)
            st.caption(plain(f"Opens {step.address or 'a project with your picture and marks'}"))
            for column, (field, label) in zip(st.columns(2), FIELDS.items(), strict=True):
                column.text_area(
                    f"{label}, step {index + 1}",
                    getattr(step, field),
                    height=140,
                    **_saving(step, field, 10_000),
                )
            if problem := problem_in(step):
                st.warning(plain(problem))
    return bool(steps)


def _saving(step: DraftStep, field: str, most: int) -> dict:
    key = f"{field}-{step.id}"

    def save() -> None:
        try:
            draft_of(workspace()).change(step.id, **{field: st.session_state[key]})
        except SegmentationError as error:
            st.toast(plain(f"Your text is not saved. {error}"), duration="long")

    return {"key": key, "on_change": save, "max_chars": most}


def _buttons(steps: list[DraftStep], index: int) -> None:
    draft, step = draft_of(workspace()), steps[index]
    for label, icon, other in ("Earlier", "upward", index - 1), ("Later", "downward", index + 1):
        is_possible = 0 <= other < len(steps)
        if st.button(
            label, f"{label}-{step.id}", icon=f":material/arrow_{icon}:", disabled=not is_possible
        ):
            draft.swap(step, steps[other])
            st.rerun()
    with st.popover("Remove", key=f"remove-{step.id}"):
        if st.button("Remove this step and its text", f"confirm-{step.id}", type="primary"):
            draft.remove(step)
            st.rerun()
