"""The parts of the Homework page."""

from string import Template

import streamlit as st

from segmentation.figures.style import drawing_charts
from segmentation.homework.answer_files import decode_answers
from segmentation.homework.diagnosis import diagnose
from segmentation.homework.exercises import EXERCISES
from segmentation.homework.report import Example, Result
from segmentation.homework.starter import TASKS
from segmentation.homework.starter.notebook import WORDS
from segmentation.limits import MAX_ANSWERS_FILE_BYTES
from segmentation.ui.panels.uploads import uploader
from segmentation.ui.state.cache import shared
from segmentation.ui.widgets.text import plain

BADGES = {
    "right": ":blue-badge[:material/check: Right]",
    "wrong": ":orange-badge[:material/close: Wrong]",
    "not done": ":gray-badge[Not done yet]",
}


def upload_answers() -> None:
    def mark(name: str, content: bytes) -> None:
        st.session_state.pop("feedback", None)  # It must not pass for a bad file's.
        st.session_state["feedback"] = name, diagnose(decode_answers(content))

    uploader("Upload your answers file", mark, megabytes=MAX_ANSWERS_FILE_BYTES // 2**20)


def feedback() -> None:
    if "feedback" not in st.session_state:
        return
    file_name, report = st.session_state["feedback"]
    st.header(report.summary, anchor=False)
    note = " Pixels and clusters are numbered from 0 here, so each is 1 less than in MATLAB."
    st.caption(f"From {plain(file_name)}.{note * file_name.lower().endswith('.mat')}")
    for name, result in report.items():
        with st.container(border=result.verdict == "wrong", gap="xsmall"):
            _result(name, result)


def _result(name: str, result: Result) -> None:
    finding = result.finding if result.attempted and result.finding != "Correct." else ""
    st.markdown(f"{BADGES[result.verdict]} **{plain(name)}** &ensp;{plain(finding)}")
    if result.example:
        if picture := _picture(result.example):
            st.image(picture, width=520)
        numbers = st.expander("The numbers", expanded=not result.is_explained)
        numbers.code(str(result.example), language=None)


@shared
def _picture(example: Example) -> bytes | None:
    with drawing_charts:
        return example.picture()


def tasks() -> None:
    st.header("The ten functions", anchor=False)
    st.markdown("These are the tasks for Python. The MATLAB files count from 1, and say so.")
    for number, (name, exercise) in enumerate(EXERCISES.items(), 1):
        task = Template(TASKS[name]["task"]).substitute(WORDS)
        st.expander(f"{number}. {TASKS[name]['title']}").markdown(
            f"`{name}({', '.join(exercise.arguments)})`\n\n{task}"
        )
