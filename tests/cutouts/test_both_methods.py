"""What GrabCut and the guided cut both promise."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from segmentation import GrabCut, GuidedCut, SegmentationError, segment
from segmentation.imaging.metrics import iou
from tests.pictures import disc_scene, random_scene

PIXELS, SCRIBBLES, TRUTH = disc_scene()
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.fixture(params=[GrabCut(), GuidedCut()], ids=lambda settings: settings.name)
def settings(request):
    return request.param


def respects(mask, scribbles):
    return mask[scribbles == 1].all() and not mask[scribbles == 2].any()


@pytest.mark.parametrize("size", [(30, 30), (60, 80), (400, 250)])
def test_a_disc_is_found_in_colour_and_in_grey(settings, size):
    pixels, scribbles, truth = disc_scene(*size)
    for image in pixels, pixels[..., 0], np.dstack([pixels[..., 0]] * 3):
        assert iou(segment(image, scribbles, settings).mask, truth) > 0.97


def test_one_pixel_of_each_class_is_enough(settings):
    pixels, _, truth = disc_scene(300, 400, noise=0)
    scribbles = np.zeros(truth.shape, np.uint8)
    scribbles[150, 200], scribbles[20, 20] = 1, 2
    assert iou(segment(pixels, scribbles, settings).mask, truth) > 0.99


def test_an_object_may_fill_half_of_the_picture(settings):
    image = np.tile(np.repeat([0.2, 0.8], 100), (120, 1))
    scribbles = np.zeros(image.shape, np.uint8)
    scribbles[55:65, 80], scribbles[55:65, 120] = 1, 2
    np.testing.assert_array_equal(segment(image, scribbles, settings).mask, image < 0.5)


@pytest.mark.parametrize("size", [(1, 2), (2, 1), (2, 2), (1, 50), (50, 1), (3, 7), (1, 30_000)])
def test_scribbles_hold_in_any_shape_of_noise_or_flat_picture(settings, size):
    image, scribbles = random_scene(np.random.default_rng(sum(size)), *size)
    for picture in image, np.zeros_like(image):
        result = segment(picture, scribbles, settings)
        assert respects(result.mask, scribbles)
        assert np.isfinite(result.costs).all() and np.isfinite(result.energy)


def test_strokes_that_merge_in_a_small_copy_still_hold(settings):
    scribbles = np.ones((400, 400), np.uint8)
    scribbles[200, 200] = 2
    for labels in scribbles, 3 - scribbles:
        assert respects(segment(np.zeros((400, 400)), labels, settings).mask, labels)


def test_the_energy_is_that_of_the_costs_and_weights(settings):
    result = segment(PIXELS, SCRIBBLES, settings)
    expected = 0.0
    for (y, x), label in np.ndenumerate(result.mask):
        expected += float(result.costs[y, x, 0 if label else 1])
        for direction, (dy, dx) in enumerate([(0, 1), (1, 0), (1, 1), (1, -1)]):
            if y + dy < 60 and 0 <= x + dx < 80 and result.mask[y + dy, x + dx] != label:
                expected += float(result.weights[direction, y, x])
    assert result.energy == pytest.approx(expected)
    np.testing.assert_allclose(
        result.models[0].weights @ result.models[0].means, [0.85, 0.55, 0.2], atol=0.02
    )


def test_threads_get_the_same_result(settings):
    image, scribbles = random_scene(np.random.default_rng(0), 90, 70)
    expected = segment(image, scribbles, settings).costs
    with ThreadPoolExecutor(4) as pool:
        for result in pool.map(lambda _: segment(image, scribbles, settings), range(8)):
            np.testing.assert_array_equal(result.costs, expected)


def test_a_missing_brush_is_named(settings):
    with pytest.raises(SegmentationError, match=r"background \(blue\)"):
        segment(PIXELS, SCRIBBLES % 2, settings)


def test_a_class_is_not_settings(settings):
    with pytest.raises(SegmentationError, match=r"GuidedCut\(\)"):
        segment(PIXELS, SCRIBBLES, type(settings))
