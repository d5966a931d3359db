import io
import json
import zipfile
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
from tests.pictures import damaged_copies, disc_scene, file_of

FIXTURES = Path(__file__).parents[1] / "fixtures"
VERSION_1 = FIXTURES / "project-version-1.zip"
PIXELS, SCRIBBLES, TRUTH = disc_scene()


def altered(description=None, **members):
    with zipfile.ZipFile(VERSION_1) as archive:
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
        (altered({"format_version": 2}), "version 2.*newer"),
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


def test_damage_gives_the_same_project_or_a_message():
    whole = load_project(VERSION_1)
    for file in damaged_copies(VERSION_1.read_bytes(), 1500):
        try:
            project = load_project(file)
        except SegmentationError:
            continue
        assert project.settings == whole.settings
        for part in "pixels", "scribbles", "truth":
            np.testing.assert_array_equal(getattr(project, part), getattr(whole, part))


@pytest.mark.parametrize(
    "value", [None, -1, 1e400, "x", [], [[]], {}, {"method": []}, True, 10**30]
)
def test_any_json_value_gives_a_project_or_a_message(value):
    outcomes = []
    for field in "format_version", "settings", "max_side", "other_settings":
        try:
            outcomes.append(load_project(altered({field: value})).image.shape)
        except SegmentationError:
            outcomes.append("refused")
    assert set(outcomes) <= {(60, 80, 3), "refused"} and outcomes[1] == "refused"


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
