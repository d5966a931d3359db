"""The two classes' intensity histograms."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure

from segmentation.arrays import Floats
from segmentation.figures.style import CLASS_COLOURS, CLASS_NAMES, INK, panels
from segmentation.imaging.images import to_grey
from segmentation.methods.histogram.settings import Histogram
from segmentation.methods.per_pixel import likeliest_class
from segmentation.methods.results import Segmentation
from segmentation.models.histogram import IntensityDensity, fit_histogram


def histogram_figure(result: Segmentation, marked_colour: Floats | None = None) -> Figure:
    """Raw counts as bars, smoothed densities as lines, and a strip that shows who wins each bin."""
    figure, (axes,) = panels(1, 5.6, 2.7, top=0.12)
    for density, colour, name in zip(result.models, CLASS_COLOURS, CLASS_NAMES, strict=True):
        raw = np.repeat(density.counts / density.counts.sum(), 2)
        axes.fill_between(np.repeat(_edges(density), 2)[1:-1], raw, color=colour, alpha=0.22, lw=0)
        axes.plot(density.centres, density.pdf, color=colour, lw=2, label=name)
    top = 1.6 * max(density.pdf.max() for density in result.models)
    top = min(top, axes.get_ylim()[1])
    wins = likeliest_class(np.column_stack([density.bin_costs for density in result.models]))
    strip = to_rgba_array(CLASS_COLOURS)[wins - 1][np.newaxis]
    axes.pcolormesh(_edges(result.models[0]), [-0.1 * top, -0.025 * top], strip)
    if marked_colour is not None:
        mark_intensity(axes, marked_colour)
    axes.set(xlim=(0, 1), ylim=(-0.1 * top, top), ylabel="p(x)")
    axes.set_xlabel("intensity x; the strip shows which class wins it")
    axes.legend(frameon=False, loc="upper right")
    return figure


def assumption_figure(image: Floats, result: Segmentation) -> Figure:
    """Do the scribbles look like the regions that they stand for?"""
    figure, row = panels(2, 8, 2.7)
    settings = Histogram.from_values(result.settings.values_by_key())
    grey, mask = to_grey(image), result.working_mask
    for axes, density, region, colour, name in zip(
        row, result.models, (mask, ~mask), CLASS_COLOURS, CLASS_NAMES, strict=True
    ):
        axes.plot(density.centres, density.pdf, color=colour, lw=2, label="scribbles")
        if region.any():
            whole = fit_histogram(grey[region], settings.bins, settings.sigma)
            axes.plot(whole.centres, whole.pdf, color=INK, ls="--", label="final region")
        axes.set(title=name.capitalize(), xlabel="intensity x", xlim=(0, 1), ylim=(0, None))
        axes.legend(frameon=False, loc="upper right")
    return figure


def mark_intensity(axes: Axes, colour: Floats) -> None:
    intensity = to_grey(colour[np.newaxis, np.newaxis]) if len(colour) == 3 else colour
    axes.axvline(intensity.item(), color=INK, ls=":", lw=2, label="this pixel")


def _edges(density: IntensityDensity) -> Floats:
    return np.concatenate([[0], (density.centres[1:] + density.centres[:-1]) / 2, [1]])
