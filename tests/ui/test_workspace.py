"""The app's state, without a browser."""

import itertools
import random
import tomllib
from urllib.parse import parse_qsl

import numpy as np
import pytest

from segmentation import GrabCut, GraphCut, limits, segment
from segmentation.locations import APP_FOLDER
from segmentation.methods.registry import ALL_METHODS
from segmentation.methods.segmenting import segment_scene
from segmentation.projects.project_files import encode_project
from segmentation.ui.state import keeping
from segmentation.ui.state.canvas_events import apply_events
from segmentation.ui.state.links import LINK_PARAMETERS, link_query, linked_document
from segmentation.ui.state.opening import (
    SAMPLE_TITLES,
    picture_document,
    project_document,
    sample_document,
)
from segmentation.ui.state.workspace import Workspace
from segmentation.ui.widgets.text import download_name
from tests.pictures import disc_scene, file_of

PIXELS, SCRIBBLES, TRUTH = disc_scene(700, 1000, noise=0.2)
FILE = file_of(PIXELS).getvalue()
IDS = map(str, itertools.count())


@pytest.fixture
def workspace():
    workspace = Workspace()
    workspace.show_new(picture_document("disc.png", FILE))
    return workspace


def act(workspace, kind, *points, width=0.02):
    event = {"id": next(IDS), "document": workspace.document.id, "kind": kind}
    apply_events(workspace, [event := event | {"points": points, "width": width}])
    return event


def test_an_event_that_is_sent_again_is_applied_once(workspace):
    act(workspace, "foreground", (0.5, 0.5))
    act(workspace, "background", (0.1, 0.1))
    undo = act(workspace, "undo")
    assert apply_events(workspace, [undo, undo]) == [undo["id"]] * 2
    assert np.unique(workspace.document.scene.scribbles).tolist() == [0, 1]


def test_a_late_stroke_goes_to_the_picture_it_was_drawn_on(workspace):
    drawn_on = workspace.document
    workspace.show_new(sample_document("cell"))
    event = {"id": "late", "document": drawn_on.id, "kind": "foreground", "width": 0.1}
    apply_events(workspace, [event | {"points": [[0.5, 0.5]]}])
    assert drawn_on.scene.scribbles.any() and len(workspace.document.history) == 1


def test_an_upload_outlasts_any_number_of_samples(workspace):
    upload = workspace.document
    for name in SAMPLE_TITLES:
        workspace.show_new(sample_document(name))
        act(workspace, "eraser", (0, 0))
    assert upload in workspace.documents and len(workspace.documents) == limits.RECENT_PICTURES


def test_a_project_gives_the_mask_on_screen_through_every_kind_of_edit(workspace):
    document = workspace.document
    document.load_scribbles(SCRIBBLES)
    document.load_truth(TRUTH)
    document.values |= {"lambda2": 5.0, "bins": 12}
    np.testing.assert_array_equal(document.to_project(GraphCut()).scribbles, SCRIBBLES)
    act(workspace, "box", (0.2, 0.1), (0.8, 0.9))
    for max_side in 640, 320, 800:
        document.max_side = max_side
        act(workspace, "background", (0.1, max_side / 1000), (1.4, 0.95))
        act(workspace, "eraser", (max_side / 1000, 0), (0.4, 0.2))
        project = document.to_project(settings := document.settings(GraphCut))
        on_screen = segment_scene(document.scene, settings)
        exported = segment(project.pixels / 255, project.scribbles, settings, project.max_side)
        np.testing.assert_array_equal(exported.costs, on_screen.costs)
        np.testing.assert_array_equal(exported.working_mask, on_screen.mask)
    opened, _ = project_document("disc.zip", encode_project(project))
    np.testing.assert_array_equal(opened.scene.scribbles, document.scene.scribbles)
    np.testing.assert_array_equal(opened.working_truth(), document.working_truth())
    assert all(opened.settings(m) == document.settings(m) for m in ALL_METHODS.values())
    assert opened.settings(GrabCut).box == (200, 70, 800, 630)


def test_nonsense_from_the_canvas_changes_nothing_it_should_not(workspace):
    rng = random.Random(0)
    junk = [
        None,
        "x",
        -1,
        1e308,
        10**400,
        float("nan"),
        [],
        [[]],
        [[1]],
        {},
        [[0.5, 0.5], [1]],
        [["a", 1]],
        [[1e308, -1e308]],
        [[0.5, 0.5]],
        0.01,
        True,
    ]
    kinds = ["foreground", "eraser", "box", "pick", "undo", "redo", "clear", *junk]
    for _ in range(1500):
        event = {"id": next(IDS), "document": workspace.document.id, "kind": rng.choice(kinds)}
        event |= {"points": rng.choice(junk), "width": rng.choice(junk)}
        apply_events(workspace, rng.choice([[event], [event], event, junk, rng.choice(junk)]))
    assert workspace.document.scene.scribbles.max() <= 1
    assert len(workspace.document.history) > 1
    assert all(0 <= value <= 1 for value in workspace.document.picked)


@pytest.mark.parametrize("sample", ["cat", "noise"])
def test_a_link_restores_every_setting(sample):
    rng, document = random.Random(0), sample_document(sample)
    for _ in range(20):
        for key, parameter in LINK_PARAMETERS.items():
            document.values[key] = parameter.kind(rng.choice(parameter.stops or parameter.choices))
        opened, problems = linked_document(dict(parse_qsl(link_query(document))))
        assert not problems and opened.sample == sample
        assert all(opened.settings(m) == document.settings(m) for m in ALL_METHODS.values())


@pytest.mark.parametrize(
    "text", ["", "-1", "nan", "inf", "1e999", "9" * 5000, "../x", "\0", "None", "[]"]
)
def test_a_bad_value_in_a_link_falls_back_with_a_message(text):
    for key in (key for key in LINK_PARAMETERS if not key.startswith("bias")):
        document, problems = linked_document({key: text, "utm_source": "mail"})
        assert document.values == {} and len(problems) == 1 and key in problems[0]
    document, problems = linked_document({"sample": text})
    assert document.sample == "coffee" and "unknown sample" in problems[0]


def test_kept_work_expires_and_is_bounded(workspace):
    keeping.keep("first", workspace)
    assert keeping.recall("first") is workspace and keeping.recall("other") is None
    for number in range(limits.KEPT_BYTES // workspace.nbytes + 1):
        keeping.keep(str(number), workspace)
    assert keeping.recall("first") is None
    keeping._kept.expire(keeping._kept.timer() + 3600 * limits.KEPT_HOURS)
    assert not keeping._kept


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("![x](y) **b** <i>.png", "x_y_b_i"),
        ("=1+1.png", "1_1"),
        ("../../a\r\n.png", "a"),
        ("kočka.jpg", "kočka"),
        ("+.png", "picture"),
    ],
)
def test_download_names_are_plain(name, stem):
    assert download_name(name, "mask.png") == f"{stem}-mask.png"


def test_the_servers_upload_limit_is_the_stated_one():
    config = tomllib.loads((APP_FOLDER / ".streamlit/config.toml").read_text())
    assert config["server"]["maxUploadSize"] == limits.MAX_PROJECT_UPLOAD_MEGABYTES


def test_a_loaded_truth_and_the_sliders_outlast_a_prepared_failure():
    workspace = Workspace()
    coffee = workspace.document
    coffee.load_truth(np.ones(coffee.shape, bool))
    coffee.values = {"lambda2": 10.0, "spectral_picture": "test 1", "sigma_distance": 3.0}
    workspace.show_new(sample_document("noise"))
    assert workspace.document.settings(GraphCut).lambda2 == 0
    workspace.show_new(sample_document("cat"))
    assert workspace.document.settings(GraphCut) == GraphCut(lambda2=10)
    assert workspace.document.values["sigma_distance"] is None
    assert coffee in workspace.documents
