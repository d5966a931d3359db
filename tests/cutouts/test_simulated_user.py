import csv

import numpy as np
import pytest
from PIL import Image

from segmentation import GuidedCut, SegmentationError
from segmentation.cli import main
from segmentation.workflows.evaluation import evaluate
from segmentation.workflows.simulated_user import Effort, deepest_mistake, with_dab
from tests.pictures import blobs_scene


def test_a_dab_goes_to_the_heart_of_the_largest_mistake_and_stays_on_its_side():
    truth, mask = np.zeros((40, 60), np.uint8), np.zeros((40, 60), bool)
    truth[:7, :7], truth[0, :30], truth[20:, :20] = 255, 255, 128
    mask[30:35, 50:55], mask[20:, :20] = True, True
    assert deepest_mistake(mask, truth) == (3, 3, 1)
    dab = with_dab(np.zeros_like(truth), truth, 3, 3, 1)
    assert dab[:7, :7].all() and dab.sum() == 49 + 1  # (0, 7) is just 5 away.
    assert deepest_mistake(mask | (truth == 255), truth) == (32, 52, 2)
    assert deepest_mistake(truth == 255, truth) is None


def test_effort_counts_dabs_and_harm():
    effort = Effort((0.5, 0.8, 0.7, 0.91, 0.88))
    assert (effort.dabs, effort.dabs_needed, effort.harmful_dabs) == (4, 3, 1)
    assert Effort((0.5, 0.6, 0.7)).dabs_needed == 3 and Effort((0.95,)).dabs_needed == 0


def test_evaluate_reports_one_dab_for_each_missing_blob(tmp_path, capsys):
    pixels, scribbles, blobs = blobs_scene()
    for name, array in {"images": pixels, "scribbles": scribbles, "truth": blobs > 0}.items():
        (tmp_path / name).mkdir()
        Image.fromarray(array).save(tmp_path / name / "blobs.png")
    options = ["--method", "guided", "graphcut", "--dabs", "3", "--csv", str(tmp_path / "s.csv")]
    assert main(["evaluate", str(tmp_path), *options]) == 0
    assert "Corrections of guided: 2.00 dabs" in capsys.readouterr().out
    rows = csv.DictReader((tmp_path / "s.csv").read_text().splitlines())
    assert [(row["dabs_needed"], row["harmful_dabs"]) for row in rows] == [("2", "0"), ("0", "0")]
    with pytest.raises(SegmentationError, match="dabs must be"):
        evaluate(tmp_path, [GuidedCut()], dabs=-1)
