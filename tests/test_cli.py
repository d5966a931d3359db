import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from segmentation import GMM, GrabCut, GraphCut, NormalizedCut, partition, save_project, segment
from segmentation.cli import main
from tests.pictures import disc_scene

PIXELS, SCRIBBLES, TRUTH = disc_scene(noise=0.25)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.fromarray(PIXELS).save("a.png")
    Image.fromarray(SCRIBBLES).save("s.png")
    Image.fromarray(SCRIBBLES[1:]).save("small.png")
    (tmp_path / "text.png").write_text("notes")
    (tmp_path / "text.zip").write_text("notes")
    save_project("p.zip", PIXELS, SCRIBBLES, GMM(k=2), max_side=40)
    return tmp_path


@pytest.mark.parametrize(
    ("arguments", "settings", "max_side"),
    [
        ("a.png s.png", GraphCut(), None),
        ("a.png s.png --lambda1 0.1 --lambda2 0 --neighbourhood 4", GraphCut(5, 0.1, 0, 4), None),
        ("a.png s.png --method gmm --keep-scribbles --max-side 50", GMM(keep_scribbles=True), 50),
        ("a.png s.png --box 15 5 65 55", GrabCut((15, 5, 65, 55)), None),
        ("p.zip", GMM(k=2), 40),
        ("p.zip --k 3", GMM(k=3), 40),
    ],
)
def test_cut_gives_pythons_mask(arguments, settings, max_side):
    assert main(["cut", *arguments.split(), "-o", "out.png"]) == 0
    expected = segment(PIXELS, SCRIBBLES, settings, max_side).mask
    np.testing.assert_array_equal(Image.open("out.png"), 255 * expected)


def test_a_transparent_cut_out():
    assert main(["cut", "a.png", "s.png", "--transparent", "-o", "out.png"]) == 0
    alpha = np.array(Image.open("out.png"))[..., 3]
    np.testing.assert_array_equal(alpha > 127, segment(PIXELS, SCRIBBLES).mask)


def test_partition_gives_pythons_labels():
    assert main(["partition", "--recursive", "p.zip", "--segments", "3", "-o", "out.png"]) == 0
    expected = partition(PIXELS, NormalizedCut(segments=3, recursive=True), max_side=40).labels
    np.testing.assert_array_equal(Image.open("out.png"), expected)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("cut text.png s.png -o out.png", "not a JPEG"),
        ("cut missing.png s.png -o out.png", "missing.png"),
        ("cut a.png small.png -o out.png", "80 × 59"),
        ("cut a.png -o out.png", "scribble file"),
        ("cut text.zip -o out.png", "damaged"),
        ("cut a.png s.png --k 99 -o out.png", "--k must be a whole number from 1 to 20"),
        ("cut a.png s.png --method gmm --lambda1 1 -o out.png", "--lambda1 is not a parameter"),
        ("cut a.png s.png --bins 8 -o out.png", "--bins needs --model histogram"),
        ("cut a.png s.png --max-side 0 -o out.png", "max_side"),
        ("cut a.png s.png -o s.png", "one of the inputs"),
        ("cut a.png s.png -o out.jpg", "must end in .png"),
        ("cut a.png s.png -o no/out.png", "no folder"),
        ("cut a.png s.png --method magic -o out.png", "invalid choice"),
        ("partition a.png --segments 0 -o out.png", "--segments must be"),
        ("evaluate nowhere", "nowhere"),
    ],
)
def test_an_error_is_one_line_and_damages_nothing(arguments, message, folder, capsys):
    (folder / "out.png").write_text("earlier work")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises(SystemExit) as stopped:
        sys.exit(main(arguments.split()))
    assert stopped.value.code != 0
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "segmentation", "cut", "--help"]
    run = subprocess.run(command, capture_output=True, text=True, check=True, encoding="utf-8")
    assert "--lambda1" in run.stdout and "segmentation.settings" in run.stderr
    assert not any(name in run.stderr for name in ("numpy", "streamlit", "PIL"))
