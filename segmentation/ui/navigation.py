"""The pages, in the order of the lesson."""

import streamlit as st

from segmentation.locations import APP_FOLDER
from segmentation.methods.registry import method_of
from segmentation.settings import Settings

TITLES = {
    "start": "Start",
    "histograms": "Histograms",
    "colour_mixtures": "Colour mixtures",
    "graph_cut": "Graph cut",
    "inside_the_cut": "Inside the cut",
    "compare": "Compare",
    "sweeps": "Sweeps",
    "cut_out": "Cut out",
    "spectral_cuts": "Spectral cuts",
    "four_experiments": "The four experiments",
}


def page(name: str) -> st.Page:
    return st.Page(APP_FOLDER / "pages" / f"{name}.py", title=TITLES[name], default=name == "start")


def go_to_method(settings: Settings) -> None:
    st.switch_page(page(method_of(settings).page))
