"""A correction changes the region that it points at, and nothing else."""

from dataclasses import replace
from unittest import mock

import numpy as np
import pytest
from scipy import ndimage

from segmentation import GMM, GrabCut, GraphCut, GuidedCut, Histogram, SegmentationError, segment
from segmentation.imaging.metrics import iou
from segmentation.methods.corrections import replay
from segmentation.methods.segmenting import segment_scene
from segmentation.scribbles import draw_stroke
from segmentation.stages import Picture, Scene
from tests.pictures import blobs_scene, random_scene

PIXELS, SCRIBBLES, BLOBS = blobs_scene()
ON_SECOND = draw_stroke(SCRIBBLES, [(96, 30), (104, 30)], 3, 1)
ON_BOTH = draw_stroke(ON_SECOND, [(96, 90), (104, 90)], 3, 1)
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.fixture(params=[GrabCut(box=(10, 30, 70, 90)), GuidedCut()], ids=lambda each: each.name)
def settings(request):
    return request.param


def corrected(settings, *steps, max_side=None):
    result = None
    for scribbles in steps:
        result = segment(PIXELS, scribbles, settings, max_side, previous=result)
    return result


@pytest.mark.parametrize("max_side", [None, 100])
def test_a_stroke_adds_the_blob_under_it_and_not_its_twin(settings, max_side):
    before = corrected(settings, SCRIBBLES, max_side=max_side)
    assert iou(before.mask, BLOBS == 1) > 0.95
    after = segment(PIXELS, ON_SECOND, settings, max_side, previous=before)
    assert iou(after.mask & ~before.mask, BLOBS == 2) > 0.9
    assert not (before.mask & ~after.mask).any()


def test_a_stroke_over_an_earlier_one_takes_its_region_back(settings):
    taken_back = np.where(ON_SECOND != SCRIBBLES, 2, ON_BOTH)
    result = corrected(settings, SCRIBBLES, ON_SECOND, ON_BOTH, taken_back)
    assert iou(result.mask, np.isin(BLOBS, (1, 3))) > 0.95


@pytest.mark.parametrize("seed", range(8))
def test_random_strokes_hold_and_move_pixels_only_their_way(settings, seed):
    rng = np.random.default_rng(seed)
    max_side = 90 if seed % 2 else None
    scribbles, result = SCRIBBLES, corrected(settings, SCRIBBLES, max_side=max_side)
    for label in rng.integers(1, 3, 5):
        path = rng.random((1, 2)) * (140, 120) + rng.normal(0, 8, (2, 2))
        more = draw_stroke(scribbles, path, rng.integers(1, 9), int(label))
        better = segment(PIXELS, more, settings, max_side, previous=result)
        changed = better.labels != result.labels
        np.testing.assert_array_equal(better.labels[more > 0], more[more > 0])
        assert (better.labels[changed] == label).all()
        if max_side is None:
            parts, count = ndimage.label(changed, np.ones((3, 3)))
            assert set(parts[more != scribbles]) >= set(range(1, count + 1))
        scribbles, result = more, better


@pytest.mark.parametrize("size", [(1, 2), (2, 2), (1, 50), (50, 1), (3, 7), (1, 30_000), (60, 60)])
def test_any_shape_of_noise_or_flat_picture_can_be_corrected(size):
    rng = np.random.default_rng(sum(size))
    image, scribbles = random_scene(rng, *size)
    more = np.where(rng.random(size) < 0.5, 3 - scribbles.clip(1), scribbles)
    for picture in image, np.zeros_like(image):
        before = segment(picture, scribbles, GuidedCut())
        after = segment(picture, more, GuidedCut(), previous=before)
        np.testing.assert_array_equal(after.labels[more > 0], more[more > 0])


def test_erasing_a_correction_removes_its_effect(settings):
    only_third = np.where(ON_SECOND != SCRIBBLES, 0, ON_BOTH)
    erased = corrected(settings, SCRIBBLES, ON_SECOND, ON_BOTH, only_third)
    np.testing.assert_array_equal(erased.mask, corrected(settings, SCRIBBLES, only_third).mask)
    assert not erased.mask[BLOBS == 2].any()
    none_left = segment(PIXELS, SCRIBBLES, settings, previous=erased)
    np.testing.assert_array_equal(none_left.mask, corrected(settings, SCRIBBLES).mask)


def test_other_settings_replay_the_corrections_in_order():
    steps, bolder = (SCRIBBLES, ON_SECOND, ON_BOTH), GuidedCut(bias=1, smoothness=0)
    moved = segment(PIXELS, ON_BOTH, bolder, previous=corrected(GuidedCut(), *steps))
    np.testing.assert_array_equal(moved.mask, corrected(bolder, *steps).mask)
    assert len(moved.changes) == 2 and moved.settings == bolder


def test_a_scene_solves_only_its_newest_correction(settings):
    scene = Scene(Picture(PIXELS), SCRIBBLES, getattr(settings, "box", None))
    once = scene.corrected_to(ON_SECOND)
    first = segment_scene(once, settings)
    with mock.patch.object(replay, "pointed_region", wraps=replay.pointed_region) as solves:
        twice = once.corrected_to(ON_BOTH)
        second = segment_scene(twice, settings)
        undone = segment_scene(twice.with_history(once.history), settings)
    assert solves.call_count == 1
    np.testing.assert_array_equal(undone.mask, first.mask)
    np.testing.assert_array_equal(
        second.mask, corrected(settings, SCRIBBLES, ON_SECOND, ON_BOTH).mask
    )


@pytest.mark.parametrize("max_side", [None, 100])
def test_the_box_carries_over(max_side):
    boxed = GrabCut(box=(10, 30, 70, 90))
    first = segment(PIXELS, SCRIBBLES, boxed, max_side)
    kept, repeated = (
        segment(PIXELS, ON_SECOND, each, max_side, previous=first)
        for each in (replace(boxed, box=None), boxed)
    )
    np.testing.assert_array_equal(kept.mask, repeated.mask)


@pytest.mark.parametrize("method", [Histogram, GMM, GraphCut])
def test_the_assignments_methods_still_solve_all_strokes_together(method):
    result = corrected(method(), SCRIBBLES, ON_SECOND)
    np.testing.assert_array_equal(result.mask, segment(PIXELS, ON_SECOND, method()).mask)


def test_a_corrected_pixel_says_why(settings):
    why = corrected(settings, SCRIBBLES, ON_SECOND).explain(38, 100)
    assert why.is_foreground and "correcting stroke" in why.sentence


def test_a_wrong_previous_is_refused():
    result = segment(PIXELS, SCRIBBLES, GuidedCut())
    for image, max_side in (PIXELS[::-1], None), (PIXELS, 50):
        with pytest.raises(SegmentationError, match="same picture and the same max_side"):
            segment(image, ON_SECOND, GuidedCut(), max_side, previous=result)
    with pytest.raises(SegmentationError, match="result of segment"):
        segment(PIXELS, ON_SECOND, GuidedCut(), previous=result.mask)
    with pytest.raises(SegmentationError, match="all the earlier scribbles"):
        segment(PIXELS, ON_SECOND - SCRIBBLES, GuidedCut(), previous=result)
