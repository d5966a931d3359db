import numpy as np
import pytest

from segmentation import GraphCut
from segmentation.graph.small_graph import W1, SmallGraph
from segmentation.methods.segmenting import segment_scene
from segmentation.stages import Picture, Scene
from segmentation.workflows import small_graphs
from tests.pictures import random_scene


@pytest.mark.parametrize("seed", range(40))
def test_every_step_is_feasible_and_the_last_is_maximal(seed):
    rng = np.random.default_rng(seed)
    costs = rng.normal(2, 6, (*rng.integers(1, 6, 2), 2))
    costs[0, 0, seed % 2] = np.inf
    edges = small_graphs.uniform_graph(costs, 1, rng.choice([4, 8])).weights
    graph = SmallGraph(costs, edges * 4 * rng.random(edges.shape))
    for before, step in zip(graph.steps, graph.steps[1:], strict=False):
        assert (step.flow <= graph.capacities + 1e-9).all()
        np.testing.assert_allclose(step.flow, -step.flow.T)
        np.testing.assert_allclose(step.flow[:W1].sum(axis=1), 0, atol=1e-9)
        assert step.total == pytest.approx(before.total + step.amount)
    flow = pytest.approx(graph.steps[-1].total, abs=1e-8)
    assert graph.pymaxflow_value() == flow
    assert graph.cut_value(graph.best_mask) == flow
    assert graph.energy(graph.best_mask) - graph.shifts.sum() == flow


@pytest.mark.parametrize("neighbourhood", [4, 8])
def test_a_patch_has_the_whole_cuts_labels(neighbourhood):
    rng = np.random.default_rng(0)
    image, scribbles = random_scene(rng, 12, 14)
    scene = Scene(Picture(image), scribbles)
    result = segment_scene(scene, GraphCut(2, 0.1, 0.4, neighbourhood))
    for y, x in np.ndindex(4, 5):
        window = small_graphs.patch_window((12, 14), 3 * y + 1, 3 * x, side=5)
        patch = small_graphs.patch_graph(scene, result, window)
        np.testing.assert_array_equal(patch.best_mask, result.mask[window])
