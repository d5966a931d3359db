import csv

import numpy as np
import pytest
import tifffile
from PIL import Image

from segmentation import GMM, GrabCut, GraphCut, GuidedCut, Histogram, SegmentationError, segment
from segmentation.cli import main
from segmentation.stages import Picture, Scene
from segmentation.workflows.comparison import compare
from segmentation.workflows.sweeps import sweep

METHODS = [Histogram(), GMM(), GraphCut(), GraphCut(model="histogram"), GuidedCut()]


def stripes(classes, noise=0.01):
    """A stripe of its own grey for each class, with a stroke down its middle."""
    truth = np.tile(np.repeat(np.uint8(classes), 20), (60, 1))
    scribbles = np.zeros_like(truth)
    scribbles[10:50, 9::20] = scribbles[10:50, 10::20] = classes
    grey = truth[..., np.newaxis] / 9 + np.random.default_rng(0).normal(0, noise, (*truth.shape, 3))
    return grey.clip(0, 1), scribbles, truth


@pytest.mark.parametrize("settings", METHODS, ids=str)
@pytest.mark.parametrize("classes", [(1, 2, 3), (7, 2, 5), (3, 1), (1, 2, 3, 4, 5, 6, 7, 8)])
def test_every_class_gets_its_stripe(settings, classes):
    image, scribbles, truth = stripes(classes)
    result = segment(image, scribbles, settings)
    assert (result.labels == truth).mean() > 0.99
    assert (result.mask == (result.labels == 1)).all()
    assert result.costs.shape == (*truth.shape, max(classes))
    assert result.classes == tuple(sorted(classes)) and len(result.models) == len(classes)
    assert sum("left out" in note for note in result.notes) == max(classes) - len(classes)
    assert f"class {classes[0]}" in result.explain(3, 3).sentence
    assert all(f"q{label}" in result.arrays() for label in classes)


@pytest.mark.parametrize("max_side", [None, 23])
@pytest.mark.parametrize(
    "settings", [GraphCut(lambda1=1000), GuidedCut(), GMM(keep_scribbles=True)]
)
def test_no_scribble_is_overruled(settings, max_side):
    image, scribbles, truth = stripes((1, 2, 4), noise=0.05)
    scribbles[5, 5], scribbles[55, 30] = 4, 1
    labels = segment(image, scribbles, settings, max_side).labels
    assert labels.shape == truth.shape and set(np.unique(labels)) == {1, 2, 4}
    assert (labels == scribbles)[scribbles > 0].all()


def test_without_smoothness_the_cut_is_the_likeliest_class():
    image, scribbles, _ = stripes((1, 2, 3), noise=0.1)
    cut = segment(image, scribbles, GraphCut(lambda1=0, lambda2=0))
    assert (cut.labels == segment(image, scribbles, GMM(keep_scribbles=True)).labels).all()


def test_the_moves_descend_to_the_result():
    result = segment(*stripes((1, 2, 3, 4), noise=0.1)[:2])
    energies = [move.energy for move in result.moves]
    assert energies == sorted(energies, reverse=True) and energies[0] > energies[-1]
    assert energies[-1] == pytest.approx(result.energy)
    assert (result.moves[-1].labels == result.labels).all()


def test_a_new_class_can_arrive_as_a_correction():
    image, scribbles, truth = stripes((1, 2, 3))
    first = segment(image, scribbles * (scribbles < 3), GuidedCut())
    second = segment(image, scribbles, GuidedCut(), previous=first)
    assert (second.labels == truth).mean() > 0.99
    scribbles[2:4, 2:4] = 3
    assert (segment(image, scribbles, GuidedCut(), previous=second).labels[2:4, 2:4] == 3).all()


def test_sweeps_and_comparisons_see_every_class():
    image, scribbles, truth = stripes((1, 2, 3))
    scene = Scene(Picture(image), scribbles)
    (cell,) = sweep(scene, GraphCut(), {"lambda2": [45]}, truth)
    assert (cell.measures["Fragments"], cell.measures["IoU"]) == (3, 1)
    per_pixel, cut = compare(scene, (GMM(), GraphCut()), GraphCut())
    assert per_pixel.energy >= cut.energy == pytest.approx(segment(image, scribbles).energy)


@pytest.mark.parametrize(
    ("classes", "settings", "message"),
    [
        ((1, 2, 3), GrabCut(), "GrabCut needs exactly two classes"),
        ((3,), GraphCut(), "Only class 3 is marked"),
        ((1, 9), GraphCut(), "classes 1 to 8, but these run from 0 to 9"),
    ],
)
def test_errors_name_the_cause(classes, settings, message):
    with pytest.raises(SegmentationError, match=message):
        segment(*stripes(classes)[:2], settings)


def test_the_command_writes_labels_and_areas(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    image, scribbles, truth = stripes((1, 3, 4, 1))
    Image.fromarray(np.uint8(255 * image)).save("a.png")
    Image.fromarray(scribbles).save("b.png")
    assert main(["cut", "a.png", "b.png", "-o", "labels.tif", "--areas", "areas.csv"]) == 0
    assert (tifffile.imread("labels.tif") == truth).all()
    rows = csv.DictReader((tmp_path / "areas.csv").read_text("utf-8-sig").splitlines())
    found = [(int(row["pixels"]), int(row["regions"])) for row in rows]
    assert found == [(2400, 2), (0, 0), (1200, 1), (1200, 1)]
