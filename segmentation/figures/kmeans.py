"""The clusters of the scribbled colours, flattened so that they can be read on a projector."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from segmentation.figures.mixtures import DEVIATIONS, thinned
from segmentation.figures.style import CLASS_NAMES, INK, panels
from segmentation.lessons.kmeans_steps import Clustering


def kmeans_figure(clusterings: list[Clustering]) -> Figure:
    figure, row = panels(2, 9, 3.1, left=0.25, subplot_kw={"xticks": [], "yticks": []})
    for axes, clustering, name in zip(row, clusterings, CLASS_NAMES, strict=True):
        draw = _draw_intensities if clustering.colours.shape[1] == 1 else _draw_colours
        draw(axes, clustering)
        axes.set_title(f"{name.capitalize()}: mean squared error {clustering.squared_error:.5f}")
    return figure


def _draw_colours(axes: Axes, clustering: Clustering) -> None:
    """Seen along the direction in which the colours vary least; the view is the same each step."""
    colours, mixture = clustering.colours, clustering.mixture
    plane = np.linalg.eigh(np.cov(colours.T, bias=True))[1][:, :0:-1]
    x, y = (thinned(colours) @ plane).T
    axes.scatter(x, y, s=9, c=thinned(clustering.clusters), cmap="tab10", vmin=0, vmax=9, lw=0)
    axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim())
    angles = np.append(np.linspace(0, 2 * np.pi, 49), np.nan)
    circle = DEVIATIONS * np.array([np.cos(angles), np.sin(angles)])
    outlines = np.linalg.cholesky(plane.T @ mixture.covariances @ plane) @ circle
    centres = mixture.means @ plane
    axes.plot(*np.hstack(list(outlines + centres[..., np.newaxis])), color=INK, lw=1)
    axes.plot(*centres.T, "+", color=INK, ms=10, mew=2)
    axes.set_xlabel("the two directions in which these colours vary most")


def _draw_intensities(axes: Axes, clustering: Clustering) -> None:
    values = thinned(clustering.colours)[:, 0]
    heights = np.random.default_rng(0).random(len(values))  # Spread out, only to be seen.
    axes.scatter(values, heights, s=9, c=thinned(clustering.clusters), cmap="tab10", vmin=0, vmax=9)
    means = clustering.mixture.means[:, 0]
    deviations = DEVIATIONS * np.sqrt(clustering.mixture.covariances[:, 0, 0])
    axes.errorbar(means, np.linspace(0.3, 0.7, len(means)), xerr=deviations, fmt="o", color=INK)
    axes.set(xlim=(0, 1), xticks=(0, 0.5, 1), xlabel="intensity")
