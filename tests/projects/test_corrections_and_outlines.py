import io
import runpy
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from segmentation import GrabCut, GuidedCut, SegmentationError, load_project, segment
from segmentation.cli import main
from segmentation.imaging.metrics import iou
from segmentation.projects.experiment import Experiment
from segmentation.projects.marks import BoxMark, Layer, StartCorrecting, Stroke
from segmentation.projects.outlines import Outline, Polygon
from segmentation.projects.project import Project
from segmentation.projects.project_files import encode_project
from segmentation.workflows.scripts import encode_script
from tests.pictures import blobs_scene

PIXELS, SCRIBBLES, BLOBS = blobs_scene()
FIXTURE = Path(__file__).parents[1] / "fixtures" / "project-version-2-corrected.zip"
OPENING = Layer.of(SCRIBBLES), BoxMark((10, 30, 70, 90)), StartCorrecting()
SECOND, THIRD = (Stroke(1, ((0.69, y), (0.74, y)), 0.02) for y in (0.25, 0.75))
RUB_OUT_SECOND = Stroke(0, SECOND.points, 0.06)


def square(low, high, is_hole=False):
    return Polygon(((low, low), (high, low), (high, high), (low, high)), is_hole)


FRAME = Outline((square(0.1, 0.9), square(0.25, 0.75, True), square(0.4, 0.6)), (120, 140))


def project_with(*corrections, method=GuidedCut, **parts):
    experiment = Experiment("Blobs", (120, 140), marks=(*OPENING, *corrections), **parts)
    return Project.of_experiment(experiment, PIXELS, method)


@pytest.mark.parametrize("max_side", [None, 100])
@pytest.mark.parametrize("method", [GuidedCut, GrabCut])
def test_the_file_the_command_and_the_script_all_replay_corrections(method, max_side, tmp_path):
    project = project_with(SECOND, THIRD, RUB_OUT_SECOND, method=method, max_side=max_side)
    mask = project.segment().mask
    assert iou(mask, np.isin(BLOBS, (1, 3))) > 0.95
    (path := tmp_path / "blobs.zip").write_bytes(encode_project(project))
    np.testing.assert_array_equal(load_project(path).segment().mask, mask)
    assert main(["cut", str(path), "-o", str(tmp_path / "command.png")]) == 0
    zipfile.ZipFile(io.BytesIO(encode_script(project))).extractall(tmp_path)
    runpy.run_path(str(tmp_path / "reproduce.py"))
    for name in "command.png", "mask.png":
        np.testing.assert_array_equal(np.array(Image.open(tmp_path / name)) > 0, mask)


def test_marks_give_what_previous_gives():
    result = segment(PIXELS, SCRIBBLES, GuidedCut(), box=OPENING[1].corners)
    for count in 1, 2, 3:
        project = project_with(*(SECOND, THIRD, RUB_OUT_SECOND)[:count])
        result = segment(PIXELS, project.scribbles, GuidedCut(), previous=result)
        np.testing.assert_array_equal(project.segment().mask, result.mask)


def test_an_outline_has_holes_and_islands():
    y, x = (np.indices((120, 140)) + 0.5) / np.reshape([120, 140], (2, 1, 1))
    ring = np.maximum(abs(y - 0.5), abs(x - 0.5))
    wrong = (FRAME.unpack() > 0) != ((ring < 0.1) | (ring > 0.25) & (ring < 0.4))
    from_sides = abs(ring[..., None] - (0.1, 0.25, 0.4)).min(axis=2)
    assert (from_sides[wrong] < 1 / 120).all()  # Only a pixel that a side passes may differ.


def test_a_saved_project_with_corrections_and_an_outline_opens_whole():
    """This fixture is permanent: every release must open it."""
    project = load_project(FIXTURE)
    assert project.experiment.marks == (*OPENING, SECOND, THIRD, RUB_OUT_SECOND)
    assert project.experiment.truth == FRAME
    np.testing.assert_array_equal(project.truth, FRAME.unpack())
    assert iou(project.segment().mask, np.isin(BLOBS, (1, 3))) > 0.95


def test_bad_outlines_are_refused():
    for make in (
        lambda: Polygon(((0, 0), (1, 1))),
        lambda: Polygon(((0, 0), (1, 1), (np.nan, 0))),
        lambda: Outline((square(0, 1),) * 101, (120, 140)),
        lambda: project_with(truth=Outline(FRAME.polygons, (10**6, 10**6))),
    ):
        with pytest.raises(SegmentationError):
            make()
