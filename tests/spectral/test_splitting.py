import numpy as np
import pytest
from sklearn.cluster import KMeans

from segmentation.spectral.graph import Graph, ncut
from segmentation.spectral.splitting import (
    find_splits,
    label_nodes,
    ncut_change,
    squared_error_change,
)
from segmentation.spectral.thresholds import SWEEP_STEPS, best_ncut, median, two_means


@pytest.fixture(params=range(5))
def rng(request):
    return np.random.default_rng(request.param)


@pytest.fixture
def graph(rng):
    weights = rng.random((41, 41)) ** 4
    return Graph(weights + weights.T, rng.integers(1, 5, 41).astype(float))


@pytest.fixture
def values(rng):
    return rng.exponential(size=41)


def test_two_means_agrees_with_scikit_learn(graph, values):
    peer = KMeans(2, init=[[values.min()], [values.max()]], tol=0)
    peer.fit(values[:, None], sample_weight=graph.sizes)
    assert two_means(values, graph) == pytest.approx(peer.cluster_centers_.mean())


def test_median_counts_pixels_not_nodes(graph, values):
    pixels = np.sort(values.repeat(graph.sizes.astype(int)))
    assert median(values, graph) == pixels[(len(pixels) - 1) // 2]


def test_median_still_splits_when_most_values_tie_at_the_top():
    assert median(np.array([0.0, 1, 1]), Graph(np.eye(3), np.ones(3))) < 1


def test_sweep_agrees_with_trying_each_threshold(graph, values):
    levels = np.linspace(values.min(), values.max(), SWEEP_STEPS + 1)[1:-1]
    least = min(ncut(graph, (values > level) * 1) for level in levels)
    assert ncut(graph, (values > best_ncut(values, graph)) * 1) == pytest.approx(least)


def test_squared_error_change_is_after_minus_before(graph, values):
    pixels = values.repeat(graph.sizes.astype(int))
    before, low, high = (p.var() * len(p) for p in (pixels, pixels[pixels < 1], pixels[pixels > 1]))
    assert squared_error_change(values, values > 1, graph) == pytest.approx(low + high - before)


def test_ncut_change_is_after_minus_before(graph, values):
    nodes = np.arange(15, 41)
    before = (np.arange(41) >= 15) * 1
    after = before + before * (values > 1)
    change = ncut_change(graph.among(nodes), values[nodes] > 1, graph.degrees[nodes])
    assert change == pytest.approx(ncut(graph, after) - ncut(graph, before))


@pytest.mark.parametrize("rule", ["squared-error", "least-ncut"])
def test_labels_do_not_depend_on_the_signs_or_lengths_of_vectors(graph, rng, rule):
    vectors = rng.standard_normal((41, 3))
    plain, changed = (
        label_nodes(find_splits(graph, vectors * factors, 5, two_means, rule), 41)
        for factors in (1, [-1, 100, -0.01])
    )
    np.testing.assert_array_equal(plain, changed)
    assert set(plain) == set(range(5))
