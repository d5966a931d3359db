"""The six-node graph's figures, with the weights that the visitor has set."""

from collections.abc import Callable

import streamlit as st

from segmentation.figures.diagrams import six_nodes as figures
from segmentation.figures.diagrams.markup import box, tag
from segmentation.lessons.six_nodes import BRIDGES, SixNodes
from segmentation.ui.chapters.trying import figure_anchor
from segmentation.ui.state.moments import Moment
from segmentation.ui.state.page_parameters.spectral import SIX_SIDES, SIX_WEIGHTS
from segmentation.ui.widgets.controls import control
from segmentation.ui.widgets.diagram import (
    Data,
    diagram_data,
    editing,
    live_diagram,
    remembered,
    reset_button,
    values_at,
)

EDITS = {edge: editing(weight, weight.label) for edge, weight in SIX_WEIGHTS.items()}
MOVE = {"cycle": SIX_SIDES.key, "of": 2}
HINTS = {
    figures.two_cuts: "Thick edges are strong links, and a cut removes the dashed ones. Ncut "
    "divides the cut by each group's total weight, so a tiny group is expensive. Move the weights, "
    "and watch where each method cuts.",
    figures.matrices: "Click a weight to change it, here and in every figure of these six nodes.",
}


def two_cuts() -> None:
    graphs, sliders = st.container(key="six-nodes").columns([7, 3], gap="medium")
    with graphs:
        live_diagram("six-cuts", _figure, figures.two_cuts)
    weights = list(SIX_WEIGHTS.values())
    halves = weights[::2], weights[1::2]
    for column, half in zip(sliders.columns(2, wrap=False), halves, strict=True):
        with column:
            for weight in half:
                control(weight)


def matrices() -> None:
    live_diagram("six-matrices", _figure, figures.matrices)


def own_cut() -> None:
    figure_anchor("own-cut")
    live_diagram("six-own-cut", _figure, figures.own_cut)


def eigenvector() -> None:
    figure_anchor("eigenvector")
    live_diagram("six-eigenvector", _figure, figures.eigenvector)
    control(SIX_WEIGHTS[BRIDGES[0]], key="bridge")


@remembered(*SIX_WEIGHTS.values(), SIX_SIDES)
def _figure(moment: Moment, draw: Callable[..., str]) -> Data:
    weights = values_at(moment, *SIX_WEIGHTS.values())
    more = (moment.value(SIX_SIDES), MOVE) if draw is figures.own_cut else ()
    markup = draw(SixNodes(list(weights.values())), EDITS, *more)
    if draw in HINTS:
        markup += box("toolbar", reset_button(*SIX_WEIGHTS.values()), tag("p", HINTS[draw]))
    return diagram_data(markup, weights | values_at(moment, SIX_SIDES))
