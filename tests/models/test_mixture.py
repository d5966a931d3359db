import json
import math

import numpy as np
import pytest
from scipy import special, stats
from sklearn.cluster import KMeans

from segmentation import GMM, segment
from segmentation.fast.compiling import exp_negative, log_small
from segmentation.models.mixture import estimate_mixture
from tests.pictures import random_scene


@pytest.mark.parametrize("seed", range(8))
def test_costs_agree_with_scikit_learn_and_scipy(seed):
    rng = np.random.default_rng(seed)
    image, scribbles = random_scene(rng, 23, 31)
    k = int(rng.integers(1, 21))
    result = segment(image, scribbles, GMM(k=k, seed=seed))
    colours = np.atleast_3d(image)
    for index in 0, 1:
        samples = colours[scribbles == index + 1]
        clusters = KMeans(k, n_init=1, max_iter=100, random_state=seed).fit_predict(samples)
        terms = []
        for members in (samples[clusters == cluster] for cluster in range(k)):
            covariance = np.cov(members.T, bias=True) + 1e-6 * np.eye(samples.shape[1])
            density = stats.multivariate_normal(members.mean(axis=0), covariance)
            terms.append(np.log(len(members) / len(samples)) + density.logpdf(colours))
        expected = -special.logsumexp(terms, axis=0)
        np.testing.assert_allclose(result.costs[..., index], expected, rtol=1e-8, atol=1e-9)
        plain = result.models[index].log_density(colours.reshape(-1, colours.shape[2]))
        np.testing.assert_allclose(-plain, expected.ravel(), rtol=1e-8, atol=1e-9)


def test_the_vectorised_exp_and_log_are_as_exact_as_stated():
    assert max(abs(exp_negative(x) - math.exp(x)) for x in np.linspace(-60, 0, 2001)) < 1e-12
    assert max(abs(log_small(x) - math.log(x)) for x in np.linspace(1, 20, 2001)) < 1e-12


def test_k_falls_to_the_number_of_colours_and_says_so(recwarn):
    logo = np.array([[[1, 0, 0], [1, 1, 0], [1, 0, 0], [0, 0, 1], [0, 0, 1]]], float)
    result = segment(logo, [[1, 1, 1, 2, 0]], GMM(k=5))
    assert [len(model.weights) for model in result.models] == [2, 1]
    assert "has K = 2" in result.notes[0]
    assert result.mask.tolist() == [[True, True, True, False, False]]
    assert not recwarn


def test_a_colour_far_from_both_models_goes_to_the_nearer():
    assert segment([[0.1, 0.0, 1.0]], [[1, 2, 0]], GMM()).mask[0, 2]


def test_golden_values(golden):
    for case in json.loads((golden / "octave-gmm.json").read_text())["cases"]:
        samples, clusters = np.array(case["samples"]) / 255, np.array(case["assignments"])
        mixture = estimate_mixture(samples, clusters, regularisation=0)
        for found, name in (
            (mixture.weights, "phi"),
            (mixture.means, "mu"),
            (mixture.covariances, "cov"),
        ):
            np.testing.assert_allclose(found, case[name], rtol=0, atol=1e-12)
        log_density = mixture.log_density(np.array(case["queries"]) / 255)
        np.testing.assert_allclose(log_density, case["log_density"], rtol=1e-9)
