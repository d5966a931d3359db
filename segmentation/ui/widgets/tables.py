"""Small tables, as Markdown: `st.table` would load pandas and Arrow for a handful of numbers."""

from collections.abc import Iterable, Sequence

import streamlit as st


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = (header, ["---"] * len(header), *rows)
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    st.markdown(markdown_table(header, rows))
