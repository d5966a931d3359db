"""The step of the lesson that a tab is on."""

from typing import NamedTuple

import streamlit as st

from segmentation.errors import SegmentationError
from segmentation.lessons.lesson_files import Lesson, Step
from segmentation.ui.state.course import at_line, served_lesson, view_of
from segmentation.ui.state.session import document, open_own, show, tab, workspace

STEP = "step"


class Place(NamedTuple):
    lesson: Lesson
    number: int  # From 1.
    page: str | None = None  # None if the step has no experiment that opens.
    problems: tuple[str, ...] = ()

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.number - 1]


def place() -> Place:
    return st.session_state["place"]


def go_to_step(number: object) -> None:
    if isinstance(number, int):
        st.query_params[STEP] = str(number)


def enter_lesson(page: str) -> None:
    """On the Lesson page, put the step's own experiment on screen before anything is drawn."""
    st.session_state["in_lesson"] = page == "lesson"
    if page != "lesson":
        return
    lesson, asked = served_lesson(), st.query_params.get(STEP, "")
    number = int(asked) if asked.isdecimal() and len(asked) < 9 else 1
    here = Place(lesson, min(max(number, 1), len(lesson.steps)))
    if link := here.step.link:
        try:
            view = view_of(link.target)
            # Two steps with one link are still two experiments.
            origin = f"step:{view.fingerprint}:{here.step.title}"
            if document().origin != origin or tab().is_guess:
                show(open_own(workspace(), origin, lambda: view.experiment))
            tab().page = view.page
            here = here._replace(
                page=view.page, problems=tuple(at_line(link, each) for each in view.problems)
            )
        except SegmentationError as error:
            here = here._replace(problems=(at_line(link, error),))
    st.session_state["place"] = here
