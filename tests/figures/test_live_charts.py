"""The numbers behind the charts that the browser draws."""

import numpy as np
import pytest
from scipy.stats import multivariate_normal

from segmentation import GMM, Histogram, segment
from segmentation.figures.live.colours import colour_chart, colour_spread, flattened
from segmentation.figures.live.densities import histogram_chart, mixture_chart

NAMES = "a", "b", "c", "d"


def scene(*channels):
    """Three classes, with a gap in their numbers."""
    rng = np.random.default_rng(0)
    scribbles = np.zeros((60, 60), np.uint8)
    scribbles[::6, :20], scribbles[::6, 20:40], scribbles[::6, 40:] = 1, 2, 4
    ramp = np.linspace(0.2, 0.8, 60).reshape(60, *[1] * len(channels))
    noisy = ramp + 0.1 * rng.normal(size=(60, 60, *channels))
    return np.round(noisy.clip(0, 1) * 255).astype(np.uint8), scribbles


@pytest.mark.parametrize("settings", [Histogram(4, 0), Histogram(256, 0), Histogram(37, 2), GMM(2)])
def test_the_winner_strip_gives_every_pixel_its_label(settings):
    grey, scribbles = scene()
    result = segment(grey, scribbles, settings)
    chart = (mixture_chart if isinstance(settings, GMM) else histogram_chart)(result, NAMES)
    ends, labels = zip(*((each["to"], each["label"]) for each in chart["winners"]), strict=True)
    np.testing.assert_array_equal(np.take(labels, np.searchsorted(ends, grey / 255)), result.labels)
    assert [each["name"] for each in chart["classes"]] == ["a", "b", "d"]
    widths = np.diff(chart["edges"]) if isinstance(settings, GMM) else 1
    for each in chart["classes"]:
        assert np.sum(widths * np.array(each["bars"])) == pytest.approx(1, abs=1e-3)


def test_ellipsoids_reach_two_deviations_and_the_flat_view_is_the_marginal():
    result = segment(*scene(3), GMM(2))
    spread = colour_spread(result.scene.picture)
    chart, plane = colour_chart(spread, result, NAMES), spread.directions[:2]
    for each, mixture in zip(chart["classes"], result.models, strict=True):
        for gaussian, covariance in zip(each["gaussians"], mixture.covariances, strict=True):
            axes = np.array(gaussian["axes"])
            np.testing.assert_allclose(axes.T @ axes, 4 * covariance, atol=1e-5)

    depths, mixture = np.linspace(-2, 2, 4001), result.models[0]
    point = mixture.means[0] @ plane.T + 0.03
    line = point @ plane + depths[:, np.newaxis] * spread.directions[2]
    parts = zip(mixture.weights, mixture.means, mixture.covariances, strict=True)
    summed = sum(phi * multivariate_normal(mu, sigma).pdf(line) for phi, mu, sigma in parts)
    flat = np.exp(flattened(mixture, plane).log_density(point[np.newaxis]))
    assert flat[0] == pytest.approx(np.trapezoid(summed, depths))
