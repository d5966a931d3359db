"""The figures and the computed paragraphs of Colour mixtures."""

from importlib.metadata import version

import numpy as np
import streamlit as st

from segmentation.figures import mixture_plots as plots
from segmentation.figures.maps import evidence_map
from segmentation.imaging.images import to_rgb_bytes
from segmentation.lessons.kmeans_steps import cluster_scribbles
from segmentation.methods.gmm.settings import GMM, KMEANS_ITER, SEED, K
from segmentation.methods.results import Segmentation
from segmentation.stages import Scene
from segmentation.ui.chapters.kit import symbol_key
from segmentation.ui.chapters.parts.common import (
    check_your_code,
    class_names,
    counted,
    fragments_of,
)
from segmentation.ui.chapters.trying import figure_anchor
from segmentation.ui.panels.result_canvas import Live
from segmentation.ui.state.cache import shared
from segmentation.ui.state.moments import Moment, live_data
from segmentation.ui.state.page_parameters.chapters import CORRELATION, GREEN_SPREAD, RED_SPREAD
from segmentation.ui.widgets.controls import control, controls
from segmentation.ui.widgets.display import map_markup, show_svg
from segmentation.ui.widgets.live import live_markup

SYMBOLS = symbol_key(
    {
        "$x_t$, $y_t$": "The colour of pixel $t$, and its label",
        "$T_y$": "The pixels scribbled as class $y$",
        "$D$": "The number of channels: 3 for colour, and 1 for grey",
        r"$\mathcal N(x; \mu, \Sigma)$": "The density of a Gaussian at the colour $x$",
        "$K$, $k$": "The number of components in each class, and one of them",
        r"$\varphi$, $\mu$, $\Sigma$": "A component's weight, mean and covariance matrix",
        "$c_t$": "The hidden component of pixel $t$, which we estimate by its cluster",
        "$C_{y,k}$, $N$": "The scribbled pixels of class $y$ in cluster $k$, and their number",
        "$p_y(x)$": "The density of the colour $x$ in class $y$",
    }
)
LIBRARY = f"This page runs scikit-learn {version('scikit-learn')}."
_gaussian_plot, _sum_of_bells = shared(plots.gaussian_plot), shared(plots.sum_of_bells_plot)


@shared
def few_colours(scene: Scene) -> str:
    colours = to_rgb_bytes(scene.image[scene.scribbles > 0][np.newaxis])[0]
    distinct = len(np.unique(colours @ np.array([1 << 16, 1 << 8, 1])))
    return (
        f"Your strokes cover {counted(len(colours), 'pixel')}, with {counted(distinct, 'colour')} "
        f"among them. They would fill only {distinct / 256**3:.3%} of the bins."
    )


@live_data
def _gaussian(moment: Moment) -> str:
    return _gaussian_plot(*map(moment.value, (RED_SPREAD, GREEN_SPREAD, CORRELATION)))


def one_gaussian() -> None:
    with st.container(key="narrow-gaussian"):
        live_markup(_gaussian)
        controls(RED_SPREAD, GREEN_SPREAD, CORRELATION)


def sum_of_bells() -> None:
    show_svg(_sum_of_bells(), "A mixture of three Gaussians in one dimension", width=720)


@live_data
def _clusters(moment: Moment) -> str:
    names = [moment.classes[label - 1] for label in moment.result(GMM).classes]
    return _kmeans_plot(moment.scene, moment.settings(GMM), names)


@shared
def _kmeans_plot(scene: Scene, settings: GMM, names: list[str]) -> str:
    clusterings = cluster_scribbles(scene, settings.k, settings.kmeans_iter, settings.seed)
    return plots.kmeans_plot(clusterings, names)


def kmeans() -> None:
    figure_anchor("kmeans")
    live_markup(_clusters)
    for column, parameter in zip(st.columns(3), (KMEANS_ITER, K, SEED), strict=True):
        with column:
            control(parameter, key="kmeans")


def parameters(live: Live) -> None:
    caption = "Each square shows the colour μ. The entries of Σ are multiplied by 1000."
    tables = _tables(live.result, class_names(live.result))
    show_svg(tables, "The weight, mean and covariance of each component", caption, width=736)


@shared
def _tables(result: Segmentation, names: list[str]) -> str:
    return plots.parameter_tables(result.models, names)


def evidence(live: Live) -> None:
    show_svg(_evidence(live.result), "The evidence of each pixel's colour", width=640)


@shared
def _evidence(result: Segmentation) -> str:
    return map_markup(evidence_map(result))


def specks(result: Segmentation) -> str:
    return (
        f"Your mask has **{counted(fragments_of(result), 'fragment')}**. A fragment is a "
        "region of one label, connected through the sides or corners of its pixels. One object on "
        "one background would have 2."
    )


def check(result: Segmentation) -> str:
    weights = ", ".join(f"{weight:.3f}" for weight in sorted(result.models[0].weights)[::-1])
    return check_your_code(result, f"the sorted weights of $p_{result.classes[0]}$ are {weights}")
