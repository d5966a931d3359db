"""Spectral cuts: segments without scribbles, from the eigenvectors of an affinity matrix."""

import streamlit as st

from segmentation.figures.spectra import affinity_map
from segmentation.methods.partition_views import pixel_affinity
from segmentation.methods.spectral.settings import AffinityCut, NormalizedCut
from segmentation.methods.spectral.steps import spectral_cut
from segmentation.spectral.affinities import Affinity
from segmentation.spectral.eigenvectors import affinity_spectrum, normalized_spectrum
from segmentation.spectral.graph import ncut
from segmentation.spectral.thresholds import two_means
from segmentation.ui.panels.header import header
from segmentation.ui.panels.spectral import chosen_scene, explain, partitions, show_segments
from segmentation.ui.panels.working_size import state_working_size
from segmentation.ui.state.page_parameters.spectral import NOISE, NOISE_KIND, SPECTRAL_PICTURE
from segmentation.ui.state.session import document
from segmentation.ui.state.spectral_results import spectral_parameters
from segmentation.ui.widgets.canvas import canvas
from segmentation.ui.widgets.controls import control, controls, value_of
from segmentation.ui.widgets.display import show_code, show_map

FORMULAS = {
    AffinityCut: r"W v = \lambda v \quad \text{for the largest } \lambda \vphantom{\tfrac{A}{A}}",
    NormalizedCut: r"(D - W)\, y = \lambda D y \quad \text{relaxes} \quad \text{Ncut} = "
    r"\textstyle\sum_k \frac{\text{cut}(A_k,\, \text{rest})}{\text{assoc}(A_k,\, V)}",
}

header(
    "Spectral cuts",
    "No scribbles this time. Every two pixels have an affinity $W = e^{-\\lVert \\Delta "
    "\\text{position} \\rVert^2 / 2\\sigma_d^2} \\cdot e^{-\\Delta I^2 / 2\\sigma_i^2}$. "
    "Eigenvectors are nearly constant on groups that hold together, so thresholds on them "
    "give segments.",
    NormalizedCut,
    has_picture=value_of(SPECTRAL_PICTURE) == "current",
    asks=False,
)
is_noisy = value_of(SPECTRAL_PICTURE) in ("test 2", "test 4")
own = spectral_parameters(document().experiment)
sigmas = own["sigma_distance"], own["sigma_intensity"]
controls(SPECTRAL_PICTURE, own["segments"], *sigmas, *(NOISE, NOISE_KIND) * is_noisy)
picture, affinity, *outcomes = st.columns(4)
controls(*(own[name] for name in ("features", "combine", "threshold", "split", "graph")))
control(own["recursive"])

scene, truth = chosen_scene()
with picture:
    canvas(scene, tools=("pick",))
    regions = "" if truth is None else f"It has {truth.max() + 1} true regions. "
    st.caption(f"{regions}Click a pixel to see its affinities.", text_alignment="center")
    if truth is None:
        state_working_size()
results = partitions(scene.picture, *FORMULAS)
for column, result in zip(outcomes, results, strict=True):
    with column:
        show_segments(scene, result, truth)
        for note in result.notes:
            st.caption(note)
with affinity:
    height, width = scene.picture.shape
    y, x = document().picked_pixel((height, width)) or (height // 2, width // 2)
    show_map(affinity_map(f"W to row {y}, column {x}", pixel_affinity(results[1], y, x)))

for column, result, formula in zip(
    st.columns(2, gap="large"), results, FORMULAS.values(), strict=True
):
    with column:
        st.header(result.settings.title, anchor=False)
        st.latex(formula)
        explain(scene, result, truth)

show_code(Affinity, spectral_cut, affinity_spectrum, normalized_spectrum, two_means, ncut)
