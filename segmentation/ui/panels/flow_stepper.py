"""A small graph to edit or take from the picture, with its flow to step through."""

import numpy as np
import streamlit as st

from segmentation.errors import SegmentationError
from segmentation.figures.diagrams import segments
from segmentation.figures.diagrams.flows import flow_frames
from segmentation.figures.diagrams.markup import box, button, tag
from segmentation.figures.diagrams.stepping import Frames
from segmentation.imaging.resizing import resize_labels
from segmentation.methods.results import CutSegmentation
from segmentation.settings import Parameter
from segmentation.ui.panels.small_cuts import edits_of
from segmentation.ui.state import small_graphs as graphs
from segmentation.ui.state.cache import shared
from segmentation.ui.state.moments import Moment
from segmentation.ui.state.page_parameters.common import PICKED
from segmentation.ui.state.page_parameters.inside import (
    EDITED_GRAPHS,
    FLOW_FLIPS,
    FLOW_STEP,
    GRAPH_ORIGIN,
    GRAPH_SIDE,
)
from segmentation.ui.state.session import document
from segmentation.ui.widgets.diagram import diagram, diagram_data, reset_button, values_at
from segmentation.ui.widgets.progress_bar import showing_progress
from segmentation.ui.widgets.text import plain
from segmentation.workflows.small_graphs import graph_of

FLIP = {"cycle": FLOW_FLIPS.key, "of": 2}
AFRESH = {FLOW_FLIPS.key: FLOW_FLIPS.default, FLOW_STEP.key: 0}  # For another graph.


def graph_switches() -> str:
    def switch(parameter: Parameter, label: str) -> str:
        chosen = document().value(parameter)
        buttons = (
            button(
                label.format(each), {"set": {parameter.key: each}, "also": AFRESH}, each == chosen
            )
            for each in parameter.choices
        )
        return box("switch", *buttons, role="group", aria_label=parameter.label)

    return switch(GRAPH_ORIGIN, "{}") + switch(GRAPH_SIDE, "{0} × {0}")


def flow(key: str) -> None:
    moment = Moment(document())
    side, flips = moment.value(GRAPH_SIDE), moment.value(FLOW_FLIPS)
    values = values_at(moment, FLOW_FLIPS, FLOW_STEP)
    if moment.value(GRAPH_ORIGIN) == GRAPH_ORIGIN.default:
        numbers = values[EDITED_GRAPHS[side].key] = graphs.practice_numbers(moment)
        frames = _practice_frames(numbers, side, flips)
    else:
        try:
            with showing_progress():
                frames = _patch_frames(*graphs.patch_source(moment), side, flips)
        except SegmentationError as error:
            st.info(f"A patch needs the picture's own graph cut. {plain(error)}")
            return
    diagram(f"{key}-flow", diagram_data(frames, values, FLOW_STEP.key))


@shared
def _practice_frames(numbers: tuple[float, ...], side: int, flips: tuple[float, ...]) -> Frames:
    graph, edited = graph_of(numbers, (side, side)), EDITED_GRAPHS[side]
    edits = edits_of(edited, graph.shape, FLOW_FLIPS)
    reset = reset_button(edited, FLOW_FLIPS, FLOW_STEP)
    return flow_frames(graph, graphs.flipped(graph, flips), edits, FLIP, reset)


@shared
def _patch_frames(
    result: CutSegmentation, pixel: tuple[int, int], side: int, flips: tuple[float, ...]
) -> Frames:
    graph, picture = graphs.patch_graph(result, pixel, side), result.scene.picture
    small = np.atleast_3d(segments.for_screen(picture.image, 320))
    shade = np.where(resize_labels(result.working_mask, small.shape[:2]), 1, 0.4)
    shown = segments.input_picture(np.broadcast_to(small * shade[..., None], (*shade.shape, 3)))
    picker = segments.picker(shown, picture.shape, pixel, {"pick": PICKED.key, "also": AFRESH})
    words = f"The patch around row {pixel[0]}, column {pixel[1]}. Click the picture for another."
    return flow_frames(graph, graphs.flipped(graph, flips), {}, FLIP, picker + tag("p", words))
