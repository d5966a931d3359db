"""The top of a page: its title, the choice of picture, the link to share, and any question."""

import streamlit as st

from segmentation.ui.navigation import go_to_method
from segmentation.ui.state.links import link_query
from segmentation.ui.state.opening import SAMPLE_TITLES, sample_document
from segmentation.ui.state.session import document, workspace
from segmentation.ui.widgets.text import plain
from segmentation.workflows.failures import FAILURES


def header(title: str, introduction: str, has_picture: bool = True, asks: bool = True) -> None:
    """With `asks`, a prepared failure's question takes the place of the introduction."""
    with st.container(gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.title(title, anchor=False)
            if has_picture:
                _picture_menu()
            _share()
        if has_picture and asks and document().sample in FAILURES:
            _question()
        else:
            st.markdown(introduction)
        for problem in st.session_state.get("link_problems", ()):
            st.warning(plain(problem))
        st.session_state["link_problems"] = ()


def open_sample(name: str) -> None:
    """A prepared failure opens on the page of the method that fails."""
    workspace().show_new(sample_document(name))
    if name in FAILURES:
        go_to_method(FAILURES[name].fails)
    st.rerun()


def _picture_menu() -> None:
    documents = {each.id: each for each in workspace().documents}
    names = {
        key: f"{each.name} (edited)" if each.sample and key != document().id else each.name
        for key, each in documents.items()
    }
    for name, title in SAMPLE_TITLES.items():
        if name != document().sample:
            names[name] = f"Where it fails: {title}" if name in FAILURES else title
    # Streamlit tells options apart by their labels, so two uploads of one name need numbers.
    for number, key in enumerate(list(names), start=1):
        if list(names.values())[: number - 1].count(names[key]):
            names[key] += f" ({number})"
    chosen = st.selectbox(
        "Current picture",
        list(names),
        format_func=names.__getitem__,
        key=f"picture-{document().id}",
        label_visibility="collapsed",
        width=250,
    )
    if chosen not in documents:
        open_sample(chosen)
    elif chosen != document().id:
        workspace().show(documents[chosen])
        st.rerun()


def _share() -> None:
    fold = st.popover("Share", icon=":material/link:", key="share", on_change="rerun")
    if fold.open:
        fold.code(f"{st.context.url}?{link_query(document())}", language=None, wrap_lines=True)
        fold.caption(
            "The link opens this page with this sample and these settings. "
            "Your own pictures and strokes are never in it: save a project to share those."
        )


def _question() -> None:
    current = document()
    failure = FAILURES[str(current.sample)]
    is_answered = current.is_answered
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        text = (
            f"**Answer.** {failure.answer}"
            if is_answered
            else f"**Where it fails.** {failure.question}"
        )
        st.markdown(text, width="stretch")
        if st.button("Ask again" if is_answered else "Show the answer"):
            settings = failure.fails if is_answered else failure.cured
            current.is_answered = not is_answered
            current.adopt(settings)
            go_to_method(settings)
