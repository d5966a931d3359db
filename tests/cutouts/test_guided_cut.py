import itertools
from unittest import mock

import numpy as np
import pytest
from scipy.special import expit

from benchmarks.cutout_data import load_photographs
from segmentation import GraphCut, GuidedCut, SegmentationError, segment
from segmentation.imaging.metrics import iou
from segmentation.methods.guided_cut.cues import colour
from segmentation.methods.guided_cut.cues.seeds import place_seeds
from segmentation.methods.guided_cut.cues.walker import compare_pairs, random_walk
from segmentation.methods.segmenting import segment_scene
from segmentation.stages import Picture, Scene
from tests.pictures import disc_scene, random_scene


def test_an_unmarked_twin_is_left_out_though_colour_alone_takes_it():
    pixels, scribbles, truth = disc_scene()
    twins = np.hstack([pixels, pixels])
    scribbles, truth = (np.pad(layer, ((0, 0), (0, 80))) for layer in (scribbles, truth))
    assert iou(segment(twins, scribbles, GraphCut()).mask, truth) < 0.55
    result = segment(twins, scribbles, GuidedCut())
    assert iou(result.mask, truth) > 0.99
    walker = next(cue.map for cue in result.cues if cue.name == "Random walker")
    assert walker[20, 40] > 0 > walker[20, 120]


def test_bias_grows_the_object_and_smoothness_shortens_its_outline():
    pixels, scribbles, _ = disc_scene(noise=0.5)
    areas = [segment(pixels, scribbles, GuidedCut(bias=bias)).mask.sum() for bias in (-5, 0, 5)]
    assert areas[0] < areas[1] < areas[2]
    rough, smooth = (segment(pixels, scribbles, GuidedCut(smoothness=s)).mask for s in (0, 3))
    assert np.diff(smooth).sum() < np.diff(rough).sum()


@pytest.mark.parametrize("shape", [(5, 8), (8, 5), (1, 6), (2, 2), (3, 3), (4, 3), (4, 6)])
@pytest.mark.parametrize("further_steps", [[], [(1, -2), (2, 1)]])
def test_the_walker_agrees_with_a_dense_markov_chain(shape, further_steps):
    rng = np.random.default_rng(1)
    seeds = place_seeds(random_scene(rng, *shape)[1], shape)
    values, prior = rng.random(shape), rng.random(shape)
    steps = [(0, 1), (1, 0), *further_steps]
    moves = np.zeros(shape * 2)
    for here, there in itertools.product(np.ndindex(shape), repeat=2):
        if (there[0] - here[0], there[1] - here[1]) in steps:
            moves[here + there] = moves[there + here] = values[here] * values[there]
    moves = moves.reshape(values.size, -1)
    wins = (100.0 * seeds.foreground + 0.1 * prior).ravel()
    losses = (100.0 * seeds.background + 0.1 * (1 - prior) + 0.3 * seeds.far_border).ravel()
    chance = np.zeros(values.size)
    for _ in range(3000):
        chance = (moves @ chance + wins) / (moves.sum(axis=1) + wins + losses)
    odds = random_walk(compare_pairs(values, steps, np.multiply), seeds, 0.3, 0.1, prior)
    np.testing.assert_allclose(expit(odds).ravel(), 0.01 + 0.98 * chance, atol=1e-6)


def test_a_thin_stroke_beside_a_thick_one_is_still_a_seed():
    scribbles = np.zeros((1000, 1000), np.uint8)
    scribbles[:300], scribbles[805, 100:900], scribbles[-1] = 1, 1, 2
    assert place_seeds(scribbles, (100, 100)).foreground[80, 10:90].all()


def test_a_stroke_reuses_the_picture_and_a_slider_reuses_the_cues():
    pixels, scribbles, _ = disc_scene()
    scene = Scene(Picture(pixels / 255), scribbles)
    with mock.patch.object(colour, "rgb2lab", wraps=colour.rgb2lab) as conversions:
        first = segment_scene(scene, GuidedCut())
        assert segment_scene(scene, GuidedCut(bias=1)).cues is first.cues
        segment_scene(Scene(scene.picture, np.roll(scribbles, 1)), GuidedCut())
    assert conversions.call_count == 1


@pytest.mark.parametrize("max_side", [None, 50])
def test_a_box_bounds_the_object_and_stands_in_for_background_strokes(max_side):
    pixels, scribbles, truth = disc_scene()
    left_part = truth & (np.arange(80) < 48)
    for strokes in scribbles, scribbles % 2:
        mask = segment(pixels, strokes, GuidedCut(), max_side, box=(15, 8, 48, 55)).mask
        assert iou(mask, left_part) > 0.95 and not mask[:, 48:].any()
    whole = segment(pixels, scribbles % 2, GuidedCut(), max_side, box=(0, 0, 80, 60))
    assert iou(whole.mask, truth) > 0.95
    with pytest.raises(SegmentationError, match="GrabCut"):
        segment(pixels, None, GuidedCut(), box=(15, 8, 48, 55))


@pytest.mark.parametrize(
    ("data_set", "kind", "least"),
    [
        ("grabcut50", "Sparse", 0.88),
        ("grabcut50", "Detailed", 0.94),
        ("cluttered34", "Sparse", 0.72),
    ],
)
def test_accuracy_on_photographs(data, data_set, kind, least):
    scores = [
        iou(segment(each.pixels, each.scribbles[kind], GuidedCut()).mask, each.truth)
        for each in load_photographs(data, data_set)
    ]
    assert np.mean(scores) >= least
