"""The figures and the computed paragraphs of Histograms."""

import itertools

import numpy as np
import streamlit as st

from segmentation.figures import histogram_plots as plots
from segmentation.methods.histogram.settings import BINS, SIGMA, Histogram
from segmentation.methods.results import Segmentation
from segmentation.models.histogram import fit_histogram, smooth
from segmentation.ui.chapters.kit import prose, symbol_key
from segmentation.ui.chapters.parts.common import check_your_code, class_names, true_labels
from segmentation.ui.panels.result_canvas import Live
from segmentation.ui.state.cache import shared
from segmentation.ui.state.moments import Moment, live_data
from segmentation.ui.state.session import document
from segmentation.ui.widgets.controls import control
from segmentation.ui.widgets.display import show_svg
from segmentation.ui.widgets.live import live_markup
from segmentation.ui.widgets.tables import markdown_table
from segmentation.ui.widgets.text import plain
from segmentation.workflows.assumptions import check_samples, overlap

SYMBOLS = symbol_key(
    {
        "$x_t$, $y_t$": "The intensity of pixel $t$, from 0 to 1, and its label",
        "$T_1$, $T_2$": "The pixels scribbled as foreground, and as background",
        "$n$, $b$": "The number of bins, and one bin, counted from 0",
        r"$h_y$, $\tilde h_y$": "The counts of class $y$, before and after smoothing",
        r"$\sigma$, $G_\sigma$": "The width of the smoothing, in bins, and its kernel",
        "$m$": "How many bins the kernel reaches to each side",
        "$p_y(x)$": "The probability that a pixel of class $y$ is in the bin of $x$",
        r"$\propto$, $*$": "Is proportional to; convolution",
    }
)
_bins_plot, _kernel_plot = shared(plots.bins_plot), shared(plots.kernel_plot)
_steps_plot, _fair_sample_plot = shared(plots.steps_plot), shared(plots.fair_sample_plot)
_check_samples = shared(check_samples)


def five_bins() -> None:
    show_svg(_bins_plot(), "Five bins and their centres", width=640)


@live_data
def _kernel(moment: Moment) -> str:
    return _kernel_plot(moment.value(SIGMA))


def kernel() -> None:
    with st.container(key="narrow-kernel"):
        live_markup(_kernel)
        control(SIGMA, key="kernel")


@live_data
def _steps(moment: Moment) -> str:
    return _steps_plot(moment.result(Histogram), moment.value(SIGMA), moment.classes)


def three_steps(_: Live) -> None:
    live_markup(_steps)
    with st.container(key="narrow-steps"):
        for column, parameter in zip(st.columns(2), (BINS, SIGMA), strict=True):
            with column:
                control(parameter, key="steps")


@shared
def by_hand() -> str:
    samples = np.array([0.05, 0.2, 0.25, 0.3, 0.35, 0.45, 0.55, 0.9])
    model = fit_histogram(samples, bins=5, sigma=0.6)
    side, middle, _ = smooth(np.array([0.0, 1, 0]), 0.6)
    smoothed = smooth(model.counts.astype(float), 0.6)
    rows = [
        ("Centre", *(f"{centre:g}" for centre in model.centres)),
        ("Count $h$", *model.counts),
        (r"Smoothed $\tilde h$", *(f"{value:.3f}" for value in smoothed)),
        ("Probability $p$", *(f"{value:.3f}" for value in model.pdf)),
    ]
    return (
        "One class has eight scribbled pixels, with the intensities "
        f"{', '.join(map(str, samples))}. "
        rf"We use $n = 5$ bins and $\sigma = 0.6$. Then $5\sigma = 3$, so the kernel has three "
        f"values: {side:.5f}, {middle:.5f} and {side:.5f}.\n\n"
        f"{markdown_table(('Bin $b$', *map(str, range(5))), rows)}\n\n"
        rf"For example, $\tilde h[0] = {side:.5f} \cdot 0 + {middle:.5f} \cdot {model.counts[0]} + "
        rf"{side:.5f} \cdot {model.counts[1]} = {smoothed[0]:.3f}$, where the 0 is the padding. "
        f"The smoothed counts add up to about {smoothed.sum():.2f}, so "
        f"$p[0] = {smoothed[0]:.3f} / {smoothed.sum():.2f} = {model.pdf[0]:.3f}$."
    )


def fair_sample(live: Live) -> None:
    truth = true_labels()
    checks = _check_samples(live.scene, live.result, truth)
    source = (
        "The true mask of this picture is known, so we use it."
        if truth is not None
        else "We have no true mask for this picture, so we use the mask of the graph cut from "
        "chapter 3, with its default settings. It is usually much closer to the truth."
    )
    prose(
        f"{source} Where the grey area is above the line, that intensity is more common in the "
        "whole class than under your strokes."
    )
    alt = "The scribbles' histograms against those of the whole classes"
    show_svg(_fair_sample_plot(checks, document().experiment.classes), alt, width=1000)


@live_data
def overlap_in_brief(moment: Moment) -> str:
    pdfs = [model.pdf for model in moment.result(Histogram).models]
    most = max(overlap(*pair) for pair in itertools.combinations(pdfs, 2))
    curves = "The two curves" if len(pdfs) == 2 else "The two most similar curves"
    return (
        f"{curves} share <b>{most:.0%}</b> of their area. The more they share, the harder it is "
        "to tell their classes apart."
    )


def class_overlap(result: Segmentation) -> str:
    percent = round(100 * overlap(result.models[0].pdf, result.models[1].pdf))
    first, second = map(plain, class_names(result)[:2])
    return (
        f"Your histograms of *{first}* and *{second}* have an overlap of **{percent}%**. In each "
        "bin, the class with the smaller $p$ loses, and its pixels there get the wrong label. "
        "The overlap is the sum of these lost shares. So if the histograms are right and the two "
        f"classes are equally large, {percent}% / 2 = {percent / 2:g}% of their pixels are wrong."
    )


def check(result: Segmentation) -> str:
    pdf = result.models[0].pdf
    peak = f"the largest value of $p_{result.classes[0]}$ is {pdf.max():.5f}, in bin {pdf.argmax()}"
    return check_your_code(result, peak)
