import io
import json
import zipfile
from contextlib import suppress
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from PIL import Image

from segmentation import (
    GrabCut,
    GraphCut,
    Histogram,
    SegmentationError,
    load_project,
    read_truth,
    save_project,
    segment,
)
from segmentation.io.files import zip_files
from segmentation.methods.registry import ALL_METHODS
from segmentation.projects.marks import BoxMark, Layer, Stroke
from segmentation.projects.project_files import encode_project
from tests.pictures import damaged_copies, disc_scene, file_of

FIXTURES = Path(__file__).parents[1] / "fixtures"
VERSION_1 = FIXTURES / "project-version-1.zip"
VERSION_2 = FIXTURES / "project-version-2.zip"
PIXELS, SCRIBBLES, TRUTH = disc_scene()


def altered(description=None, source=VERSION_1, **members):
    with zipfile.ZipFile(source) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    files["project.json"] = json.dumps(
        json.loads(files["project.json"]) | (description or {})
    ).encode()
    files |= {name.replace("_", "."): content for name, content in members.items()}
    return io.BytesIO(zip_files({name: content for name, content in files.items() if content}))


def npy(array):
    buffer = io.BytesIO()
    np.save(buffer, array)
    return buffer.getvalue()


def test_a_version_1_file_opens_whole():
    """This fixture is permanent: every release must open it."""
    project = load_project(VERSION_1)
    assert project.settings == GraphCut(k=2, lambda1=0.5, lambda2=3, neighbourhood=4)
    assert project.other_settings == (Histogram(bins=16, sigma=1.5), GrabCut(box=(10, 5, 70, 55)))
    assert (project.max_side, project.image.shape) == (40, (60, 80, 3))
    assert np.bincount(project.scribbles.ravel()).tolist() == [4578, 30, 192]
    np.testing.assert_array_equal(project.truth, TRUTH)
    mask = segment(project.image, project.scribbles, project.settings, project.max_side).mask
    np.testing.assert_array_equal(mask, read_truth(FIXTURES / "project-version-1-mask.png") > 0)


def test_a_version_1_file_is_the_same_after_saving_it_as_version_2():
    old = load_project(VERSION_1)
    new = load_project(io.BytesIO(encode_project(old)))
    assert old.experiment.box == (10, 5, 70, 55) and new.experiment == old.experiment
    assert (new.settings, new.other_settings) == (old.settings, old.other_settings)


def test_a_version_2_file_opens_whole():
    """This fixture is permanent too."""
    project = load_project(VERSION_2)
    experiment = project.experiment
    assert (project.settings, project.page) == (GraphCut(k=2, lambda2=3), "graph_cut")
    assert (experiment.title, experiment.classes) == ("disc.png", ("Foreground", "Background"))
    assert experiment.marks == (
        Layer.of(SCRIBBLES),
        Stroke(2, ((0.05, 0.9), (0.3, 0.9)), 0.05),
        Stroke(0, ((0.2, 0.05),), 0.1),
        BoxMark((8, 6, 72, 54)),
    )
    assert (experiment.values["picked"], project.max_side) == ((0.5, 0.25), 40)
    assert GrabCut((8, 6, 72, 54), k=2, lambda2=3) in project.other_settings
    np.testing.assert_array_equal(project.pixels, PIXELS)
    np.testing.assert_array_equal(project.truth, TRUTH)
    with zipfile.ZipFile(VERSION_2) as archive:
        np.testing.assert_array_equal(project.scribbles, Image.open(archive.open("scribbles.png")))


def test_edited_scribbles_take_the_place_of_the_strokes():
    edited = SCRIBBLES[::-1].copy()
    project = load_project(altered(source=VERSION_2, scribbles_png=file_of(edited).getvalue()))
    assert project.experiment.marks == (Layer.of(edited), BoxMark((8, 6, 72, 54)))


@pytest.mark.parametrize(
    "image",
    [
        PIXELS / 255,
        PIXELS[..., 0] / 255,
        np.dstack([PIXELS[..., 0] / 255] * 3),
        PIXELS / 256,
        np.float32(PIXELS / 255),
    ],
)
@pytest.mark.parametrize(
    "truth", [None, TRUTH, np.where(SCRIBBLES, 128, TRUTH * 255).astype(np.uint8)]
)
def test_nothing_is_lost(image, truth, tmp_path):
    save_project(tmp_path / "p.zip", image, SCRIBBLES, GraphCut(), truth, max_side=np.int64(50))
    project = load_project(tmp_path / "p.zip")
    np.testing.assert_array_equal(project.image, image)
    np.testing.assert_array_equal(project.scribbles, SCRIBBLES)
    np.testing.assert_array_equal(project.truth, truth)
    assert project.max_side == 50


@pytest.mark.parametrize(
    "settings", [*(m() for m in ALL_METHODS.values()), GrabCut((1, 2, 30, 40))]
)
def test_every_methods_settings_come_back(settings, tmp_path):
    save_project(tmp_path / "p.zip", PIXELS, SCRIBBLES, settings)
    assert load_project(tmp_path / "p.zip").settings == settings


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (io.BytesIO(b"notes"), "damaged"),
        (altered({"format_version": 3}), "version 3.*newer"),
        (altered({"settings": {"method": "magic"}}), "unknown method 'magic'"),
        (altered({"settings": {"method": "gmm", "k": 999}}), "k must be"),
        (altered({"max_side": "big"}), "max_side"),
        (altered(scribbles_png=None), "no scribbles.png"),
        (altered(project_json=b"[" * 50_000), "damaged"),
        (altered(image_npy=npy(np.array([[{}]]))), "damaged"),
        (altered(image_npy=npy(np.zeros((5, 5)))), "size of the"),
    ],
)
def test_a_bad_project_names_its_fault(file, message):
    with pytest.raises(SegmentationError, match=message):
        load_project(file)


def test_an_oversized_project_is_refused_before_it_is_unpacked():
    content = bytearray(VERSION_1.read_bytes())
    size_field = content.rindex(b"PK\x01\x02") + 24
    content[size_field : size_field + 4] = (2**31).to_bytes(4, "little")
    with pytest.raises(SegmentationError, match="limit of 1 GB"):
        load_project(io.BytesIO(content))


@pytest.mark.parametrize("fixture", [VERSION_1, VERSION_2])
def test_damage_gives_the_same_project_or_a_message(fixture):
    whole, accepted = load_project(fixture), 0
    for file in damaged_copies(fixture.read_bytes(), 1000):
        try:
            project = load_project(file)
        except SegmentationError:
            continue
        accepted += 1  # Only a date, or another field that means nothing, has changed.
        assert (project.settings, project.experiment) == (whole.settings, whole.experiment)
        np.testing.assert_array_equal(project.pixels, whole.pixels)
    assert 0 < accepted < 100


@pytest.mark.parametrize(
    "value", [None, -1, 7, 1e400, "x", [], [[]], ["a", "b"], {}, {"method": []}, True, 10**30]
)
def test_any_json_value_gives_a_project_or_a_message(value):
    def is_accepted(description, source):
        with suppress(SegmentationError):
            project = load_project(altered(description, source))
            return load_project(io.BytesIO(encode_project(project))).scribbles.shape == (60, 80)
        return False

    with zipfile.ZipFile(VERSION_2) as archive:
        parts = json.load(archive.open("project.json"))["experiment"]
    for source in VERSION_1, VERSION_2:
        assert not is_accepted({"settings": value}, source)
        assert is_accepted({"other_settings": value}, source) == (value in ([], {}))
        assert is_accepted({"a later release's key": value}, source)
    assert is_accepted({"max_side": value}, VERSION_1) == (value in (None, 7, 10**30))
    assert not any(is_accepted({key: value}, VERSION_2) for key in ("format_version", "experiment"))
    valid = {
        "title": ["x"],
        "sample": [None, "x"],
        "classes": [["a", "b"]],
        "marks": [[], {}],
        "truth": [None],
        "max_side": [None, 7, 10**30],
        "values": [{}, {"method": []}],
    }
    for part, values in valid.items():
        changed = {"experiment": parts | {part: value}}
        assert is_accepted(changed, VERSION_2) == (value in values), part


def test_a_failed_save_leaves_the_old_file(tmp_path):
    (path := tmp_path / "p.zip").write_text("earlier work")
    full_disk = mock.patch("os.fsync", side_effect=OSError(28, "No space left on device"))
    with full_disk, pytest.raises(SegmentationError, match="No space"):
        save_project(path, PIXELS, SCRIBBLES, GraphCut())
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, "earlier work")]


def test_members_that_an_editor_saved_again_mean_the_same():
    swapped = Image.fromarray(2 - SCRIBBLES)
    swapped.putpalette([0, 0, 255, 255, 0, 0, 255, 255, 255])
    truth = file_of(Image.fromarray(TRUTH).convert("RGB")).getvalue()
    project = load_project(altered(scribbles_png=file_of(swapped).getvalue(), truth_png=truth))
    np.testing.assert_array_equal(project.scribbles, SCRIBBLES)
    np.testing.assert_array_equal(project.truth > 0, TRUTH)
