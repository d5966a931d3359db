"""Compare: methods or settings side by side, from the same scribbles."""

import streamlit as st

from segmentation.errors import SegmentationError
from segmentation.imaging.metrics import fragments, iou
from segmentation.methods.graph_cut.settings import GraphCut
from segmentation.scribbles import scribbled_classes
from segmentation.ui.chapters.kit import chapter, end_first_screen, previous_and_next
from segmentation.ui.chapters.parts import compare as parts
from segmentation.ui.chapters.parts import compare_views as views
from segmentation.ui.chapters.parts.common import with_result
from segmentation.ui.chapters.parts.compare_networks import against_the_network
from segmentation.ui.chapters.tries import compare as tries
from segmentation.ui.panels.header import header
from segmentation.ui.panels.result_canvas import canvas_and_panel
from segmentation.ui.panels.why import why_in_brief, why_these_weights
from segmentation.ui.state.page_parameters.compare import (
    COMPARE_ALL,
    COMPARE_LOOK,
    COMPARE_TIMES,
    COMPARE_VIEW,
    LOOKS,
    NETWORK,
    PAIR,
    WIPE,
)
from segmentation.ui.state.session import document
from segmentation.ui.widgets.controls import control
from segmentation.ui.widgets.display import show_code
from segmentation.ui.widgets.text import plain
from segmentation.workflows.comparison import compare, energy_under

header(
    "Compare",
    "Every mask on this page comes from the same scribbles, which you can change further down.",
)

with st.container(key="unlabelled", horizontal=True, horizontal_alignment="distribute"):
    view = control(COMPARE_VIEW)
    # A cut-out shows only one class.
    control(COMPARE_LOOK, list(LOOKS)[len(document().experiment.classes) > 2 :])
try:
    scribbled_classes(document().scene.scribbles)
except SegmentationError as error:
    st.info(f"There is nothing to compare yet. {plain(error)}", icon=":material/brush:")
{WIPE: views.wipe, PAIR: views.pair, NETWORK: against_the_network}.get(view, views.three_methods)()
end_first_screen()

st.header("Your scribbles, and the numbers", anchor=False)
live, panel = canvas_and_panel(GraphCut)
with panel:
    control(COMPARE_ALL)
    control(COMPARE_TIMES)
    if entries := parts.entries_of(live) if live else []:
        st.markdown(parts.table(entries))
    why_in_brief(live)
why_these_weights(live)

chapter(
    "compare",
    cat=tries.CAT,
    disagreement=with_result(live, lambda live: parts.disagreement(live, entries)),
    neighbours=tries.NEIGHBOURS,
    small_lambda=tries.SMALL_LAMBDA,
    truth=lambda: parts.against_the_truth(entries),
)
with st.container(key="narrow-end"):
    show_code(compare, energy_under, fragments, iou)
previous_and_next()
