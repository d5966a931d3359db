import json

import numpy as np
import pytest

from segmentation import Histogram, segment
from segmentation.models.histogram import fit_histogram, smooth


def test_a_value_on_an_edge_goes_to_the_lower_bin():
    # Octave: hist([0.125 0.375 0.625 0.875], linspace(0, 1, 5))
    density = fit_histogram(np.array([0.125, 0.375, 0.625, 0.875]), bins=5, sigma=0)
    assert density.counts.tolist() == [1, 1, 1, 1, 0]


def test_a_filter_longer_than_the_histogram():
    # Octave: p = conv([3 1], fspecial('gaussian', [1 5], 1), 'same'); p / sum(p)
    density = fit_histogram(np.array([0, 10, 100, 200]) / 255, bins=2, sigma=1)
    np.testing.assert_allclose(density.pdf, [0.5612296656009272, 0.4387703343990728], atol=1e-12)


@pytest.mark.parametrize(
    ("sigma", "size"), [(0, 1), (0.2, 1), (0.4, 3), (1.4000000000000001, 7), (2, 11)]
)
def test_the_filter_is_the_smallest_odd_size_of_five_sigma(sigma, size):
    assert np.count_nonzero(smooth(np.eye(41)[20], sigma)) == size


def test_colour_is_weighted_to_grey_and_ties_are_background():
    image = np.array([[[1, 0, 0], [0, 1, 0], [0.2989] * 3, [0.587] * 3, [1, 1, 1]]])
    result = segment(image, [[1, 2, 0, 0, 0]], Histogram(bins=256, sigma=0))
    assert result.mask.tolist() == [[True, False, True, False, False]]
    assert np.isfinite(result.costs).all()


def test_golden_values(golden):
    for case in json.loads((golden / "octave-histograms.json").read_text())["cases"]:
        samples = np.array(case["samples"], np.uint8 if case["kind"] == "uint8" else float)
        scribbles = np.repeat([[1], [2]], len(samples), axis=1)
        settings = Histogram(case["bins"], case["sigma"])
        density = segment(np.array([samples, samples]), scribbles, settings).models[0]
        assert density.counts.tolist() == case["counts"], case["name"]
        np.testing.assert_allclose(density.pdf, case["pdf"], rtol=0, atol=1e-12)
