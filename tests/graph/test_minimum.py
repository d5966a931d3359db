"""The cut against brute force, with the energy written out again from its definition."""

import itertools
import math

import numpy as np
import pytest

from segmentation import GraphCut, segment
from tests.pictures import random_scene


def energies_of_all_masks(image, scribbles, costs, settings):
    pixels, colours = list(np.ndindex(scribbles.shape)), np.atleast_3d(image)
    reach = 1 if settings.neighbourhood == 4 else 1.5
    pairs = [
        (i, j, math.dist(t, s), ((colours[t] - colours[s]) ** 2).sum())
        for (i, t), (j, s) in itertools.combinations(enumerate(pixels), 2)
        if math.dist(t, s) <= reach
    ]
    beta = np.mean([pair[3] for pair in pairs])
    masks = np.array(list(itertools.product([False, True], repeat=len(pixels))))
    marks = scribbles.ravel()
    masks = masks[masks[:, marks == 1].all(axis=1) & ~masks[:, marks == 2].any(axis=1)]
    energies = np.where(masks, costs[..., 0].ravel(), costs[..., 1].ravel()).sum(axis=1)
    for i, j, distance, difference in pairs:
        r = settings.lambda1 + settings.lambda2 / distance * math.exp(-difference / (2 * beta))
        energies += r * (masks[:, i] != masks[:, j])
    return dict(zip(map(bytes, masks), energies, strict=True)), beta


@pytest.mark.parametrize("solver", ["grid", "pymaxflow"])
@pytest.mark.parametrize("neighbourhood", [4, 8])
def test_the_energy_is_the_brute_force_minimum(solver, neighbourhood):
    rng = np.random.default_rng(neighbourhood)
    for shape in [(3, 4), (4, 3), (2, 7), (1, 12), (12, 1), (1, 2)] * 6:
        image, scribbles = random_scene(rng, *shape)
        lambdas = rng.choice([0, 0.3, 2, 45, 1000], 2)
        model = str(rng.choice(["gmm", "histogram"]))
        settings = GraphCut(1, *lambdas, neighbourhood, model, bins=6, sigma=1, solver=solver)
        result = segment(image, scribbles, settings)
        energies, beta = energies_of_all_masks(image, scribbles, result.costs, settings)
        least = pytest.approx(min(energies.values()), rel=1e-6, abs=1e-5)
        assert energies[result.mask.tobytes()] == least
        assert result.energy == least
        assert result.beta == pytest.approx(beta, rel=1e-12)
