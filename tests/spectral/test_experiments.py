from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from segmentation.methods.spectral.settings import NormalizedCut
from segmentation.spectral.synthetic import add_noise, shapes
from segmentation.workflows.experiments import (
    EXPERIMENTS,
    FINDINGS,
    FOURTH_TEST_SOLUTIONS,
    run_cell,
)

# From a separate implementation of the same definitions: the affinity cut, then the normalized.
REFERENCE_ARI = {
    1: [[0.60, 1, 1], [1, 1, 1]],
    2: [[0.80, 0.82, 0.83], [0.52, 0.92, 0.89]],
    3: [[0.18, 0.18, 0.18], [0.29, 0.29, 1]],
    4: [[0.15, 0.16, 0.01], [0.44, 0.29, 0.29]],
}


@cache
def scores(test, settings, side=25, seeds=10):
    """ARI and worst-region IoU, each over the noise seeds."""
    experiment = EXPERIMENTS[test]
    pictures = (
        experiment.picture(seed=s, side=side) for s in range(seeds if experiment.noise else 1)
    )
    cells = (run_cell(*picture, settings) for picture in pictures)
    return np.array([(cell.ari, cell.worst_iou) for cell in cells]).T


def ari(test, change=lambda settings: settings):
    grid = EXPERIMENTS[test].grid
    return np.array([[scores(test, change(cell))[0].mean() for cell in row] for row in grid])


@pytest.mark.parametrize("test", EXPERIMENTS)
def test_the_reference_table_is_reproduced(test):
    np.testing.assert_allclose(ari(test), REFERENCE_ARI[test], atol=0.01)


@pytest.mark.parametrize("test", EXPERIMENTS)
def test_the_published_sigmas_alone_do_as_well(test):
    alone = ari(test, lambda cell: replace(cell, threshold=None, split=None))
    assert (alone >= np.array(REFERENCE_ARI[test]) - 0.02).all()


@pytest.mark.parametrize(("side", "seeds"), [(25, 10), (40, 2), (64, 2)])
@pytest.mark.parametrize("test", EXPERIMENTS)
def test_automatic_settings_solve_every_test(test, side, seeds):
    aris, ious = scores(test, NormalizedCut(EXPERIMENTS[test].segments), side, seeds)
    assert aris.min() >= 0.95
    assert ious.min() >= 0.9


@pytest.mark.parametrize("seed", range(10))
def test_automatic_settings_find_moved_shapes(seed):
    rng = np.random.default_rng(seed)
    corners = rng.permutation([(3, 3), (3, 16), (16, 3), (16, 16)])[:3]
    image, truth = shapes(25, tuple(corners + rng.integers(0, 6, (3, 2))))
    cell = run_cell(add_noise(image, 0.2, seed=seed), truth, NormalizedCut(4))
    assert cell.ari >= 0.95
    assert cell.worst_iou >= 0.9


def test_automatic_settings_part_shapes_two_pixels_apart():
    image, truth = shapes(40, ((20, 10), (20, 17), (5, 30)))
    assert run_cell(image, truth, NormalizedCut(4)).worst_iou == 1


@pytest.mark.parametrize("settings", FOURTH_TEST_SOLUTIONS.values())
def test_the_fourth_test_is_solved(settings):
    assert scores(4, settings)[1].min() >= 0.9


def test_only_blurred_noise_touches_black():
    assert not add_noise(np.zeros((25, 25)), 0.2).any()
    assert add_noise(np.full((25, 25), 0.5), 0.1, "blurred").std() == pytest.approx(0.1)


def parts_shapes_from_background(test, settings):
    image, truth = EXPERIMENTS[test].picture()
    labels = run_cell(image, truth, settings).result.labels
    return np.isin(labels[truth == 0], labels[truth > 0]).mean() < 0.05


def test_findings_say_what_the_experiments_show():
    by_least_ncut = replace(EXPERIMENTS[3].grid[0][1], split="least-ncut")
    misprinted = EXPERIMENTS[4].grid[0][2]
    sums = ari(3, lambda cell: replace(cell, combine="sum"))
    assert {key: finding.reproduces for key, finding in FINDINGS.items()} == {
        "stripes": ari(1)[1].min() == 1 > ari(1)[0, 0],
        "noise": ari(2)[1].max() > ari(2)[0].max() > 0.8,
        "narrowing": ari(3)[1, 2] == 1 > ari(3)[1, :2].max(),
        "impossible": scores(3, by_least_ncut)[0, 0] < 1,
        "background": parts_shapes_from_background(4, misprinted),
        "unsolved": ari(4).max() < 0.5,
        "sum": sums.max() > 0.5,
    }
    assert all(parts_shapes_from_background(3, cell) for cell in EXPERIMENTS[3].grid[0])
    assert parts_shapes_from_background(4, replace(misprinted, sigma_intensity=0.3))
