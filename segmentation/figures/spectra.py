"""A partition's affinities, eigenvalues and eigenvectors."""

import numpy as np
from matplotlib import colormaps
from matplotlib.figure import Figure

from segmentation.arrays import Floats
from segmentation.figures.maps import Map
from segmentation.figures.style import GREEN, GREY, INK, YELLOW, new_figure, panels
from segmentation.io.segment_files import SEGMENT_COLOURS
from segmentation.methods import partition_views as views
from segmentation.methods.spectral.steps import Partition

MOST_POINTS = 1500


def affinity_map(title: str, affinities: Floats) -> Map:
    """As a square root, or the many weak affinities would all look black."""
    return Map(f"√{title}", np.sqrt(affinities), colormaps["magma"], 0, 1)


def eigenvalue_figure(result: Partition) -> Figure:
    """The eigenvalues in use are filled, and the widest gap is shaded."""
    values, used, gap = (
        result.spectrum.values,
        len(result.eigenvalues),
        views.suggested_segments(result),
    )
    figure, (axes,) = panels(1, 3.1, 3.1, left=0.75)
    numbers = np.arange(1, len(values) + 1)
    axes.axvspan(gap, gap + 1, color=YELLOW, alpha=0.45, lw=0)
    axes.plot(numbers, values, "o-", color=GREY, mfc="white")
    axes.plot(numbers[:used], values[:used], "o", color=INK)
    axes.set(
        title="Eigenvalues",
        xlabel=f"the gap suggests {gap} segments",
        xticks=numbers[:: 1 + len(values) // 10],
    )
    return figure


def eigenvector_figure(result: Partition) -> Figure:
    """Each vector as a picture, and its entries, coloured by final segment, with its threshold."""
    count = result.eigenvectors.shape[1]
    figure = new_figure(5.6, 1.25 * count)
    every = 1 + len(result.node_labels) // MOST_POINTS
    colours = SEGMENT_COLOURS[result.node_labels[::every]] / 255
    for index, vector in enumerate(result.eigenvectors.T):
        bottom, height = (count - index - 0.92) / count, 0.84 / count
        limit = abs(vector).max()
        picture = figure.add_axes((0.06, bottom, 0.25, height), xticks=[], yticks=[])
        shown = views.eigenvector_picture(result, index)
        picture.imshow(shown, "PuOr", vmin=-limit, vmax=limit, interpolation="nearest")
        picture.set_ylabel(f"vector {index + 1}")
        plot = figure.add_axes((0.38, bottom, 0.6, height), xticks=[], yticks=[0])
        plot.scatter(np.arange(len(colours)), vector[::every], s=5, c=colours, lw=0)
        if (threshold := views.eigenvector_threshold(result, index)) is not None:
            plot.axhline(threshold, color=GREEN, ls="--")
        else:
            plot.set_ylim(-2 * limit, 2 * limit)
            plot.text(0.5, 0.3, "constant, so not cut", ha="center", transform=plot.transAxes)
    return figure
