from unittest import mock

import numpy as np
import pytest
from scipy import ndimage

from segmentation import (
    GMM,
    GraphCut,
    Histogram,
    SegmentationError,
    read_image,
    read_scribbles,
    read_truth,
    segment,
)
from segmentation.imaging.metrics import fragments, iou
from segmentation.imaging.resizing import resize_labels
from segmentation.methods.gmm import steps as gmm
from segmentation.methods.graph_cut import steps as graph_cut
from segmentation.methods.registry import ALL_METHODS, PARAMETERS
from segmentation.methods.segmenting import segment_scene
from segmentation.scribbles import draw_stroke
from segmentation.stages import Picture, Scene
from tests.pictures import disc_scene, random_scene

METHODS = [Histogram(), GMM(), GraphCut(), GraphCut(model="histogram", neighbourhood=4)]
PIXELS, SCRIBBLES, TRUTH = disc_scene()


@pytest.mark.parametrize("settings", METHODS)
def test_a_disc_is_found_in_every_form_of_picture(settings):
    grey = PIXELS[..., 0]
    for image in PIXELS, PIXELS / 255, np.float32(PIXELS / 255), grey, np.dstack([grey] * 3):
        assert iou(segment(image, SCRIBBLES, settings).mask, TRUTH) > 0.95
    assert iou(segment(PIXELS[::-1], SCRIBBLES[::-1], settings).mask[::-1], TRUTH) > 0.95


@pytest.mark.parametrize("settings", METHODS)
def test_a_constant_picture_works(settings):
    result = segment(np.full((60, 80), 0.5), SCRIBBLES, settings)
    assert np.isfinite(result.costs).all()
    assert not result.mask[SCRIBBLES == 2].any()


def test_beta_zero_makes_the_exponential_one():
    assert segment(np.ones((60, 80)), SCRIBBLES).weights[0, 0, 0] == 50


def test_scribbles_hold_against_any_colour_cost():
    image, scribbles = np.zeros((20, 20)), np.full((20, 20), 2)
    image[:10], scribbles[:10], scribbles[15, 15] = 1, 1, 1
    np.testing.assert_array_equal(segment(image, scribbles, GraphCut(k=1)).mask, scribbles == 1)
    assert not segment(image, scribbles, GMM(k=1)).mask[15, 15]
    assert segment(image, scribbles, GMM(k=1, keep_scribbles=True)).mask[15, 15]


@pytest.mark.parametrize("solver", ["grid", "pymaxflow"])
@pytest.mark.parametrize("model", ["gmm", "histogram"])
def test_without_smoothing_the_cut_is_the_per_pixel_rule(solver, model):
    image, scribbles = random_scene(np.random.default_rng(3), 70, 90)
    cut = GraphCut(lambda1=0, lambda2=0, model=model, solver=solver)
    expected = segment(image, scribbles, cut.per_pixel).mask
    np.testing.assert_array_equal(segment(image, scribbles, cut).mask, expected)


def test_only_the_seed_changes_a_result():
    image, scribbles = random_scene(np.random.default_rng(2), 40, 40)
    first, again, other = (segment(image, scribbles, GMM(seed=seed)).costs for seed in (0, 0, 1))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@pytest.mark.parametrize(
    ("scribbles", "message"),
    [
        (SCRIBBLES % 2, r"Nothing is marked as background \(blue\)"),
        (SCRIBBLES // 2 * 2, r"Nothing is marked as foreground \(red\)"),
        (SCRIBBLES.T, "60 × 80, but the picture's is 80 × 60. One of them has been rotated"),
        (SCRIBBLES * 100, "only 0"),
        (SCRIBBLES - 1.5, "only 0"),
        ("cat.png", "read_scribbles"),
    ],
)
def test_bad_scribbles_name_their_fault(scribbles, message):
    with pytest.raises(SegmentationError, match=message):
        segment(PIXELS, scribbles)


@pytest.mark.parametrize(
    "values",
    [
        {"k": 0},
        {"k": 2.5},
        {"k": True},
        {"lambda1": -1},
        {"lambda2": np.nan},
        {"lambda2": "45"},
        {"bins": 1025},
        {"neighbourhood": 6},
        {"model": []},
    ],
)
def test_bad_settings_name_what_is_allowed(values):
    with pytest.raises(SegmentationError, match=f"{next(iter(values))} must be"):
        GraphCut(**values)


def test_parameters_that_share_a_key_are_one_parameter():
    for method in ALL_METHODS.values():
        assert all(PARAMETERS[each.key] is each for each in method.parameters().values())


def test_stages_are_reused():
    picture = Picture(PIXELS / 255)
    with (
        mock.patch.object(gmm, "fit_mixture", wraps=gmm.fit_mixture) as fits,
        mock.patch.object(
            graph_cut, "neighbour_weights", wraps=graph_cut.neighbour_weights
        ) as weighs,
    ):
        scene = Scene(picture, SCRIBBLES)
        segment_scene(scene, GraphCut())
        segment_scene(scene, GraphCut(lambda2=10))
        assert (fits.call_count, weighs.call_count) == (2, 2)
        stroked = draw_stroke(SCRIBBLES, [(5, 50)], 3, 2)
        reused = segment_scene(Scene(picture, stroked), GraphCut(lambda2=10))
        assert (fits.call_count, weighs.call_count) == (3, 2)
    assert reused.energy == segment(PIXELS, stroked, GraphCut(lambda2=10)).energy


def test_an_enlarged_mask_differs_only_along_the_boundary_and_has_no_staircase():
    pixels, scribbles, truth = disc_scene(900, 1200)
    result = segment(pixels, scribbles, max_side=150)
    assert result.working_mask.shape == (112, 150)
    blocky = resize_labels(result.working_mask, truth.shape)
    band = ndimage.maximum_filter(blocky, 21) & ~ndimage.minimum_filter(blocky, 21)
    assert not (result.mask != blocky)[~band].any()
    assert (result.mask != truth).sum() < (blocky != truth).sum() / 4
    np.testing.assert_array_equal(segment(pixels / 255, scribbles, max_side=150).mask, result.mask)


def test_the_course_pictures_segment_from_their_brush_files(data):
    for name in "flower", "llama", "zebra":
        scribbles = read_scribbles(data / f"course/scribbles/{name}.png")
        image = read_image(data / f"course/images/{name}.jpg")
        cut, alone = (segment(image, scribbles, each).mask for each in (GraphCut(k=3), GMM(k=3)))
        assert cut[scribbles == 1].all() and not cut[scribbles == 2].any()
        assert cut.sum() > 2 * (scribbles == 1).sum()
        assert fragments(cut) < fragments(alone) / 10


def test_grabcut50_scores_are_those_of_an_independent_implementation(data):
    folder, scores = data / "grabcut50", []
    for path in (folder / "images").iterdir():
        scribbles = read_scribbles(folder / f"scribbles-sparse/{path.stem}.png")
        image, truth = read_image(path), read_truth(folder / f"truth/{path.stem}.png")
        scores.append([iou(segment(image, scribbles, each).mask, truth) for each in METHODS[1:3]])
    np.testing.assert_allclose(np.mean(scores, axis=0), [0.628, 0.705], atol=0.01)
