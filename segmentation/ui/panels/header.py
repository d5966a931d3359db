"""The top of a page: its title, the choice of picture, the visitor's work, and any question."""

import streamlit as st

from segmentation.methods.graph_cut.settings import GraphCut
from segmentation.settings import Settings
from segmentation.ui.chapters.try_it import TOP
from segmentation.ui.chapters.trying import figure_anchor
from segmentation.ui.navigation import go_to_method
from segmentation.ui.panels.picture_menu import picture_menu
from segmentation.ui.panels.share import share
from segmentation.ui.panels.your_work import your_work
from segmentation.ui.state.page_parameters.common import ANSWERED
from segmentation.ui.state.presenting import is_in_lesson, is_presenting, set_presenting
from segmentation.ui.state.session import document
from segmentation.workflows.failures import FAILURES


def header(
    title: str,
    introduction: str,
    method: type[Settings] = GraphCut,
    has_picture: bool = True,
    asks: bool = True,
) -> None:
    """A project saved on this page runs `method`.

    With `asks`, a prepared failure's question takes the place of the introduction.
    """
    if is_in_lesson():
        return
    with st.container(gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", key="title-bar"):
            st.title(title, anchor=False)
            if has_picture:
                picture_menu()
            if not is_presenting():
                your_work()
                share(method)
            present_button()
        if figure_anchor(TOP):
            return
        if has_picture and asks and document().experiment.sample in FAILURES:
            _question()
        elif not is_presenting():
            st.markdown(introduction)


def plain_header(title: str) -> None:
    """For a page with nothing to present. A presentation that turns to it still needs a way out."""
    if is_in_lesson():
        return
    with st.container(horizontal=True, vertical_alignment="center", key="title-bar"):
        st.title(title, anchor=False)
        if is_presenting():
            present_button()


def present_button() -> None:
    label, icon = ("Stop presenting", "close") if is_presenting() else ("Present", "present_to_all")
    st.button(
        label,
        icon=f":material/{icon}:",
        key="present-button",
        on_click=set_presenting,
        args=(not is_presenting(),),
    )


def _question() -> None:
    current = document()
    failure = FAILURES[str(current.experiment.sample)]
    is_answered = current.value(ANSWERED)
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        text = (
            f"**Answer.** {failure.answer}"
            if is_answered
            else f"**Where it fails.** {failure.question}"
        )
        st.markdown(text, width="stretch")
        if st.button("Ask again" if is_answered else "Show the answer"):
            settings = failure.fails if is_answered else failure.cured
            current.edit(settings.values_by_key() | {ANSWERED.key: not is_answered})
            go_to_method(settings)
