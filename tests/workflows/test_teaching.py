"""Explanations, prepared failures, sweeps, comparisons and k-means steps."""

import math
from dataclasses import replace

import numpy as np
import pytest

from segmentation import GMM, GraphCut, GuidedCut, Histogram, SegmentationError, segment
from segmentation.graph.energy import data_energy, smoothness_energy
from segmentation.imaging.metrics import fragments, iou
from segmentation.lessons.kmeans_steps import cluster_scribbles, iterations_taken
from segmentation.methods.registry import SCRIBBLE_METHODS
from segmentation.methods.segmenting import segment_scene
from segmentation.stages import Picture, Scene
from segmentation.workflows.comparison import compare
from segmentation.workflows.explanation import explain_pixel
from segmentation.workflows.failures import FAILURES
from segmentation.workflows.sweeps import sweep
from tests.pictures import disc_scene

PIXELS, SCRIBBLES, TRUTH = disc_scene(24, 32, noise=0.3)
SCENE = Scene(Picture(PIXELS / 255), SCRIBBLES)


@pytest.mark.parametrize("neighbourhood", [4, 8])
def test_an_explanation_prices_a_flip_as_the_energy_does(neighbourhood):
    result = segment_scene(SCENE, GraphCut(2, 0.2, 1, neighbourhood))
    for y, x in np.ndindex(SCRIBBLES.shape):
        why = explain_pixel(SCENE, result, y, x)
        assert why.costs == tuple(result.costs[y, x])
        assert why.is_foreground == result.mask[y, x]
        for other in why.neighbours:
            similarity = math.exp(-other.squared_difference / (2 * result.beta))
            assert other.weight == pytest.approx(0.2 + similarity / other.distance, rel=1e-5)
        flipped = result.mask.copy()
        flipped[y, x] ^= True
        change = (
            data_energy(flipped, result.costs)
            + smoothness_energy(flipped, result.weights)
            - result.energy
        )
        now, then = (
            why.costs[not label] + why.boundary_cost(label)
            for label in (why.is_foreground, not why.is_foreground)
        )
        assert then - now == pytest.approx(change, abs=1e-6)


def test_the_sentences():
    scene = Scene(
        Picture(np.array([[0.8, 0.8, 0.2, 0.8, 0.8, 0.2]])), np.uint8([[1, 0, 0, 0, 1, 2]])
    )
    cut = GraphCut(lambda1=106, lambda2=0, model="histogram", sigma=0)

    def sentence(settings, x):
        return explain_pixel(scene, segment_scene(scene, settings), 0, x).sentence

    # An empty bin costs −log 10⁻¹² = 27.6, and the pixel has two neighbours.
    assert sentence(cut, 2) == (
        "It is foreground. Its intensity is over 100,000 times more likely for background than "
        "for foreground. As background, it would pay 27.6 less for its intensity, but 212.0 more "
        "for its edges."
    )
    assert "27.6 more for its intensity, but 2.0 less" in sentence(replace(cut, lambda1=1), 2)
    assert "27.63 less for its intensity, but 27.64" in sentence(replace(cut, lambda1=13.82), 2)
    assert "marked so" in sentence(cut, 0)
    assert "edges" not in sentence(Histogram(), 0)


@pytest.mark.parametrize("failure", FAILURES.values(), ids=list(FAILURES))
def test_a_prepared_failure_fails_and_is_cured(failure):
    pixels, scribbles, truth = failure.make()
    assert truth[scribbles == 1].all() and not truth[scribbles == 2].any()
    assert iou(segment(pixels, scribbles, failure.fails).mask, truth) < 0.7
    assert iou(segment(pixels, scribbles, failure.cured).mask, truth) > 0.97


def test_each_failure_fails_in_the_way_that_it_says():
    def outcome(name, settings=None):
        pixels, scribbles, truth = FAILURES[name].make()
        return segment(pixels, scribbles, settings or FAILURES[name].fails).mask, truth

    mask, truth = outcome("too-many-bins")
    assert mask[truth].mean() < 0.5 and not mask[~truth].any()
    assert iou(*outcome("too-many-bins", Histogram(256, sigma=10))) > 0.97
    assert all(iou(*outcome("equal-grey", Histogram(bins))) < 0.3 for bins in (2, 8, 64, 1024))
    assert fragments(outcome("noise")[0]) > 500
    mask, truth = outcome("thin-structure")
    assert mask[70:90, 110:130].all() and mask[~truth].mean() < 0.002
    assert outcome("same-colour")[0][60:100, 152:192].mean() > 0.8
    mask, _ = outcome("blocky-edges")
    assert len({row.tobytes() for row in mask[25:60]}) == 1


def test_a_sweep_is_the_same_as_separate_runs():
    cells = list(sweep(SCENE, GraphCut(lambda1=0), {"k": [1, 3], "lambda2": [0, 1, 9]}, TRUTH))
    assert len(cells) == 6
    for cell in cells:
        alone = segment(PIXELS, SCRIBBLES, GraphCut(lambda1=0, **cell.values))
        np.testing.assert_array_equal(cell.mask, alone.mask)
        assert cell.measures["Data energy"] + cell.measures["Smoothness energy"] == alone.energy
        assert cell.measures["IoU"] == (alone.mask & TRUTH).sum() / (alone.mask | TRUTH).sum()


def test_a_bad_sweep_is_refused():
    with pytest.raises(SegmentationError, match="100 cells"):
        sweep(SCENE, GraphCut(), {"lambda1": range(1000), "lambda2": range(1000)})
    with pytest.raises(SegmentationError, match="no parameter 'bins'"):
        list(sweep(SCENE, GMM(), {"bins": [4]}))


def test_no_method_has_less_energy_than_the_cut():
    entries = compare(SCENE, tuple(method() for method in SCRIBBLE_METHODS.values()), GraphCut())
    least = segment(PIXELS, SCRIBBLES).energy
    assert entries[2].energy == pytest.approx(least) == min(entry.energy for entry in entries)
    assert entries[1].energy > least


def test_kmeans_steps_descend_and_end_on_the_results_models():
    last = iterations_taken(SCENE, 4, 100, 0)
    steps = [cluster_scribbles(SCENE, 4, step, 0)[1] for step in range(1, last + 1)]
    errors = [((s.colours - s.mixture.means[s.clusters]) ** 2).sum(axis=1).mean() for s in steps]
    assert last > 2 and errors == sorted(errors, reverse=True)
    assert [step.squared_error for step in steps] == pytest.approx(errors)
    np.testing.assert_array_equal(
        steps[-1].mixture.means, segment_scene(SCENE, GMM(4)).models[1].means
    )


def test_an_island_that_the_guided_cut_dropped_is_explained_as_one():
    pixels, scribbles, _ = FAILURES["same-colour"].make()
    scribbles[20:, 160:] = 0
    scene = Scene(Picture(pixels / 255), scribbles)
    result = segment_scene(scene, GuidedCut(bias=1))
    assert "island" in explain_pixel(scene, result, 80, 172).sentence
    assert "island" not in explain_pixel(scene, result, 150, 10).sentence
