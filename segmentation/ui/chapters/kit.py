"""The parts of a chapter. Its text is Markdown in `pages/text/`, with two additions.

A line `@name` is a place for a figure, a "Try it" or a computed paragraph. A line `??? Question`
begins a hidden answer, and a line `???` ends it.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache

import streamlit as st

from segmentation.locations import APP_FOLDER
from segmentation.ui.chapters.try_it import TryIt
from segmentation.ui.chapters.trying import card, figure_anchor
from segmentation.ui.navigation import neighbours_of, numbered_title, page
from segmentation.ui.state.presenting import is_in_lesson, is_presenting
from segmentation.ui.state.session import tab

__all__ = [
    "chapter",
    "end_first_screen",
    "figure_anchor",
    "previous_and_next",
    "prose",
    "symbol_key",
]

TEXT_FOLDER = APP_FOLDER / "pages" / "text"
Part = TryIt | Callable[[], object] | str | None


def end_first_screen() -> None:
    """A presentation and a lesson's step show nothing beyond this call."""
    if is_in_lesson():
        st.stop()
    if is_presenting():
        previous_and_next()
        st.stop()


def chapter(name: str, /, **parts: Part) -> None:
    """Show `pages/text/<name>.md`, with each of the `parts` in its place."""
    text, *rest = _pieces(name)
    with st.container(key=f"chapter-{name}"):
        for place, following in zip(rest[::2], rest[1::2], strict=True):
            part = parts[place]
            if part is None or isinstance(part, str):
                text += (part or "") + following
                continue
            prose(text)
            text = following
            if isinstance(part, TryIt):
                card(part)
            else:
                with st.container():  # So that a part that grows does not renumber the rest.
                    part()
        prose(text)


def prose(markdown: str) -> None:
    """Text at a comfortable width. It may hold HTML, so pass users' text through `plain`."""
    if markdown.strip():
        st.markdown(f'<div class="prose">\n\n{markdown}\n\n</div>', unsafe_allow_html=True)


def symbol_key(meanings: Mapping[str, str]) -> str:
    rows = (f"| {symbol} | {meaning} |" for symbol, meaning in meanings.items())
    return "\n".join(["| Symbol | Meaning |", "|---|---|", *rows])


def previous_and_next() -> None:
    before, after = neighbours_of(tab().page)
    with st.container(key="turn", horizontal=True, horizontal_alignment="distribute"):
        for key, name, arrow in ("previous", before, "back"), ("next", after, "forward"):
            with st.container(key=key, width="content"):
                if name:
                    st.page_link(
                        page(name),
                        label=f"{key.capitalize()}: {numbered_title(name)}",
                        icon=f":material/arrow_{arrow}:",
                        icon_position="left" if key == "previous" else "right",
                    )
                else:
                    st.space()


@cache
def _pieces(name: str) -> list[str]:
    """Text and the names of places, in turn."""
    text = (TEXT_FOLDER / f"{name}.md").read_text("utf-8")
    text = re.sub(
        r"^\?\?\? (.+)$",
        r"<details><summary>\n\n**Question.** \1\n\n</summary>\n",
        text,
        flags=re.M,
    )
    text = re.sub(r"^\?\?\?$", "\n</details>\n", text, flags=re.M)
    return re.split(r"^@(\w+)$", text, flags=re.M)
