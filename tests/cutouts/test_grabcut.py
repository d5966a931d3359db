import numpy as np
import pytest
from scipy.stats import multivariate_normal

from benchmarks.cutout_data import load_photographs
from segmentation import GrabCut, SegmentationError, segment
from segmentation.imaging.metrics import iou
from tests.pictures import disc_scene

PIXELS, SCRIBBLES, TRUTH = disc_scene()
BLANK = np.zeros_like(SCRIBBLES)
BOX = (18, 8, 62, 52)


@pytest.mark.parametrize("box", [BOX, (0, 0, 80, 60), (-50, -50, 70, 10**30)])
def test_a_box_alone_finds_the_disc(box):
    assert iou(segment(PIXELS, BLANK, GrabCut(box)).mask, TRUTH) > 0.99


@pytest.mark.parametrize("max_side", [None, 37])
def test_only_a_stroke_reaches_outside_the_box(max_side):
    scribbles = BLANK.copy()
    scribbles[30, 50] = 1
    settings = GrabCut((18, 8, 45, 52), lambda2=2)
    result = segment(PIXELS, scribbles, settings, max_side)
    assert np.argwhere(result.mask[:, 45:]).tolist() == [[30, 5]]
    assert iou(result.mask[:, :45], TRUTH[:, :45]) > 0.95
    assert result.settings == settings


@pytest.mark.parametrize("seed", range(5))
def test_the_energy_never_rises(seed):
    pixels, _, _ = disc_scene(90, 120, noise=0.3, seed=seed)
    settings = GrabCut((20, 10, 100, 80), iterations=8, lambda2=2)
    result = segment(pixels, np.zeros((90, 120)), settings)
    energies = [iteration.energy for iteration in result.iterations]
    assert (np.diff(energies) < 0.01).all() and energies[-1] < energies[0]
    assert energies[-1] == result.energy
    np.testing.assert_array_equal(result.iterations[-1].mask, result.mask)


def test_the_costs_come_from_the_models_of_the_result():
    result = segment(PIXELS, BLANK, GrabCut(BOX))
    model = result.models[0]
    density = sum(
        weight * multivariate_normal(mean, covariance).pdf(PIXELS[TRUTH] / 255)
        for weight, mean, covariance in zip(*vars(model).values(), strict=True)
    )
    np.testing.assert_allclose(result.costs[TRUTH, 0], -np.log(density), atol=1e-6)


def test_an_empty_result_says_what_to_do():
    result = segment(np.ones((60, 80)), BLANK, GrabCut(BOX))
    assert not result.mask.any()
    assert "foreground stroke" in result.notes[0]


@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (9, 1), (2, 2)])
@pytest.mark.parametrize("box", [(0, 0, 1, 1), (0, 0, 9, 9)])
def test_tiny_pictures_and_boxes_work(shape, box):
    image = np.random.default_rng(0).random(shape)
    assert np.isfinite(segment(image, np.zeros(shape), GrabCut(box)).energy)


def test_a_box_is_stored_as_a_tuple_of_ints():
    assert repr(GrabCut([1, 2.0, np.int64(3), 4]).box) == "(1, 2, 3, 4)"


@pytest.mark.parametrize(
    "box",
    [(1, 2, 3), "1234", 5, (0.1, 0.1, 0.9, 0.9), (0, 0, np.inf, 2), (5, 0, 5, 9), (0, 9, 5, 0)],
)
def test_a_malformed_box_is_refused(box):
    with pytest.raises(SegmentationError, match=r"four numbers|fractions|x0 < x1"):
        GrabCut(box)


@pytest.mark.parametrize("max_side", [None, 20])
@pytest.mark.parametrize("box", [(80, 0, 90, 9), (-9, -9, -1, -1)])
def test_a_box_off_the_picture_is_refused(box, max_side):
    with pytest.raises(SegmentationError, match="outside the 80 × 60 picture"):
        segment(PIXELS, BLANK, GrabCut(box), max_side)


def test_a_box_full_of_background_strokes_is_refused():
    with pytest.raises(SegmentationError, match="cover the whole box"):
        segment(PIXELS, BLANK + 2, GrabCut(BOX))


def test_accuracy_on_photographs(data):
    scores = [
        iou(segment(pixels, np.zeros_like(truth), GrabCut(box)).mask, truth)
        for _, _, pixels, truth, _, box in load_photographs(data, "grabcut50")
    ]
    assert np.mean(scores) >= 0.85
