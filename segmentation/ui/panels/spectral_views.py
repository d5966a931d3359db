"""The first screen of Spectral cuts, and the figures that stand in its chapter."""

from functools import cache

import numpy as np
import streamlit as st

from segmentation.figures.diagrams.markup import box, columns, figure, rounded, switch, tag
from segmentation.figures.diagrams.row_major import row_major
from segmentation.figures.diagrams.segments import input_picture
from segmentation.methods.partitioning import partition
from segmentation.methods.spectral.settings import NormalizedCut
from segmentation.ui.chapters.trying import figure_anchor
from segmentation.ui.panels import six_nodes, spectral
from segmentation.ui.panels.downloads import downloads
from segmentation.ui.panels.spectral_settings import BASIC_SETTINGS, expert_settings, settings_row
from segmentation.ui.panels.working_size import state_working_size
from segmentation.ui.state.page_parameters.spectral import (
    MARKED_NODE,
    PICTURE_PARAMETERS,
    SIX_SIDES,
    SIX_WEIGHTS,
    SPECTRAL_METHOD,
    SPECTRAL_PICTURE,
    SPECTRAL_VIEW,
    VARIED_SIGMA,
)
from segmentation.ui.state.presenting import is_presenting
from segmentation.ui.state.session import document, tab
from segmentation.ui.state.spectral_results import shown_test
from segmentation.ui.widgets.diagram import diagram
from segmentation.workflows.experiments import EXPERIMENTS

VIEWS = {"nodes": "Six nodes", "segments": "Segments", "splits": "Splits", "sigmas": "Across σ"}
TESTS = {name: name.capitalize() for name in SPECTRAL_PICTURE.choices[1:]}
SIX_NODE_KEYS = {SIX_SIDES.key, *(each.key for each in SIX_WEIGHTS.values())}


def current_view() -> str:
    """The six nodes come first, unless the visitor has come with a picture or its settings."""
    if view := document().value(SPECTRAL_VIEW):
        return view
    link, start = tab().link, document().history.start
    if SIX_NODE_KEYS & link.keys():
        return "nodes"
    settings = SPECTRAL_PICTURE, *PICTURE_PARAMETERS["current"].values()
    has_settings = any(start.values[each.key] != each.default for each in settings)
    # Each sample is an experiment of its own, and choosing one must not lead back to the nodes.
    is_past_nodes = st.session_state.get("has-seen-segments") or not start.sample
    return "segments" if link or has_settings or is_past_nodes else "nodes"


def first_screen() -> None:
    view, name = current_view(), document().value(SPECTRAL_PICTURE)
    st.session_state["has-seen-segments"] = view != "nodes"
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(width="stretch"):
            switches = switch(SPECTRAL_VIEW.key, VIEWS, view, "Figure")
            switches += _method_switch() * (view != "nodes") + _sigma_switch() * (view == "sigmas")
            diagram("views", box("toolbar", switches))
        with st.container(horizontal=True, vertical_alignment="center", width="content"):
            _choose_picture(name, view)
    if view == "nodes":
        six_nodes.two_cuts()
    elif view == "sigmas":
        if name == "current":
            st.caption("This figure needs a small picture, so it shows test 2.")
        diagram("top-sigmas", spectral.across_sigma_markup(chosen_test()))
    else:
        _picture_view(name, view)


def _choose_picture(name: str, view: str) -> None:
    current, options = document(), SPECTRAL_PICTURE.choices
    st.markdown(SPECTRAL_PICTURE.label, width="content")
    chosen = st.selectbox(
        SPECTRAL_PICTURE.label,
        options,
        options.index(name),
        key=f"picture-{current.id}-{name}-{len(current.history.done)}",
        label_visibility="collapsed",
        width=160,
    )
    if chosen != name:  # The six nodes would show nothing of the new picture.
        shown = "segments" if view == "nodes" else view
        current.edit({SPECTRAL_PICTURE.key: chosen, SPECTRAL_VIEW.key: shown})
        st.rerun()


def _picture_view(name: str, view: str) -> None:
    settings_row(name, BASIC_SETTINGS, "top")
    if view == "segments":
        spectral.show_segments(name)
    else:
        spectral.show_splits(name, "top")
    expert_settings(name)
    if is_presenting():
        return
    if view == "splits":
        spectral.show_spectrum(name, "top")
        spectral.show_thresholds(name, "top")
    spectral.show_formula(name)
    if name == "current":
        state_working_size()
    with st.container(horizontal=True):
        for method in spectral.METHODS.values():
            with st.container(width=220):
                label = f"{method.title} labels"
                downloads(method, True, "labels.png", key=label, label=label)


def chosen_test() -> str:
    return shown_test(document().value)


def _method_switch() -> str:
    titles = {name: method.title for name, method in spectral.METHODS.items()}
    chosen, label = document().value(SPECTRAL_METHOD), SPECTRAL_METHOD.label
    return box("named", tag("span", label), switch(SPECTRAL_METHOD.key, titles, chosen, label))


def _sigma_switch() -> str:
    labels = {each: f"Vary σ {each}" for each in VARIED_SIGMA.choices}
    return switch(VARIED_SIGMA.key, labels, document().value(VARIED_SIGMA), "Vary")


def _test_switches(*more: str) -> str:
    tests = switch(SPECTRAL_PICTURE.key, TESTS, chosen_test(), "Test")
    return box("toolbar", tests, _method_switch(), *more)


def pixels_as_nodes() -> None:
    diagram("row-major", row_major(document().value(MARKED_NODE), MARKED_NODE.key))


def across_sigma() -> None:
    figure_anchor("sigmas")
    diagram("sigmas", _test_switches(_sigma_switch()) + spectral.across_sigma_markup(chosen_test()))


def spectrum() -> None:
    diagram("spectrum-switches", _test_switches())
    settings_row(chosen_test(), BASIC_SETTINGS, "spectrum")
    spectral.show_spectrum(chosen_test(), "chapter")


def splits() -> None:
    figure_anchor("splits")
    diagram("splits-switches", _test_switches())
    settings_row(chosen_test(), ("threshold", "split", "recursive"), "splits")
    spectral.show_splits(chosen_test(), "chapter")


def thresholds() -> None:
    spectral.show_thresholds(chosen_test(), "chapter")


def test_pictures() -> None:
    diagram("tests", _test_pictures())


@cache
def _test_pictures() -> str:
    panels = (
        figure(input_picture(experiment.picture()[0]), f"Test {number}")
        for number, experiment in EXPERIMENTS.items()
    )
    return columns(*panels, least=7, kind="thumbnails")


@cache
def checks() -> str:
    """Numbers with which a reader can check each step of their own program."""
    rows = [
        "| Test | $\\sigma_I$ | $d_0$ | $\\lambda_2, \\dots, \\lambda_k$ | Sizes |",
        "|---|---|---|---|---|",
    ]
    for number, experiment in EXPERIMENTS.items():
        result = partition(experiment.picture()[0], NormalizedCut(experiment.segments))
        cells = (
            str(number),
            rounded(result.sigma_intensity, 5),
            rounded(result.source.graph.degrees[0], 5),
            ",<br>".join(map(rounded, result.eigenvalues[1:])),
            ", ".join(map(str, np.bincount(result.node_labels))),
        )
        rows.append(f"| {' | '.join(cells)} |")
    return "\n".join(rows)


def photograph() -> None:
    figure_anchor("photograph")
    settings_row("current", ("segments", "combine"), "photograph")
    spectral.show_superpixels("current")
