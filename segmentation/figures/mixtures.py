"""Colour mixtures: ellipsoids in the RGB cube, or curves for a grey picture."""

from collections.abc import Iterator

import numpy as np
from matplotlib.figure import Figure

from segmentation.arrays import Floats
from segmentation.class_colours import class_colour
from segmentation.figures.histograms import legend_above
from segmentation.figures.style import new_figure, panels
from segmentation.methods.results import Segmentation
from segmentation.models.mixture import Mixture
from segmentation.scribbles import class_name, scribbled_colours
from segmentation.stages import Scene

DrawnClass = tuple[Floats, Mixture, str, str]  # Its samples, model, colour and name.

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


def mixture_figure(scene: Scene, result: Segmentation) -> Figure:
    samples = scribbled_colours(scene.image, scene.scribbles)
    classes = [
        (colours, mixture, class_colour(label), class_name(label, result.classes))
        for colours, mixture, label in zip(samples, result.models, result.classes, strict=True)
    ]
    return _curves(classes) if scene.image.ndim == 2 else _cube(classes)


def _cube(classes: list[DrawnClass]) -> Figure:
    figure = new_figure(4.4, 3.9)
    axes = figure.add_axes((0, 0.08, 0.9, 0.9), projection="3d", computed_zorder=False)
    for colours, mixture, colour, name in classes:
        axes.plot(*thinned(colours).T, ".", color=colour, ms=2, alpha=0.5)
        # One line with gaps draws all the meshes, many times faster than a surface for each.
        rings = [ring for mesh in ellipsoids(mixture) for ring in _rings(mesh)]
        axes.plot(*np.hstack(rings), color=colour, lw=0.7, alpha=0.7, label=name)
    for name in "xyz":
        axes.set(**{f"{name}lim": (0, 1), f"{name}ticks": (0, 1)})
    axes.set(xlabel="red", ylabel="green", zlabel="blue")
    axes.legend(loc="upper left", markerscale=0.7)
    return figure


def _rings(mesh: Floats) -> Iterator[Floats]:
    for ring in (*mesh.transpose(1, 0, 2)[2:-1:2], *mesh.transpose(2, 0, 1)[:-1:4]):
        yield np.column_stack([ring, np.full(3, np.nan)])


def _curves(classes: list[DrawnClass]) -> Figure:
    figure, (axes,) = panels(1, 5.6, 2.9, top=0.35)
    x = np.linspace(0, 1, 512)[:, np.newaxis]
    for values, mixture, colour, name in classes:
        heights, edges = np.histogram(values, 64, (0, 1), density=True)
        axes.stairs(heights, edges, fill=True, color=colour, alpha=0.2)
        axes.plot(x, np.exp(mixture.log_density(x)), color=colour, lw=2, label=name)
        for alone in mixture.components:
            axes.plot(x, np.exp(alone.log_density(x)), color=colour, lw=0.8, ls="--")
    axes.set(xlim=(0, 1), ylim=(0, None), xlabel="intensity x", ylabel="p(x)")
    legend_above(axes)
    return figure
