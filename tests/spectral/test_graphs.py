import itertools
import math

import numpy as np
import pytest
from skimage.data import chelsea

from segmentation.imaging.region_metrics import worst_region_iou
from segmentation.methods.partitioning import partition
from segmentation.methods.spectral.picture_graphs import RADIUS
from segmentation.methods.spectral.settings import NormalizedCut
from segmentation.methods.spectral.sigmas import FLOOR
from segmentation.spectral.graph import Graph, ncut


def pair_by_pair(image, affinity):
    pixels = list(np.ndindex(image.shape))
    return [[affinity(math.dist(p, q), image[p] - image[q]) for q in pixels] for p in pixels]


@pytest.mark.parametrize("combine", ["product", "sum"])
def test_all_pairs_weights_follow_the_formula(combine):
    def affinity(distance, difference):
        near, alike = math.exp(-(distance**2) / 8), math.exp(-(difference**2) / 0.18)
        return near * alike if combine == "product" else (near + alike) / 2

    image = np.random.default_rng(0).random((4, 6))
    result = partition(image, NormalizedCut(2, 2, 0.3, combine=combine))
    assert result.graph == "all-pairs"
    np.testing.assert_allclose(result.weights, pair_by_pair(image, affinity))


@pytest.mark.parametrize("shape", [(8, 9), (1, 9), (9, 1), (6, 2), (5, 4)])
def test_pixel_graph_links_exactly_the_pixels_within_its_radius(shape):
    def affinity(distance, difference):
        alike = math.exp(-(difference**2) / 0.18) + FLOOR
        return math.exp(-(distance**2) / 8) * alike * (distance <= RADIUS)

    image = np.random.default_rng(0).random(shape)
    result = partition(image, NormalizedCut(2, 2, 0.3, graph="pixels"))
    np.testing.assert_allclose(result.weights.toarray(), pair_by_pair(image, affinity))


def test_superpixels_stand_for_every_pixel_of_the_full_picture():
    image = chelsea()
    result = partition(image)
    assert (result.graph, result.settings.features) == ("superpixels", "colour+texture")
    assert result.source.graph.sizes.sum() == pytest.approx(image.size / 3)


def test_noise_does_not_multiply_the_superpixels():
    assert len(partition(np.random.default_rng(0).random((60, 70, 3))).source.graph) <= 1200


def test_ncut_is_the_sum_of_cut_over_association():
    rng = np.random.default_rng(0)
    weights = rng.random((12, 12))
    weights += weights.T
    labels = np.arange(12) % 3
    expected = sum(
        weights[i, j] / weights[labels == labels[i]].sum()
        for i, j in itertools.product(range(12), repeat=2)
        if labels[i] != labels[j]
    )
    assert ncut(Graph(weights, np.ones(12)), labels) == pytest.approx(expected)


def disc(side):
    return np.hypot(*(np.indices((side, side)) - side * 0.4)) < side / 4


@pytest.mark.parametrize("side", [24, 120])
def test_colour_parts_regions_of_equal_intensity(side):
    image = np.where(disc(side)[..., None], [0.587, 0, 0], [0, 0.2989, 0])
    assert worst_region_iou(partition(image, NormalizedCut(2)).labels, disc(side)) > 0.95
    blind = partition(image, NormalizedCut(2, sigma_intensity=0.1, features="intensity"))
    assert worst_region_iou(blind.labels, disc(side)) < 0.6


def test_texture_parts_regions_of_equal_mean():
    image = 0.5 + disc(160) * 0.05 * (-1) ** np.arange(160)
    assert worst_region_iou(partition(image, NormalizedCut(2)).labels, disc(160)) > 0.85
    blind = partition(image, NormalizedCut(2, sigma_intensity=0.1, features="intensity"))
    assert worst_region_iou(blind.labels, disc(160)) < 0.6


@pytest.mark.parametrize("side", [24, 80])
def test_automatic_sigma_follows_a_faint_contrast(side):
    result = partition(0.5 + 0.02 * disc(side), NormalizedCut(2))
    assert worst_region_iou(result.labels, disc(side)) > 0.95
