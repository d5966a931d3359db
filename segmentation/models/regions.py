"""Mixtures of whole regions' colours, which a few thousand pixels describe well enough."""

import numpy as np

from segmentation.arrays import Floats, Mask
from segmentation.imaging.images import with_channels
from segmentation.models.clustering import cluster_colours
from segmentation.models.mixture import Mixture, estimate_mixture, mixture_costs
from segmentation.progress import report

SAMPLE_SIZE = 3000
KMEANS_ITERATIONS = 5
# About a photograph's noise. With less, a saturated sky would get a needle of a Gaussian.
NOISE_VARIANCE = 1e-5


def sample_pixels(image: Floats, region: Mask, at_most: int = SAMPLE_SIZE) -> Floats:
    """(N, channels) values from all over the region, the same ones every time."""
    pixels = np.flatnonzero(region)
    if len(pixels) > at_most:
        # One from each equal stretch, at a random place so as not to line up with the columns.
        places = np.arange(at_most) + np.random.default_rng(0).random(at_most)
        pixels = pixels[(places * len(pixels) / at_most).astype(int)]
    return with_channels(image).reshape(region.size, -1)[pixels]


def fit_region(image: Floats, region: Mask, k: int, seed: int = 0) -> Mixture:
    report("Fitting the colours")
    colours = sample_pixels(image, region)
    clusters = cluster_colours(colours, k, KMEANS_ITERATIONS, seed)
    return estimate_mixture(colours, clusters, NOISE_VARIANCE)


def refit_region(image: Floats, region: Mask, mixture: Mixture) -> Mixture:
    """Give each colour to its likeliest component, and estimate the components again."""
    colours = sample_pixels(image, region)
    likeliest = mixture_costs(colours[np.newaxis], mixture.components)[0].argmin(axis=1)
    return estimate_mixture(colours, likeliest, NOISE_VARIANCE)
