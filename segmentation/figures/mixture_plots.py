"""Gaussians, their sum and k-means' clusters, for the chapter on colour mixtures."""

from collections.abc import Sequence
from html import escape

import numpy as np

from segmentation.arrays import Floats
from segmentation.class_colours import CLASS_COLOURS
from segmentation.figures.mixtures import DEVIATIONS, thinned
from segmentation.figures.plots import Plot, legend, number, remark, side_by_side
from segmentation.figures.style import AMBER, GREY, INK, PAPER, TEAL
from segmentation.imaging.images import to_bytes
from segmentation.lessons.kmeans_steps import Clustering
from segmentation.models.mixture import Mixture

# Red and blue would be read as classes.
CLUSTER_COLOURS = (
    AMBER,
    TEAL,
    *CLASS_COLOURS[5:],
    "#44bbdd",
    "#eecc33",
    "#ee77cc",
    GREY,
    "#885522",
)
_ANGLES = np.linspace(0, 2 * np.pi, 49)
_CIRCLE = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])


def ellipse(mean: Floats, covariance: Floats) -> Floats:
    return mean[:, np.newaxis] + DEVIATIONS * np.linalg.cholesky(covariance) @ _CIRCLE


def gaussian_plot(red: float, green: float, correlation: float) -> str:
    """A Gaussian in two channels, given their standard deviations."""
    shared = correlation * red * green
    mean, covariance = np.full(2, 0.5), np.array([[red**2, shared], [shared, green**2]])
    noise = np.random.default_rng(0).standard_normal((2, 300))
    plot = Plot("green", "red", (0, 1), (0, 1))
    plot.has_equal_scales = True
    x, y = mean[:, np.newaxis] + np.linalg.cholesky(covariance) @ noise
    plot.dots(x, y, TEAL, 5, 0.6)
    x, y = ellipse(mean, covariance)
    plot.line(x, y, INK)
    plot.dots(mean[0], mean[1], INK)
    peak = 1 / (2 * np.pi * np.sqrt(np.linalg.det(covariance)))
    facts = (
        f"<p><i>μ</i> = (0.5, 0.5)</p><p>Σ = {matrix(covariance, 4)}</p>"
        "<p>The diagonal holds the squares of the two standard deviations. Each other entry is "
        f"their product times <i>ρ</i>.</p><p>The density at the centre is <b>{peak:.1f}</b>.</p>"
    )
    return side_by_side([plot.html(), facts])


def sum_of_bells_plot() -> str:
    weights, means, deviations = np.array([[0.5, 0.3, 0.2], [0.22, 0.48, 0.8], [0.07, 0.09, 0.04]])
    mixture = Mixture(weights, means[:, np.newaxis], deviations.reshape(-1, 1, 1) ** 2)
    x = np.linspace(0, 1, 200)[:, np.newaxis]
    plot = Plot("Density <i>p</i>(<i>x</i>)", "intensity <i>x</i>", (0, 1), (0, 3.5), height=10)
    for part, weight, mean in zip(mixture.components, weights, means, strict=True):
        density = np.exp(part.log_density(x))
        plot.area(x[:, 0], density, TEAL, 0.2)
        plot.line(x[:, 0], density, TEAL, 1.5, dashed=True)
        plot.note(mean, density.max() + 0.1, f"φ = {weight:g}", anchor="middle")
    plot.line(x[:, 0], np.exp(mixture.log_density(x)), INK)
    keys = [("three weighted components", TEAL, "dashed"), ("their sum", INK, "solid")]
    return plot.html() + legend(keys)


def kmeans_plot(clusterings: Sequence[Clustering], names: Sequence[str]) -> str:
    plots = []
    for clustering, name in zip(clusterings, names, strict=True):
        title = (
            f"<b>{escape(name)}</b> after iteration {clustering.iterations}<br>"
            f"Mean squared distance {clustering.squared_error:.5f}"
        )
        plots.append(_clusters(clustering, title).html())
    return side_by_side(plots, 18) + remark(
        "Each cluster has its own colour, and a large dot at its mean."
    )


def _clusters(clustering: Clustering, title: str) -> Plot:
    colours, means = clustering.colours, clustering.mixture.means
    if colours.shape[1] == 1:
        heights = np.random.default_rng(0).random(len(thinned(colours)))
        points = np.column_stack([thinned(colours), heights])
        centres = np.column_stack([means, np.full(len(means), 0.5)])
        plot = Plot(title, "intensity; the height only spreads the dots out", (0, 1), (0, 1))
    else:
        # The two directions in which the colours vary most, which are the same at every step.
        plane = np.linalg.eigh(np.cov(colours.T, bias=True))[1][:, :0:-1]
        plane *= np.where(plane.sum(axis=0) < 0, -1, 1)
        points, centres = thinned(colours) @ plane, means @ plane
        middle, (wide, high) = (points.max(0) + points.min(0)) / 2, np.ptp(points, axis=0)
        reach = 0.55 * max(wide, 3 * high, 0.01) * np.array([1, 1 / 3])
        across, up = zip(middle - reach, middle + reach, strict=True)
        plot = Plot(title, "the RGB cube, turned to show the widest view", across, up)
        plot.has_equal_scales, plot.x_ticks = True, {}
    plot.y_ticks = {}
    clusters = thinned(clustering.clusters)
    for cluster in np.unique(clusters):
        colour = CLUSTER_COLOURS[cluster % len(CLUSTER_COLOURS)]
        x, y = points[clusters == cluster].T
        plot.dots(x, y, colour, 6, 0.85)
    for colour, size in (PAPER, 16), (INK, 11):
        plot.dots(centres[:, 0], centres[:, 1], colour, size)
    return plot


def matrix(values: Floats, digits: int) -> str:
    """Between brackets, as HTML."""
    cells = "".join(
        f"<span>{number(value, f'.{digits}f')}</span>" for value in values.ravel().tolist()
    )
    return (
        f'<span style="display:inline-grid;grid-template-columns:repeat({values.shape[1]},auto);'
        "gap:0 0.6em;padding:0 0.4em;border-inline:2px solid;border-radius:0.4em;"
        f'vertical-align:middle;text-align:right;font-variant-numeric:tabular-nums">{cells}</span>'
    )


def swatch(colour: Floats) -> str:
    code = (to_bytes(colour.clip(0, 1)).tobytes() * 3)[:3].hex()
    return (
        f'<span style="display:inline-block;width:1.2em;height:1.2em;vertical-align:-0.25em;'
        f'border:1px solid;border-radius:0.25em;background:#{code}"></span>'
    )


def parameter_tables(mixtures: Sequence[Mixture], names: Sequence[str]) -> str:
    tables = []
    for mixture, name in zip(mixtures, names, strict=True):
        rows = [("", "<i>φ</i>", "<i>μ</i>", "1000 Σ")] + [
            (swatch(mean), f"{weight:.3f}", matrix(mean[:, np.newaxis], 3), matrix(1000 * cov, 2))
            for weight, mean, cov in zip(
                mixture.weights, mixture.means, mixture.covariances, strict=True
            )
        ]
        cells = "".join(f"<div>{cell}</div>" for row in rows for cell in row)
        tables.append(
            f'<div style="text-align:center"><b>{escape(name)}</b></div><div style="display:grid;'
            "grid-template-columns:repeat(4,auto);gap:0.6em 0.8em;justify-content:center;"
            f'align-items:center;text-align:center">{cells}</div>'
        )
    return side_by_side(tables, 21)
