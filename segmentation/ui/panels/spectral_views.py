"""The first screen of Spectral cuts."""

import streamlit as st

from segmentation.figures.diagrams.markup import box, switch
from segmentation.ui.panels import six_nodes, spectral
from segmentation.ui.panels.downloads import downloads
from segmentation.ui.panels.spectral_settings import (
    BASIC_SETTINGS,
    expert_settings,
    method_switch,
    settings_row,
    sigma_switch,
)
from segmentation.ui.panels.working_size import state_working_size
from segmentation.ui.state.page_parameters.spectral import (
    PICTURE_PARAMETERS,
    SIX_SIDES,
    SIX_WEIGHTS,
    SPECTRAL_PICTURE,
    SPECTRAL_VIEW,
)
from segmentation.ui.state.presenting import is_in_lesson, is_presenting
from segmentation.ui.state.session import document, tab
from segmentation.ui.state.spectral_results import shown_test
from segmentation.ui.widgets.controls import value_of
from segmentation.ui.widgets.diagram import diagram

VIEWS = {"nodes": "Six nodes", "segments": "Segments", "splits": "Splits", "sigmas": "Across σ"}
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
    switches = switch(SPECTRAL_VIEW.key, VIEWS, view, "Figure")
    switches += method_switch(value_of) * (view != "nodes")
    switches += sigma_switch(value_of) * (view == "sigmas")
    if is_in_lesson():  # A step has its own picture.
        diagram("views", box("toolbar", switches))
    else:
        left, right = st.columns([4, 1])
        with left:
            diagram("views", box("toolbar", switches))
        with right.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(SPECTRAL_PICTURE.label, width="content")
            _choose_picture(name, view)
    if view == "nodes":
        six_nodes.two_cuts()
    elif view == "sigmas":
        if name == "current":
            st.caption("This figure needs a small picture, so it shows test 2.")
        diagram("top-sigmas", spectral.across_sigma_markup(shown_test(value_of)))
    else:
        _picture_view(name, view)


def _choose_picture(name: str, view: str) -> None:
    current, options = document(), SPECTRAL_PICTURE.choices
    chosen = st.selectbox(
        SPECTRAL_PICTURE.label,
        options,
        options.index(name),
        key=f"picture-{current.id}-{name}-{len(current.history.done)}",
        label_visibility="collapsed",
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
        spectral.show_splits(name)
    expert_settings(name)
    if is_presenting():
        return
    if view == "splits":
        spectral.show_spectrum(name)
        spectral.show_thresholds(name, "top")
    spectral.show_formula(name)
    if name == "current":
        state_working_size()
    with st.container(horizontal=True):
        for method in spectral.METHODS.values():
            with st.container(width=220):
                label = f"{method.title} labels"
                downloads(method, True, "labels.png", key=label, label=label)
