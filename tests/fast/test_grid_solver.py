import numpy as np
import pytest
from scipy import ndimage

from segmentation.fast.grid_solver import cut_grid
from segmentation.graph.energy import smoothness_energy
from segmentation.graph.reference import cut_graph, grid_edges
from segmentation.graph.weights import neighbour_weights
from segmentation.progress import listening


def cut_value(mask, preference, weights):
    return abs(preference[mask != (preference > 0)]).sum(dtype=float) + smoothness_energy(
        mask, weights
    )


def random_problem(rng, shape, neighbourhood):
    blur = rng.choice([0, 1, 4])
    image = ndimage.gaussian_filter(rng.random(shape), blur)
    lambdas = rng.choice([0, 1e-3, 0.2, 5, 45, 1000], 2)
    weights, _ = neighbour_weights(image, neighbourhood, *lambdas)
    preference = ndimage.gaussian_filter(rng.normal(size=shape), blur) * rng.choice([0.1, 10, 1e6])
    for sign in 1, -1:
        preference[rng.random(shape) < rng.choice([0.002, 0.2])] = sign * np.inf
    return preference.astype(np.float32), weights


@pytest.mark.parametrize("neighbourhood", [4, 8])
def test_the_cut_is_as_cheap_as_pymaxflows(neighbourhood):
    rng = np.random.default_rng(neighbourhood)
    shapes = [(1, 1), (1, 200), (200, 1), (129, 131), *rng.integers(2, 90, (150, 2))]
    for shape in shapes:
        preference, weights = random_problem(rng, tuple(shape), neighbourhood)
        flow = cut_graph(preference.ravel(), *grid_edges(weights))[1]
        value = cut_value(cut_grid(preference, weights), preference, weights)
        assert value == pytest.approx(flow, rel=1e-5, abs=1e-9)


@pytest.mark.parametrize("neighbourhood", [4, 8])
def test_ties_go_to_the_background_in_both_solvers(neighbourhood):
    rng = np.random.default_rng(1)
    for _ in range(40):
        shape = tuple(rng.integers(1, 50, 2))
        weights, _ = neighbour_weights(np.zeros(shape), neighbourhood, 1, 0)
        preference = rng.integers(-4, 5, shape).astype(np.float32)
        expected = cut_graph(preference.ravel(), *grid_edges(weights))[0]
        np.testing.assert_array_equal(cut_grid(preference, weights).ravel(), expected)
    assert not cut_grid(0 * preference, weights).any()


@pytest.mark.parametrize("block", [1, 2, 16, 32])
def test_the_heaviest_edges_and_scribbles_do_not_overflow(block):
    y, x = np.indices((160, 160)) // block
    preference = np.where((y + x) % 2, np.inf, -np.inf).astype(np.float32)
    weights, _ = neighbour_weights(np.zeros((160, 160)), 8, 1000, 0)
    np.testing.assert_array_equal(cut_grid(preference, weights), preference > 0)


def test_a_listener_can_cancel_a_long_cut():
    rng = np.random.default_rng(0)
    weights, _ = neighbour_weights(rng.random((400, 400)), 8, 5, 45)

    def cancel(activity, fraction):
        raise KeyboardInterrupt

    with listening(cancel), pytest.raises(KeyboardInterrupt):
        cut_grid(rng.normal(size=(400, 400)).astype(np.float32), weights)
