"""Colour mixtures: label each pixel by its colour alone."""

import streamlit as st

from segmentation.figures.cube import cube_figure
from segmentation.figures.kmeans import kmeans_figure
from segmentation.figures.maps import evidence_map
from segmentation.figures.mixtures import mixture_figure
from segmentation.lessons.kmeans_steps import cluster_scribbles, iterations_taken
from segmentation.methods.gmm.settings import GMM, KMEANS_ITER, K
from segmentation.methods.gmm.steps import mixture_evidence
from segmentation.models.clustering import run_kmeans
from segmentation.models.mixture import estimate_mixture, fit_mixture, log_gaussian
from segmentation.stages import Scene
from segmentation.ui.panels.downloads import take_it_home
from segmentation.ui.panels.header import header
from segmentation.ui.panels.result_canvas import canvas_and_panel
from segmentation.ui.panels.why import why_this_pixel
from segmentation.ui.state.session import document
from segmentation.ui.widgets.controls import controls, more_settings
from segmentation.ui.widgets.display import show_chart, show_code, show_map, show_picture
from segmentation.ui.widgets.tables import mixture_table


@st.fragment
def kmeans_step_by_step(scene: Scene, settings: GMM) -> None:
    step = last = iterations_taken(scene, settings.k, settings.kmeans_iter, settings.seed)
    if last > 1:
        step = st.slider("Iteration", 1, last, last)
    # The last step is the full run, which the scene already remembers.
    iterations = settings.kmeans_iter if step == last else step
    clusterings = cluster_scribbles(scene, settings.k, iterations, settings.seed)
    show_chart(f"The clusters after iteration {step}", kmeans_figure, clusterings, width=990)


header(
    "Colour mixtures",
    "A histogram of colours would be nearly all empty bins. Instead, k-means sorts each brush's "
    "colours into $K$ clusters, and each cluster becomes a Gaussian with its share $\\phi$, mean "
    "$\\mu$ and covariance $\\Sigma$. A pixel joins the class in which its colour is likelier.",
    GMM,
)
settings = document().settings(GMM)

live, panel = canvas_and_panel(GMM)
with panel:
    st.latex(
        r"p_y(x) = \textstyle\sum_{k=1}^K \phi_{y,k} \, \mathcal N(x;\, \mu_{y,k}, \Sigma_{y,k})"
    )
    controls(K, KMEANS_ITER)
    is_grey = document().scene.image.ndim == 2
    models, side = (
        (st.container(), st.container(horizontal=True))
        if is_grey
        else st.columns([2, 1], gap="xsmall")
    )
    if live:
        drawn = live.scene, live.result, live.picked_colour
        with side:
            show_picture(live.result.mask, "The mask", height=130)
        with models:
            if is_grey:
                show_chart(
                    "Each class's mixture, with its components dashed", mixture_figure, *drawn
                )
            else:
                alt = "The scribbled colours and the mixtures' ellipsoids in the RGB cube"
                st.plotly_chart(cube_figure(*drawn), height=330, theme=None, key="cube", alt=alt)
    with side:
        more_settings(GMM, shown=(K, KMEANS_ITER))
        st.caption(f"k-means seed: {settings.seed}." + " Drag the cube to turn it." * (not is_grey))

if live:
    why_this_pixel(live)
    st.header("The evidence at each pixel", anchor=False)
    st.markdown("Red favours the foreground and blue the background. The mask is simply its sign.")
    with st.container(width=640):
        show_map(evidence_map(live.result))

    titles = ":red[Foreground] mixture", ":blue[Background] mixture"
    for column, title, mixture in zip(st.columns(2), titles, live.result.models, strict=True):
        with column:
            st.subheader(title, anchor=False)
            mixture_table(mixture)

    st.header("k-means, step by step", anchor=False)
    st.markdown(
        "Each iteration moves every centre to the mean of its colours, and gives every colour to "
        "its nearest centre. Ellipses reach two standard deviations."
    )
    kmeans_step_by_step(live.scene, settings)

take_it_home(GMM, bool(live))
show_code(mixture_evidence, fit_mixture, run_kmeans, estimate_mixture, log_gaussian)
