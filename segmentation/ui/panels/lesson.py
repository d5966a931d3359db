"""The parts of the Lesson page."""

import streamlit as st

from segmentation.lessons.lesson_files import Answer
from segmentation.locations import APP_FOLDER
from segmentation.ui.panels.header import present_button
from segmentation.ui.state.lesson import Place, go_to_step
from segmentation.ui.state.presenting import is_presenting
from segmentation.ui.state.session import document
from segmentation.ui.widgets.components import component
from segmentation.ui.widgets.text import plain

_steps = component("steps", "buttons.css")


def step_bar(here: Place) -> None:
    """Previous and Next, which a presenter's clicker also works, and a menu of all the steps."""
    with st.container(horizontal=True, vertical_alignment="center"):
        _steps(
            key="steps",
            data={"number": here.number, "titles": [step.title for step in here.lesson.steps]},
            on_chosen_change=lambda: go_to_step(st.session_state["steps"].get("chosen")),
        )
        if here.page:
            st.button(
                "Reset step",
                icon=":material/replay:",
                on_click=document().start_again,
                help="Put this step's experiment back as it was. You can undo this.",
            )
        present_button()


def step_text(here: Place) -> None:
    """The lecturer's Markdown. Streamlit shows any HTML in it as text."""
    with st.container(key="step-text"):
        if not is_presenting():
            st.caption(plain(here.lesson.title))
        st.title(here.step.title, anchor=False)
        for problem in here.problems:
            st.error(plain(problem))
        if here.number == 1 and here.lesson.introduction:
            st.markdown(here.lesson.introduction)
        for index, part in enumerate(here.step.parts):
            if isinstance(part, Answer):
                # Each step's answer has its own key, so that it starts hidden.
                st.expander(part.label, key=f"answer-{here.number}-{index}").markdown(part.text)
            else:
                st.markdown(part)


def first_screen_of(page: str) -> None:
    """Run a page's own script, which stops after its first screen when it is in a lesson."""
    path = APP_FOLDER / "pages" / f"{page}.py"
    exec(compile(path.read_bytes(), path, "exec"), {"__name__": "__main__", "__file__": str(path)})
