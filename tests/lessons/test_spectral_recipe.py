"""The steps under "Write it yourself" on Spectral cuts, followed to the letter."""

import numpy as np
import pytest

from segmentation import NormalizedCut, partition
from segmentation.workflows.experiments import EXPERIMENTS


def picture_of(test):
    r, c = np.indices((25, 25))
    square = (r >= 1) & (r <= 5) & (c >= 1) & (c <= 5)
    disc = (r - 3) ** 2 + (c - 21) ** 2 <= 5
    triangle = (r >= 19) & (r <= 23) & (abs(c - 12) <= r - 19)
    image = (c >= 7) / 2 + (c >= 15) / 2 if test <= 2 else 1.0 - (square | disc | triangle)
    g = np.random.default_rng(0).standard_normal((25, 25))
    return image if test % 2 else np.clip(image * (1 + 0.2 * g), 0, 1)


def automatic_sigmas(image):
    differences = np.append(np.diff(image, axis=0), np.diff(image, axis=1))
    return 1.2, min(1.15 * np.sqrt(np.mean(differences**2)), np.ptp(image) / 5)


def two_means(y):
    above = y > (y.min() + y.max()) / 2
    while not np.array_equal(above, now := y > (y[above].mean() + y[~above].mean()) / 2):
        above = now
    return above


def normalized_cut(image, k, sigma_d, sigma_i):
    p, i = np.indices(image.shape).reshape(2, -1).T, image.ravel()
    w = np.exp(-((p[:, None] - p) ** 2).sum(axis=2) / (2 * sigma_d**2))
    w *= np.exp(-((i[:, None] - i) ** 2) / (2 * sigma_i**2))
    d = w.sum(axis=1)
    u = np.sqrt(d) / np.linalg.norm(np.sqrt(d))
    z = np.linalg.eigh(np.eye(len(d)) - w / np.sqrt(np.outer(d, d)) + 3 * np.outer(u, u))[1]
    vectors = z[:, : k - 1].T / np.sqrt(d)

    def ncut(labels):
        return sum(w[labels == c][:, labels != c].sum() / d[labels == c].sum() for c in set(labels))

    labels = np.zeros(len(d), int)
    for number in range(1, k):
        possible = []
        for segment in range(number):
            nodes = np.flatnonzero(labels == segment)
            for y in vectors[:, nodes]:
                if np.ptp(y) > 1e-6 * abs(y).max():
                    above = two_means(y)
                    possible.append(labels.copy())
                    possible[-1][min(nodes[above], nodes[~above], key=len)] = number
        labels = min(possible, key=ncut)
    return labels.reshape(image.shape)


@pytest.mark.parametrize("sigmas", [None, (5, 0.2), (25, 0.35)])
@pytest.mark.parametrize("test", EXPERIMENTS)
def test_the_recipe_gives_the_products_labels(test, sigmas):
    image, k = picture_of(test), EXPERIMENTS[test].segments
    np.testing.assert_array_equal(image, EXPERIMENTS[test].picture()[0])
    expected = normalized_cut(image, k, *(sigmas or automatic_sigmas(image)))
    np.testing.assert_array_equal(
        partition(image, NormalizedCut(k, *sigmas or ())).labels, expected
    )
