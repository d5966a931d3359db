import itertools

import numpy as np
import pytest

from segmentation.fast.expansion import Expander
from segmentation.graph.energy import likeliest_class, total_energy, unary_costs
from segmentation.graph.expansion import best_labels, expand, record_moves, stuck_example
from segmentation.graph.reference import grid_edges
from segmentation.graph.weights import neighbour_weights


def random_problem(seed, shape, classes):
    rng = np.random.default_rng(seed)
    lambdas = rng.choice([0, 0.2, 1]), rng.choice([0, 0.5, 2])
    weights = neighbour_weights(rng.random(shape), rng.choice([4, 8]), *lambdas).values
    scribbles = rng.integers(1, classes + 1, shape, np.uint8) * (rng.random(shape) < 0.15)
    return rng.normal(0, 3, (*shape, classes)), weights, scribbles


def energies(labellings, costs, weights, scribbles):
    """Of (count, pixels) labellings, from the list of edges."""
    q = unary_costs(costs, scribbles).reshape(scribbles.size, -1)
    pairs, r = grid_edges(weights)
    differ = labellings[:, pairs[:, 0]] != labellings[:, pairs[:, 1]]
    return q[np.arange(scribbles.size), labellings - 1].sum(axis=1) + differ @ r.astype(float)


@pytest.mark.parametrize("solver", ["grid", "pymaxflow"])
@pytest.mark.parametrize("seed", range(30))
def test_no_single_move_improves_the_result(seed, solver):
    if solver == "pymaxflow":
        pytest.importorskip("maxflow")
    shape, classes = [(3, 4), (1, 9), (5, 2)][seed % 3], 3 + seed % 6
    problem = random_problem(seed, shape, classes)
    labels = best_labels(*problem, solver).ravel()
    energy = energies(labels[np.newaxis], *problem)[0]
    assert np.isfinite(energy)  # No scribble is overruled.
    subsets = np.array(list(itertools.product([False, True], repeat=labels.size)))
    for alpha in range(1, classes + 1):
        assert energies(np.where(subsets, alpha, labels), *problem).min() > energy - 1e-4


@pytest.mark.parametrize("seed", range(8))
def test_each_compiled_move_is_the_plain_one(seed):
    """These are large enough for the coarse start, and for a flow to be used again."""
    costs, weights, scribbles = random_problem(seed, (37, 42), 4)
    moves, q = record_moves(costs, weights, scribbles), unary_costs(costs, scribbles)
    for before, after in itertools.pairwise(moves):
        plain = expand(q, weights, before.labels, after.alpha)
        assert after.energy == pytest.approx(total_energy(plain, q, weights), abs=1e-3)
        assert (after.energy < before.energy) == (after.changed > 0)
    assert (moves[-1].labels == best_labels(costs, weights, scribbles)).all()


@pytest.mark.parametrize("seed", range(4))
def test_a_start_from_a_small_copy_ends_where_no_move_helps(seed):
    costs, _, scribbles = random_problem(seed, (65, 70 + seed), 4)
    weights = neighbour_weights(costs[..., 0], 4 + 4 * (seed % 2), 0.2, 1).values
    costs[..., 1], scribbles[scribbles == 2] = np.inf, 0  # A class that is left out.
    moves, q = record_moves(costs, weights, scribbles), unary_costs(costs, scribbles)
    assert (moves[0].labels != likeliest_class(q)).any()
    assert np.isfinite(total_energy(moves[-1].labels, q, weights))
    for alpha in 1, 3, 4:
        moved = expand(q, weights, moves[-1].labels, alpha)
        assert total_energy(moved, q, weights) > moves[-1].energy - 1e-3


def test_without_weights_a_tie_goes_to_the_later_class_as_it_does_per_pixel():
    costs = np.random.default_rng(0).integers(2, size=(64, 64, 3)).astype(float)
    labels = best_labels(costs, np.zeros((4, 64, 64), np.float32), np.zeros((64, 64), np.uint8))
    assert (labels == 3 - costs[..., ::-1].argmin(axis=2)).all()


def test_flows_are_not_kept_for_a_large_picture(monkeypatch):
    problem = random_problem(1, (20, 30), 3)
    expected = best_labels(*problem)
    monkeypatch.setattr("segmentation.fast.expansion.MOST_NODES_KEPT", 100)
    assert (best_labels(*problem) == expected).all()
    expander = Expander(*problem)
    expander.expand(expected, 1)
    assert not expander.latest


def test_the_moves_can_stop_above_the_minimum():
    moves = record_moves(*stuck_example())
    assert [move.energy for move in moves] == [8, 7, 7, 7]
    assert moves[-1].labels.tolist() == [[1, 1, 3]]
    every = np.array(list(itertools.product([1, 2, 3], repeat=3)))
    assert energies(every, *stuck_example()).min() == 5
