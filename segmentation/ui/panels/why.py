"""Why this pixel? Its value, its costs, and its edges to its neighbours."""

import streamlit as st

from segmentation.figures.mixture_plots import swatch
from segmentation.figures.patch import labelled_patch
from segmentation.imaging.images import to_grey
from segmentation.models.histogram import IntensityDensity
from segmentation.ui.chapters.kit import prose
from segmentation.ui.panels.result_canvas import Live
from segmentation.ui.panels.why_numbers import cost_table, intensity_line, weight_table
from segmentation.ui.state.page_parameters.common import PICKED
from segmentation.ui.state.session import document
from segmentation.ui.widgets.display import show_svg
from segmentation.ui.widgets.text import plain


def why_this_pixel(live: Live) -> None:
    why_in_brief(live)
    why_these_weights(live)


def why_in_brief(live: Live | None) -> bool:
    """A card that fits beside the canvas. Says whether there was a pixel to explain."""
    if live is None or (why := live.explanation) is None:
        return False
    models = live.result.models
    if models and isinstance(models[0], IntensityDensity):
        grey = to_grey(live.scene.image[why.y : why.y + 1, why.x : why.x + 1])
        value = f"{swatch(grey[0])} {intensity_line(grey.item(), len(models[0].pdf))}"
    else:
        channels = ", ".join(f"{value:.3f}" for value in why.colour)
        kind, channels = ("colour", f"({channels})") if "," in channels else ("intensity", channels)
        value = f"{swatch(why.colour)} Its {kind} is $x_t = {channels}$."
    with st.container(key="why", border=True, horizontal=True, gap="small"):
        with st.container(key="why-patch", gap="xsmall"):
            show_svg(labelled_patch(live.result, why.y, why.x), "The pixels around it")
            st.button(
                "Close", on_click=document().edit, args=({PICKED.key: None},), width="stretch"
            )
        st.markdown(
            f"**Row {why.y}, column {why.x}**  \n{value}\n\n{cost_table(why, _names())}",
            unsafe_allow_html=True,
            width="stretch",
        )
    return True


def why_these_weights(live: Live | None) -> None:
    if live and live.explanation and live.explanation.neighbours:
        with st.container(key="chapter-weights"):
            prose(
                "## Why this pixel? Its edges\n\nAn *edge* joins two neighbouring pixels. For each "
                "label, *Edges* above is the sum of "
                "$r(t, s)$ over the neighbours $s$ that have another label. In the magnified "
                "picture, the dots are the labels, and the yellow edges are cut."
            )
            st.markdown(weight_table(live.explanation, _names()))


def _names() -> list[str]:
    return [plain(name) for name in document().experiment.classes]
