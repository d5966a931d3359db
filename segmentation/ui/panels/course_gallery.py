"""The pictures of the course that the server was started with."""

import streamlit as st

from segmentation.errors import SegmentationError
from segmentation.ui.panels.gallery import gallery, thumbnail
from segmentation.ui.state.cache import shared
from segmentation.ui.state.course import served_course
from segmentation.ui.state.presenting import is_in_lesson, is_presenting
from segmentation.ui.widgets.progress_bar import showing_progress
from segmentation.ui.widgets.text import plain

AT_ONCE = 6  # A picture is decoded only when its row is looked at.


def course_gallery() -> None:
    course = served_course()
    if is_in_lesson() or is_presenting() or not (course.pictures or course.problems):
        return
    names = list(course.pictures)
    rows = [names[start : start + AT_ONCE] for start in range(0, len(names), AT_ONCE)] or [[]]
    with st.container(gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown("**This course's pictures**", width="stretch")
            row = st.pagination(len(rows), key="course-row") - 1 if len(rows) > 1 else 0
        with showing_progress():
            shown = [name for name in rows[row] if _opens(name)]
        if shown:
            gallery(shown, columns=AT_ONCE, key="course-gallery")
        if problems := list(course.problems):
            notes = st.expander(f"Notes on the course's files ({len(problems)})")
            notes.markdown("\n".join(f"- {plain(problem)}" for problem in problems))


@shared
def _opens(name: str) -> bool:
    try:
        thumbnail(name)
    except SegmentationError:  # The course has noted why.
        return False
    return True
