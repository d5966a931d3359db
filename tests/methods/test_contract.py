"""Every registered method works everywhere. So does a toy method that only this file knows."""

import io
import zipfile
from dataclasses import dataclass
from unittest.mock import patch

import numpy as np
import pytest
from PIL import Image

from segmentation import load_project, partition, save_project, segment, sweep_parameters
from segmentation.cli import main
from segmentation.graph.energy import likeliest_class
from segmentation.imaging.images import with_channels
from segmentation.io.scribble_files import encode_scribbles
from segmentation.methods import registry
from segmentation.methods.results import Segmentation
from segmentation.projects.marks import Layer
from segmentation.scribbles import scribbled_classes, scribbled_colours
from segmentation.settings import Parameter, Settings, flag_of
from segmentation.ui.state.downloads import DOWNLOADS, Export
from segmentation.ui.state.uploads import add_picture
from segmentation.ui.state.visitors import new_secret, workspace_of
from tests.pictures import disc_scene, file_of

POWER = Parameter("power", "Power", "Of the differences.", 2.0, limits=(1.0, 4.0), stops=(1, 2, 3))


@dataclass(frozen=True)
class NearestMean(Settings):
    name = "nearest"
    title = "Nearest mean"

    power: float = POWER.field()


def nearest_mean(scene, settings):
    means = np.array(
        [each.mean(axis=0) for each in scribbled_colours(scene.image, scene.scribbles)]
    )
    costs = (abs(with_channels(scene.image)[:, :, None] - means) ** settings.power).sum(axis=3)
    return Segmentation(
        settings=settings,
        scene=scene,
        working_labels=likeliest_class(costs),
        costs=costs,
        classes=scribbled_classes(scene.scribbles),
        keeps_scribbles=False,
    )


@pytest.fixture(autouse=True)
def with_the_toy_method(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with (
        patch.dict(registry.METHODS),
        patch.dict(registry.ALL_METHODS),
        patch.dict(registry.SCRIBBLE_METHODS),
        patch.dict(registry.PARAMETERS),
    ):
        registry.register(registry.Method(NearestMean, nearest_mean, page="start"))
        yield


PIXELS, SCRIBBLES, _ = disc_scene(noise=0.25)
THREE_CLASSES = SCRIBBLES.copy()
THREE_CLASSES[-6:-3, 5:25] = 3
SCRIBBLE_METHODS = [*registry.SCRIBBLE_METHODS.values(), NearestMean]
CASES = [
    *(pytest.param(method, SCRIBBLES, id=method.name) for method in SCRIBBLE_METHODS),
    *(
        pytest.param(method, THREE_CLASSES, id=f"{method.name}, three classes")
        for method in SCRIBBLE_METHODS
        if method is NearestMean or registry.method_of(method).most_classes > 2
    ),
    *(pytest.param(method, None, id=name) for name, method in registry.PARTITION_METHODS.items()),
]


def a_change(method):
    """A parameter's name, and a value other than its default."""
    name, parameter = next((n, p) for n, p in method.parameters().items() if p.stops)
    return name, next(stop for stop in parameter.stops[1:] if stop != parameter.default)


def settings_and_result(method, scribbles):
    settings = method(**dict([a_change(method)]))
    if scribbles is None:
        return settings, partition(PIXELS, settings)
    return settings, segment(PIXELS, scribbles, settings)


@pytest.mark.parametrize(("method", "scribbles"), CASES)
def test_the_command_and_a_project(method, scribbles, tmp_path):
    (settings, result), (name, value) = settings_and_result(method, scribbles), a_change(method)
    Image.fromarray(PIXELS).save("a.png")
    strokes = SCRIBBLES if scribbles is None else scribbles
    (tmp_path / "b.png").write_bytes(encode_scribbles(strokes))
    save_project("project.zip", PIXELS, strokes, settings)
    assert load_project("project.zip").settings == settings
    command, *files = ["partition", "a.png"] if scribbles is None else ["cut", "a.png", "b.png"]
    expected = 255 * result.mask if scribbles is SCRIBBLES else result.labels
    for inputs in [*files, "--method", method.name, flag_of(name), str(value)], ["project.zip"]:
        assert main([command, *inputs, "-o", "out.png"]) == 0
        np.testing.assert_array_equal(Image.open("out.png"), expected)


@pytest.mark.parametrize(("method", "scribbles"), [c for c in CASES if c.values[1] is not None])
def test_a_sweep_and_the_explanation(method, scribbles):
    (_, result), (name, value) = settings_and_result(method, scribbles), a_change(method)
    (cell,) = sweep_parameters(PIXELS, scribbles, method(), {name: [value]})
    assert (cell.labels == result.labels).all() and np.isfinite([*cell.measures.values()]).all()
    for y, x in (0, 0), (25, 40), (55, 10):
        why = result.explain(y, x)
        assert why.label == result.labels[y, x] and why.costs == tuple(result.costs[y, x])
        assert why.sentence.endswith(".")


@pytest.mark.parametrize(("method", "scribbles"), CASES)
def test_the_apps_downloads(method, scribbles, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "segmentation.figures.collection.render", lambda *_: b"drawn"
    )  # It is slow.
    settings, result = settings_and_result(method, scribbles)
    workspace = workspace_of(new_secret())._replace(has_quota=False)
    document = add_picture(workspace, "disc.png", file_of(PIXELS).getvalue())
    document.edit(values=settings.values_by_key())
    if scribbles is not None:
        document.edit(classes=tuple("abc"[: scribbles.max()]), mark=Layer.of(scribbles))
    export = Export(workspace, document, method, registry.method_of(method).page)
    files = {
        name: io.BytesIO(download.make(export))
        for name, download in DOWNLOADS.items()
        if name == "project.zip" or method.name in (download.methods or ())
    }
    assert load_project(files["project.zip"]).settings == settings
    if scribbles is None:
        np.testing.assert_array_equal(Image.open(files["labels.png"]), result.labels)
        return
    np.testing.assert_array_equal(Image.open(files["mask.png"]), 255 * result.mask)
    np.testing.assert_array_equal(np.load(files["arrays.npz"])["labels"], result.labels)
    assert "result.svg" in zipfile.ZipFile(files["figures.zip"]).namelist()
    assert repr(settings) in zipfile.ZipFile(files["script.zip"]).read("reproduce.py").decode()
