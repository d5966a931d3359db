"""Cut out: the methods for real use, and why they do better."""

import streamlit as st

from segmentation.figures.curves import energy_figure
from segmentation.figures.maps import signed_map
from segmentation.figures.overlays import on_chequerboard
from segmentation.methods.grabcut.settings import ITERATIONS
from segmentation.methods.grabcut.steps import GrabCutSegmentation, grabcut
from segmentation.methods.graph_cut.settings import LAMBDA2
from segmentation.methods.guided_cut.networks.files import NETWORKS
from segmentation.methods.guided_cut.settings import BIAS, FEATURES, SMOOTHNESS, GuidedCut
from segmentation.methods.guided_cut.steps import GuidedSegmentation, guided_cut
from segmentation.methods.registry import SCRIBBLE_METHODS
from segmentation.ui.panels.downloads import downloads
from segmentation.ui.panels.header import header
from segmentation.ui.panels.model_download import offer_download
from segmentation.ui.panels.result_canvas import canvas_and_panel
from segmentation.ui.panels.uploads import upload_picture
from segmentation.ui.panels.why import why_this_pixel
from segmentation.ui.state.page_parameters.cut_out import CUTOUT_METHOD
from segmentation.ui.widgets.controls import control, controls, value_of
from segmentation.ui.widgets.display import show_chart, show_code, show_map, show_picture

method = SCRIBBLE_METHODS[value_of(CUTOUT_METHOD)]
header(
    "Cut out",
    "Draw a stroke on the object and **background strokes all round it**, which works best, or "
    "drag a box round it. Correct any mistake with another stroke.",
    method,
)

live, panel = canvas_and_panel(method, tools=("foreground", "background", "eraser", "box", "pick"))
with panel:
    upload_picture()
    if method is GuidedCut:
        controls(CUTOUT_METHOD, FEATURES)
        if network := NETWORKS.get(value_of(FEATURES)):
            offer_download(network)
        controls(SMOOTHNESS, BIAS)
    else:
        control(CUTOUT_METHOD)
        controls(ITERATIONS, LAMBDA2)
    if live:
        show_picture(on_chequerboard(live.scene.image, live.result.mask), "The cut-out", height=200)
    downloads(method, bool(live), "cut-out.png", "mask.png", "scribbles.png", "project.zip")

if live:
    why_this_pixel(live)
    reasons = st.expander("Why this cut-out?", key="reasons", on_change="rerun")
    result = live.result
    if reasons.open and isinstance(result, GuidedSegmentation):
        reasons.markdown(
            "Colour alone forgets *where* the strokes are. Each cue below remembers it in its own "
            "way: red favours the object and blue the background. Their weighted sum, with the "
            "colour evidence, takes the place of $q_2 - q_1$."
        )
        varying = [cue for cue in result.cues if cue.map.min() < cue.map.max()]
        for column, cue in zip(reasons.columns(max(3, len(varying))), varying, strict=False):
            with column:
                show_map(signed_map(f"{cue.name} × {cue.weight:g}", cue.weight * cue.map))
                st.markdown(cue.explanation)
        for cue in result.cues:
            if cue.map.min() == cue.map.max():
                reasons.markdown(
                    f"**{cue.name}** adds ${cue.weight * cue.map.max():.2f}$. {cue.explanation}"
                )
    if reasons.open and isinstance(result, GrabCutSegmentation):
        reasons.markdown(
            "GrabCut fits the two mixtures to the present mask, cuts, and repeats. "
            "Both steps aim at the same energy."
        )
        curve, masks = reasons.columns([2, 3])
        with curve:
            energies = [iteration.energy for iteration in result.iterations]
            show_chart("The energy after each iteration", energy_figure, energies)
        columns = masks.columns(3)
        for index, iteration in enumerate(result.iterations):
            with columns[index % 3]:
                show_picture(iteration.mask, f"Iteration {index + 1}")

show_code(guided_cut if method is GuidedCut else grabcut)
