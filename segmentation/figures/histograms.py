"""The classes' intensity histograms, as figures to download."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure

from segmentation.class_colours import class_colour
from segmentation.figures.histogram_plots import staircase
from segmentation.figures.style import INK, panels
from segmentation.graph.energy import likeliest_class
from segmentation.methods.results import Segmentation
from segmentation.scribbles import class_name
from segmentation.stages import Scene
from segmentation.workflows.assumptions import check_samples


def histogram_figure(result: Segmentation) -> Figure:
    """Shares of the scribbles as bars, p as lines, and a strip that shows who wins each bin."""
    figure, (axes,) = panels(1, 5.6, 2.9, top=0.35)
    colours = [class_colour(label) for label in result.classes]
    for label, density, colour in zip(result.classes, result.models, colours, strict=True):
        shares = density.counts / density.counts.sum()
        axes.fill_between(*staircase(shares), color=colour, alpha=0.22, lw=0)
        axes.plot(*staircase(density.pdf), color=colour, label=class_name(label, result.classes))
    top = min(1.6 * max(density.pdf.max() for density in result.models), axes.get_ylim()[1])
    winners = likeliest_class(np.column_stack([density.bin_costs for density in result.models]))
    edges = np.unique(staircase(result.models[0].pdf)[0])
    axes.pcolormesh(edges, [-0.1 * top, -0.025 * top], to_rgba_array(colours)[[winners - 1], :])
    axes.set(xlim=(0, 1), ylim=(-0.1 * top, top), ylabel="share of the class")
    axes.set_xlabel("intensity x; the strip shows which class wins it")
    legend_above(axes)
    return figure


def assumption_figure(scene: Scene, result: Segmentation) -> Figure:
    """Are the scribbles a fair sample of their classes, as a graph cut finds them?"""
    checks = check_samples(scene, result)
    figure, row = panels(len(checks), 4.2 * len(checks), 2.9, top=0.35)
    for axes, check in zip(row, checks, strict=True):
        axes.plot(*staircase(check.sample), color=class_colour(check.label), label="scribbles")
        axes.plot(*staircase(check.whole), color=INK, lw=1, label="graph cut's region")
        name = class_name(check.label, result.classes)
        axes.set(xlabel=f"intensity x in the {name}", xlim=(0, 1), ylim=(0, None))
        legend_above(axes)
    return figure


def legend_above(axes: Axes) -> None:
    axes.legend(frameon=False, loc="lower center", bbox_to_anchor=(0.5, 0.98), ncols=4)
