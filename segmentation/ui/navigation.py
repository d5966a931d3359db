"""The pages: chapters in the order in which they are read, and tools."""

import streamlit as st

from segmentation.locations import APP_FOLDER
from segmentation.methods.registry import method_of
from segmentation.settings import Settings

CHAPTERS = {
    "start": "Start",
    "histograms": "Histograms",
    "colour_mixtures": "Colour mixtures",
    "graph_cut": "Graph cut",
    "inside_the_cut": "Inside the cut",
    "many_classes": "More than two classes",
    "spectral_cuts": "Spectral cuts",
    "four_experiments": "The four experiments",
}
TOOLS = {
    "compare": "Compare",
    "sweeps": "Sweeps",
    "cut_out": "Cut out",
    "homework": "Homework",
    "lesson": "Lesson",
    "build_a_lesson": "Build a lesson",
    "glossary": "Glossary",
}
TITLES = CHAPTERS | TOOLS


def numbered_title(name: str) -> str:
    number = list(CHAPTERS).index(name) if name in CHAPTERS else 0
    return f"{number} · {TITLES[name]}" if number else TITLES[name]


def page(name: str) -> st.Page:
    path = APP_FOLDER / "pages" / f"{name}.py"
    return st.Page(path, title=numbered_title(name), default=name == "start")


def menu() -> dict[str, list[st.Page]]:
    return {"": [page(name) for name in CHAPTERS], "Tools": [page(name) for name in TOOLS]}


def neighbours_of(name: str) -> tuple[str | None, str | None]:
    """The pages before and after one. The tools follow the last chapter."""
    order = [None, *TITLES, None]
    return order[order.index(name) - 1], order[order.index(name) + 1]


def go_to_method(settings: Settings) -> None:
    st.switch_page(page(method_of(settings).page))
