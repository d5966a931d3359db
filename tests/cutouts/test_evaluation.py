import csv

import numpy as np
import pytest
from PIL import Image
from scipy.spatial.distance import cdist
from skimage.segmentation import find_boundaries
from sklearn.metrics import jaccard_score

from segmentation import GMM, GrabCut, GuidedCut, SegmentationError, segment
from segmentation.imaging.metrics import boundary_f_score, error_rate
from segmentation.io.box_files import read_boxes
from segmentation.workflows.evaluation import evaluate
from segmentation.workflows.score_reports import scores_csv, summary_table
from tests.pictures import disc_scene

LAYERS = disc_scene(noise=0.25)
NAMES = ["=1+1", "a", "b", "c", "d"]


@pytest.fixture
def folder(tmp_path):
    for subfolder, layer in zip(("images", "scribbles", "truth"), LAYERS, strict=True):
        (tmp_path / subfolder).mkdir()
        (tmp_path / subfolder / ".DS_Store").touch()
        for name in NAMES:
            Image.fromarray(layer).save(tmp_path / subfolder / f"{name}.png")
    return tmp_path


@pytest.mark.parametrize("tolerance", [1, 2.5, 4])
def test_the_boundary_score_agrees_with_all_pairs_of_distances(tolerance):
    mask, truth = np.random.default_rng(0).random((2, 20, 30)) < 0.05
    near = cdist(*(np.argwhere(find_boundaries(each, mode="inner")) for each in (mask, truth)))
    expected = 2 / sum(1 / (near.min(axis) <= tolerance).mean() for axis in (0, 1))
    assert boundary_f_score(mask, truth, tolerance) == pytest.approx(expected)


def test_ignored_pixels_and_empty_masks():
    truth = np.uint8([[0, 0, 0, 128, 128, 128, 255, 255]])
    for start in 3, 6:
        assert boundary_f_score(np.arange(8)[None] >= start, truth, 0) == 1
    nothing = np.zeros(truth.shape, bool)
    assert (boundary_f_score(nothing, truth), error_rate(nothing, truth)) == (0, 2 / 5)
    assert (boundary_f_score(nothing, nothing), boundary_f_score(nothing, ~nothing)) == (1, 0)


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_reports_hold_the_scores_of_direct_calls(folder, jobs):
    evaluation = evaluate(folder, [GMM(k=2), GuidedCut()], jobs=jobs)
    mask, truth = segment(*LAYERS[:2], GMM(k=2)).mask, LAYERS[2]
    expected = jaccard_score(truth.ravel(), mask.ravel())
    rows = list(csv.DictReader(scores_csv(evaluation).splitlines()))
    assert [row["name"] for row in rows[::2]] == ["'=1+1", *NAMES[1:]]
    assert float(rows[0]["iou"]) == pytest.approx(expected, abs=1e-6)
    assert float(rows[0]["error_rate"]) == pytest.approx(np.mean(mask != truth), abs=1e-6)
    assert f"gmm k=2 5 {expected:.3f}" in " ".join(summary_table(evaluation).split())
    assert not evaluation.problems


def test_bad_files_are_reported_once_and_the_rest_go_on(folder):
    (folder / "images/a.png").write_text("not a picture")
    (folder / "scribbles/b.png").unlink()
    Image.new("L", (5, 5)).save(folder / "truth/c.png")
    (folder / "images/d.png").rename(folder / "truth/d.jpg")
    evaluation = evaluate(folder, [GMM(), GuidedCut()])
    assert [score.name for score in evaluation.scores] == ["=1+1"] * 2
    causes = "not a JPEG", "scribbles has no file", "5 × 5", "images has no file"
    for name, cause, problem in zip("abcd", causes, evaluation.problems, strict=True):
        assert problem.startswith(f"{name}: ") and cause in problem


def test_boxes_need_no_scribbles(folder):
    (folder / "boxes.csv").write_text("name,x0,y0,x1,y1\na,18,8,62,52\nb.png,18,8,40,52")
    evaluation = evaluate(folder, [GrabCut()], scribbles="absent", boxes=folder / "boxes.csv")
    whole, half = evaluation.scores
    assert whole.iou > 0.9 and half.iou < 0.5
    assert [problem.count("no box") for problem in evaluation.problems] == [1] * 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"truth": "masks"}, "are: images, scribbles, truth"),
        ({"boxes": "absent.csv"}, "Cannot read absent.csv"),
        ({"max_side": 0}, "max_side"),
        ({"jobs": 0}, "jobs"),
    ],
)
def test_a_mistake_in_the_call_stops_at_once(folder, options, message):
    with pytest.raises(SegmentationError, match=message):
        evaluate(folder, [GMM()], **options)


@pytest.mark.parametrize(
    "content",
    [
        "name,x0,y0,x1,y1\r\ncafé,1,2,3,4\r\n,,,,\r\n".encode("utf-8-sig"),
        "Boxes\n\nName;X0;Y0;X1;Y1\ncafé;1,0;2,00;3;4\n".encode(),
        'x0\tx1\ty0\ty1\tname\tnote\n1.0\t 3\t2\t4\t"café"\tgood\n'.encode("utf-16"),
    ],
)
def test_boxes_are_read_as_spreadsheets_save_them(tmp_path, content):
    (tmp_path / "boxes.csv").write_bytes(content)
    assert read_boxes(tmp_path / "boxes.csv") == ({"café": (1, 2, 3, 4)}, [])


def test_doubtful_rows_are_named(tmp_path):
    (tmp_path / "boxes.csv").write_text("name;x0;y0;x1;y1\na;0;0;1.000;9\nb;0;0;9;9\nb;1;1;9;9")
    boxes, (ambiguous, repeated) = read_boxes(tmp_path / "boxes.csv")
    assert boxes == {"b": (0, 0, 9, 9)}
    assert "line 2: '1.000'" in ambiguous and "line 4: b already" in repeated
