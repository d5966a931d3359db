"""The steps of the histogram method, for its chapter."""

from collections.abc import Sequence
from html import escape

import numpy as np

from segmentation.arrays import Floats
from segmentation.class_colours import class_colour
from segmentation.figures.plots import Plot, legend, remark, side_by_side, ticks_in
from segmentation.figures.style import GREY, INK, TEAL
from segmentation.methods.results import Segmentation
from segmentation.models.histogram import smooth
from segmentation.workflows.assumptions import SampleCheck

LIGHT_GREY = f"color-mix(in srgb, {GREY} 45%, transparent)"
INTENSITY = "intensity <i>x</i>"


def staircase(values: Floats) -> tuple[Floats, Floats]:
    """The corners of a curve that is constant in each bin."""
    centres = np.linspace(0, 1, len(values))
    edges = np.concatenate([[0], (centres[1:] + centres[:-1]) / 2, [1]])
    return np.repeat(edges, 2)[1:-1], np.repeat(values, 2)


def bins_plot(bins: int = 5) -> str:
    plot = Plot(f"{bins} bins, with a dot at each centre", INTENSITY, (0, 1), (0, 1), height=3.2)
    centres, edges = np.linspace(0, 1, bins), staircase(np.zeros(bins))[0].reshape(-1, 2)
    plot.x_ticks, plot.y_ticks = {centre: f"{centre:g}" for centre in centres}, {}
    for index, ends in enumerate(edges):
        plot.area(ends, [1, 1], TEAL, 0.12 + 0.16 * (index % 2))
        plot.note(ends.mean(), 0.35, f"bin {index}", anchor="middle")
    plot.dots(centres.clip(0.005, 0.995), np.full(bins, 0.1), INK)
    return plot.html()


def kernel_plot(sigma: float) -> str:
    # Smoothing a single count spreads it into the kernel itself.
    reach = max(6, int(3 * sigma))
    offsets = np.arange(-reach, reach + 1)
    shares = smooth((offsets == 0).astype(float), sigma)
    used = shares > 0
    plot = Plot(
        "The share <i>G</i><sub>σ</sub>[<i>j</i>]",
        "distance <i>j</i>, in bins",
        (-reach - 0.5, reach + 0.5),
        (0, 1.1 * shares.max()),
        height=8,
    )
    plot.x_ticks = ticks_in(-reach, reach, 6, whole=True)
    for offset, share in zip(offsets[used], shares[used], strict=True):
        plot.area([offset - 0.4, offset + 0.4], [share, share], TEAL, 0.85)
    size = f"the kernel has {used.sum()} value{'s' * int(used.sum() > 1)}"
    return plot.html() + remark(
        f"5σ = {5 * sigma:g}, so {size}. A bin keeps {shares.max():.0%} of its own count."
    )


def steps_plot(result: Segmentation, sigma: float, names: Sequence[str]) -> str:
    counts = [model.counts.astype(float) for model in result.models]
    steps = {
        "<b>1. Count:</b> pixels in each bin": counts,
        "<b>2. Smooth:</b> pixels in each bin": [smooth(each, sigma) for each in counts],
        "<b>3. Normalise:</b> probability": [model.pdf for model in result.models],
    }
    plots = []
    for title, curves in steps.items():
        plot = Plot(title, INTENSITY, (0, 1), (0, 1.05 * np.max(curves)))
        for label, values in zip(result.classes, curves, strict=True):
            plot.area(*staircase(values), class_colour(label), 0.15)
            plot.line(*staircase(values), class_colour(label), 1.8)
        plots.append(plot.html())
    keys = [(names[label - 1], class_colour(label), "solid") for label in result.classes]
    return side_by_side(plots) + legend(keys)


def fair_sample_plot(checks: Sequence[SampleCheck], names: Sequence[str]) -> str:
    plots = []
    for check in checks:
        title = f"<b>{escape(names[check.label - 1])}:</b> overlap {check.overlap:.0%}"
        plot = Plot(title, INTENSITY, (0, 1), (0, 1.05 * np.max([check.sample, check.whole])))
        colour = class_colour(check.label)
        plot.area(*staircase(check.whole), GREY, 0.35)
        plot.line(*staircase(check.sample), colour)
        keys = [
            ("scribbles", colour, "solid"),
            ("whole class", LIGHT_GREY, "solid"),
        ]
        plots.append(plot.html() + legend(keys))
    return side_by_side(plots, 18)
