import csv
import os
import signal
import subprocess
import sys
import unicodedata

import numpy as np
import pytest
from PIL import Image
from sklearn.metrics import jaccard_score

from segmentation import GMM, GrabCut, SegmentationError, save_project, segment
from segmentation.cli import main
from segmentation.imaging.metrics import class_scores
from segmentation.io.box_files import read_boxes
from segmentation.io.datasets import find_cases
from segmentation.workflows import evaluation
from tests.pictures import disc_scene

PIXELS, SCRIBBLES, TRUTH = disc_scene()
SUBFOLDERS = "images", "scribbles", "truth"


def data_set(folder, names, layers=(PIXELS, SCRIBBLES, TRUTH)):
    for subfolder, layer in zip(SUBFOLDERS, layers, strict=True):
        (folder / subfolder).mkdir(exist_ok=True)
        for name in names:
            Image.fromarray(layer).save(folder / subfolder / f"{name}.png")
    return str(folder)


@pytest.mark.parametrize(
    ("images", "truths", "pairs"),
    [
        ("a.jpg a.json a.xmp a.jpg.bak ._a.jpg Thumbs.db", "a.png a.png.aux.xml a.npy", {"a": "a"}),
        ("a.JPG b.tif", "a_mask.png mask-b.png", {"a": "a_mask", "b": "mask-b"}),
        ("a.jpg a_mask.jpg", "a.png a_mask.png", {"a": "a", "a_mask": "a_mask"}),
        ("img_1.jpg img_10.jpg", "gt_1.png gt_10.png", {"img_1": "gt_1", "img_10": "gt_10"}),
        ("Cat.jpg b.jpg", "cat.png b.jpg.png", {"Cat": "cat", "b": "b.jpg"}),
        ("cafe\u0301.jpg", "caf\u00e9_GT.png", {"caf\u00e9": "caf\u00e9_GT"}),
        ("a.jpg", "a_2.png a_big.png", {}),
        ("a_img.jpg a_photo.jpg", "a_mask.png", {}),
    ],
)
def test_files_are_paired_as_people_name_them(tmp_path, images, truths, pairs):
    for subfolder, names in ("images", images), ("truth", truths):
        (tmp_path / subfolder).mkdir()
        for name in names.split():
            (tmp_path / subfolder / name).touch()
    cases = find_cases(tmp_path, "images", None, "truth")
    whole = [case for case in cases if case.image.files and case.truth.files]
    assert {case.name: case.truth.only_file().stem for case in whole} == pairs
    assert all(case.image.only_file() for case in whole)
    assert len(cases) == (len(pairs) or 3)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Bär", "cp1252"),
        ("élève", "cp1252"),
        ("élève", "mac_roman"),
        ("Bär", "cp850"),
        ("кот", "cp1251"),
        ("猫", "cp932"),
        ("élève", "utf-16-le"),
    ],
)
def test_excels_encodings_give_the_right_name_or_a_message(tmp_path, name, encoding):
    path = tmp_path / "boxes.csv"
    path.write_bytes(f"name;x0;y0;x1;y1\r\n{name};1;2;3;4\r\na;1;2;3;5\r\n".encode(encoding))
    expected = {name: (1, 2, 3, 4), "a": (1, 2, 3, 5)}
    assert read_boxes(path, ["a", name, "other"]) == (expected, [])
    boxes, problems = read_boxes(path)
    assert boxes == expected or (list(boxes) == ["a"] and "CSV UTF-8" in problems[0])


@pytest.mark.parametrize(
    "content",
    [
        "name,x0,y0,x1,y1\nimages/é.jpg,17.512,8.4,61.999,5.2e1",
        "name;x0;y0;x1;y1\nC:\\images\\e\u0301.jpg;17,512;8,4;62;52",
    ],
)
def test_a_detectors_boxes_are_rounded(tmp_path, content):
    (tmp_path / "boxes.csv").write_text(content, "utf-8")
    assert read_boxes(tmp_path / "boxes.csv") == ({"é.jpg": (18, 8, 62, 52)}, [])
    assert GrabCut(box=np.float32([17.5, 8.4, 61.9, 52.1])).box == (18, 8, 62, 52)


def test_boxes_find_their_pictures_whatever_the_accents(tmp_path):
    data_set(tmp_path, [unicodedata.normalize("NFD", "Bär")])
    (tmp_path / "b.csv").write_bytes("name,x0,y0,x1,y1\nBär.png,18,8,62,52".encode("cp1252"))
    (score,) = evaluation.evaluate(tmp_path, [GrabCut()], boxes=tmp_path / "b.csv").scores
    assert score.name == "Bär" and score.iou > 0.9


def test_the_advice_on_unclear_labels_works_when_followed(tmp_path, capsys):
    layers = PIXELS, np.uint8([128, 255, 0])[SCRIBBLES], np.uint8(127 + 128 * TRUTH)
    command = ["evaluate", data_set(tmp_path, "a", layers), "--method", "gmm"]
    for _ in "scribbles", "truth":
        assert main(command) == 1
        command += capsys.readouterr().err.partition("as in ")[2].partition(" or ")[0].split()
    assert main(command) == 0
    assert " 1.000 " in capsys.readouterr().out

    cut = ["cut", *(str(tmp_path / each / "a.png") for each in SUBFOLDERS[:2])]
    cut += ["-o", str(tmp_path / "mask.png")]
    assert main(cut) == 1
    assert main(cut + capsys.readouterr().err.partition("as in ")[2].split()) == 0
    np.testing.assert_array_equal(Image.open(cut[-1]), 255 * segment(PIXELS, SCRIBBLES).mask)
    assert main([*cut, "--classes", "#ffffff=1", "0,0,0=2"]) == 0
    assert main([*cut, "--classes", "white"]) == 1


def test_painted_copies_and_files_of_several_pages(tmp_path, capsys):
    brushes = np.uint8([(0, 0, 0), (255, 0, 0), (0, 0, 255)])[SCRIBBLES]
    data_set(tmp_path, "a", (PIXELS, np.where(SCRIBBLES[..., None], brushes, PIXELS), TRUTH))
    pages = [Image.fromarray(PIXELS), Image.fromarray(~PIXELS)]
    pages[0].save(tmp_path / "images/a.png", save_all=True, append_images=pages[1:])
    assert main(["evaluate", str(tmp_path), "--method", "gmm"]) == 0
    printed = capsys.readouterr()
    assert " 1.000 " in printed.out and "a: The picture file has several pages" in printed.err


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_finished_scores_survive_ctrl_c(tmp_path, jobs):
    data_set(tmp_path, range(400))
    command = [sys.executable, "-m", "segmentation", "evaluate", tmp_path, "--method", "gmm"]
    with subprocess.Popen(
        [*command, "--jobs", jobs, "--csv", tmp_path / "scores.csv"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while "/400" not in (line := process.stderr.readline()) or " 0/400" in line:
            assert line, "it ended too soon"
        os.killpg(process.pid, signal.SIGINT)  # As a terminal does: the workers get it too.
        table, messages = process.communicate()
    rows = len((tmp_path / "scores.csv").read_text().splitlines()) - 1
    assert process.returncode == 130 and 0 < rows < 400 and f" {rows} " in table
    assert f"Interrupted after {rows} of 400" in messages and "Traceback" not in messages


def test_an_output_replaces_no_input_and_no_read_only_file(tmp_path, monkeypatch, capsys):
    data_set(tmp_path, "a")
    monkeypatch.chdir(tmp_path)
    # A hard link is a second name for one file, as A.PNG is on a disk that ignores letter case.
    for name in "link.png", "link.csv":
        (tmp_path / name).hardlink_to("images/a.png")
    for name in "locked.png", "locked.csv":
        (tmp_path / name).write_text("earlier work")
        (tmp_path / name).chmod(0o444)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    for name, cause in ("link", "one of the inputs"), ("locked", "read-only"):
        for command in (
            f"cut images/a.png scribbles/a.png -o {name}.png",
            f"partition images/a.png -o {name}.png",
            f"evaluate . --csv {name}.csv",
        ):
            assert main(command.split()) == 1
            assert cause in capsys.readouterr().err
    with pytest.raises(SegmentationError, match="read-only"):
        save_project("locked.png", PIXELS, SCRIBBLES, GMM())
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before


def test_each_class_has_its_own_iou():
    labels, truth = np.random.default_rng(0).choice(np.uint8([0, 1, 2, 5]), (2, 20, 30))
    labels[labels == 0], is_known = 3, truth > 0
    ious, _, errors = class_scores(labels, truth)
    assert list(ious) == [1, 2, 3, 5]
    expected = jaccard_score(truth[is_known], labels[is_known], average=None)
    np.testing.assert_allclose(list(ious.values()), expected)
    assert errors == np.mean(labels[is_known] != truth[is_known])


def test_scribbles_of_three_classes_are_scored_class_by_class(tmp_path, capsys):
    pixels, scribbles, truth = PIXELS.copy(), SCRIBBLES.copy(), np.uint8(2 - TRUTH)
    pixels[50:, :, 1] += 100
    scribbles[55, 10:70], truth[52:], truth[:, :4] = 4, 4, 0
    data_set(tmp_path, "a", (pixels, scribbles, truth))
    data_set(tmp_path, "b")
    scores = tmp_path / "scores.csv"
    assert main(["evaluate", str(tmp_path), "--method", "graphcut", "--csv", str(scores)]) == 0
    labels = segment(pixels, scribbles).labels
    expected = jaccard_score(truth[truth > 0], labels[truth > 0], average=None)
    three, two = csv.DictReader(scores.read_text().splitlines())
    found = [float(three[column]) for column in ("iou_1", "iou_2", "iou_4", "iou")]
    np.testing.assert_allclose(found, [*expected, expected.mean()], atol=1e-6)
    assert two["iou_1"] == "" and f"class 4 {expected[2]:.3f}" in capsys.readouterr().out
