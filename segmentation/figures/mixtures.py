"""Colour mixtures: ellipsoids in the RGB cube, or curves for a grey picture."""

from collections.abc import Iterator

import numpy as np
from matplotlib.figure import Figure

from segmentation.arrays import Floats
from segmentation.figures.histograms import mark_intensity
from segmentation.figures.style import CLASS_COLOURS, CLASS_NAMES, INK, YELLOW, new_figure, panels
from segmentation.methods.results import Segmentation
from segmentation.models.mixture import Mixture
from segmentation.scribbles import scribbled_colours
from segmentation.stages import Scene

DEVIATIONS = 2  # The size of the ellipsoids.
MOST_POINTS = 400  # Of each class; more would hide the ellipsoids.


def ellipsoids(mixture: Mixture) -> Iterator[Floats]:
    """For each component, a (3, rows, columns) mesh: the unit sphere stretched by √Σ."""
    around, down = np.meshgrid(np.linspace(0, 2 * np.pi, 17), np.linspace(0, np.pi, 9))
    sphere = np.dstack([np.cos(around) * np.sin(down), np.sin(around) * np.sin(down), np.cos(down)])
    for mean, covariance in zip(mixture.means, mixture.covariances, strict=True):
        variances, axes = np.linalg.eigh(covariance)
        yield np.moveaxis(mean + DEVIATIONS * sphere * np.sqrt(variances) @ axes.T, 2, 0)


def thinned(rows: np.ndarray) -> np.ndarray:
    return rows[:: 1 + len(rows) // MOST_POINTS]


def mixture_figure(
    scene: Scene, result: Segmentation, marked_colour: Floats | None = None
) -> Figure:
    samples = scribbled_colours(scene.image, scene.scribbles)
    draw = _curves if scene.image.ndim == 2 else _cube
    return draw(samples, result.models, marked_colour)


def _cube(
    samples: tuple[Floats, ...], mixtures: tuple[Mixture, ...], marked: Floats | None
) -> Figure:
    figure = new_figure(4.4, 3.9)
    axes = figure.add_axes((0, 0.08, 0.9, 0.9), projection="3d", computed_zorder=False)
    for colours, mixture, colour, name in zip(
        samples, mixtures, CLASS_COLOURS, CLASS_NAMES, strict=True
    ):
        axes.plot(*thinned(colours).T, ".", color=colour, ms=2, alpha=0.5)
        # One line with gaps draws all the meshes, many times faster than a surface for each.
        rings = [ring for mesh in ellipsoids(mixture) for ring in _rings(mesh)]
        axes.plot(*np.hstack(rings), color=colour, lw=0.7, alpha=0.7, label=name)
    if marked is not None:
        axes.plot(*marked[:, np.newaxis], "*", ms=18, color=YELLOW, mec=INK, label="this pixel")
    for name in "xyz":
        axes.set(**{f"{name}lim": (0, 1), f"{name}ticks": (0, 1)})
    axes.set(xlabel="red", ylabel="green", zlabel="blue")
    axes.legend(loc="upper left", markerscale=0.7)
    return figure


def _rings(mesh: Floats) -> Iterator[Floats]:
    for ring in (*mesh.transpose(1, 0, 2)[2:-1:2], *mesh.transpose(2, 0, 1)[:-1:4]):
        yield np.column_stack([ring, np.full(3, np.nan)])


def _curves(
    samples: tuple[Floats, ...], mixtures: tuple[Mixture, ...], marked: Floats | None
) -> Figure:
    figure, (axes,) = panels(1, 5.6, 2.9, top=0.12)
    x = np.linspace(0, 1, 512)[:, np.newaxis]
    for values, mixture, colour, name in zip(
        samples, mixtures, CLASS_COLOURS, CLASS_NAMES, strict=True
    ):
        heights, edges = np.histogram(values, 64, (0, 1), density=True)
        axes.stairs(heights, edges, fill=True, color=colour, alpha=0.2)
        axes.plot(x, np.exp(mixture.log_density(x)), color=colour, lw=2, label=name)
        for alone in mixture.components:
            axes.plot(x, np.exp(alone.log_density(x)), color=colour, lw=0.8, ls="--")
    if marked is not None:
        mark_intensity(axes, marked)
    axes.set(xlim=(0, 1), ylim=(0, None), xlabel="intensity x", ylabel="p(x)")
    axes.legend(frameon=False, loc="upper right")
    return figure
