"""Corrections on real photographs, where a small stroke can wreck a result that is solved again."""

import numpy as np
import pytest

from benchmarks.cutout_data import load_photograph, load_photographs
from benchmarks.cutout_scores import correcting
from segmentation import GrabCut, GuidedCut, segment
from segmentation.imaging.metrics import errors, iou
from segmentation.scribbles import draw_stroke
from segmentation.stages import Picture, Scene
from segmentation.workflows.simulated_user import harmful_share


@pytest.fixture(params=[5, 11])
def width(request):
    return request.param


def masks(data, name, box, width, *strokes):
    """The truth, the opening mask, and the mask after each (label, start, end)."""
    photograph = load_photograph(data, "grabcut50", name)
    scribbles = 0 * photograph.truth if box else photograph.scribbles["Sparse"]
    settings = GrabCut(box) if box else GuidedCut()
    results = [segment(photograph.pixels, scribbles, settings)]
    for label, *points in strokes:
        scribbles = draw_stroke(scribbles, points, width, label)
        results.append(segment(photograph.pixels, scribbles, settings, previous=results[-1]))
    return photograph.truth, *(result.mask for result in results)


def test_the_bush_goes_and_the_hair_stays(data, width):
    shoe, bush = (1, (368, 428), (356, 437)), (2, (500, 238), (497, 251))
    truth, _, before, after = masks(data, "bool", (176, 119, 514, 450), width, shoe, bush)
    assert before[215:305, 480:].sum() > 1000 and after[215:305, 480:].sum() < 50
    np.testing.assert_array_equal(after[:, :460], before[:, :460])
    assert iou(after, truth) > 0.94


def test_a_small_piece_goes_and_the_fish_stays(data, width):
    stroke = 2, (280, 241), (288, 232)
    truth, before, after = masks(data, "209070", (131, 78, 410, 289), width, stroke)
    assert 500 < (before & ~after).sum() < before.sum() / 10
    assert iou(after, truth) > iou(before, truth) - 0.02


def test_the_shoe_joins_and_the_lawn_does_not(data, width):
    truth, before, after = masks(data, "bool", None, width, (1, (368, 434), (353, 440)))
    added = after & ~before
    assert added.sum() > 800 and errors(added, truth)[0].sum() < 200


def test_the_nose_joins_although_it_is_outside_the_box(data, width):
    stroke = 1, (305, 185), (345, 195)
    truth, _, after = masks(data, "llama", (111, 105, 320, 371), width, stroke)
    nose = np.s_[160:230, 320:]
    assert iou(after[nose], truth[nose]) > 0.75


def test_dabs_seldom_harm_a_grabcut_from_a_box(data):
    runs = [
        correcting(Scene(Picture(each.pixels), 0 * each.truth, each.box), GrabCut(), each.truth)
        for each in load_photographs(data, "cluttered34")
    ]
    assert harmful_share(runs) <= 0.015


def test_simulated_dabs_seldom_do_harm_and_soon_finish(data):
    runs = [
        correcting(Scene(Picture(each.pixels), each.scribbles["Sparse"]), GuidedCut(), each.truth)
        for each in load_photographs(data, "cluttered34")
    ]
    assert harmful_share(runs) <= 0.015
    assert np.mean([each.dabs_needed for each in runs]) <= 4.5
