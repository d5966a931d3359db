"""Adding, naming and removing classes, and what links, projects and files make of them."""

import io
from urllib.parse import parse_qsl

import numpy as np
import pytest

from segmentation import GraphCut, load_project, read_truth, save_project
from segmentation.io.segment_files import encode_classes
from segmentation.projects.project_files import encode_project
from segmentation.ui.state.events import apply_events
from segmentation.ui.state.links import link_query, linked_experiment
from segmentation.ui.state.readings import read_labels
from tests.pictures import file_of
from tests.ui.actions import PIXELS, act, from_disk

STRIPES = np.repeat(np.uint8([[1, 2, 3, 4]]), 250, axis=1).repeat(700, axis=0)


@pytest.fixture
def four(document):
    for _ in range(2):
        act(document, "add_class")
    for brush, x in ("foreground", 0.1), ("background", 0.4), ("class3", 0.6), ("class4", 0.9):
        act(document, brush, (x, 0.2), (x, 0.8))
    act(document, "eraser", (0, 0.5), (1, 0.5))
    return document


def test_classes_survive_the_store_and_a_project(four):
    act(four, "name_class", label=3, name="  Sky,  “blue” ")
    assert four.experiment.classes == ("Foreground", "Background", "Sky, “blue”", "Class 4")
    assert from_disk(four).experiment == four.experiment
    saved = load_project(io.BytesIO(encode_project(four.to_project(GraphCut))))
    assert saved.experiment.classes == four.experiment.classes
    assert saved.experiment.marks == four.experiment.marks


def test_removing_a_class_renumbers_strokes_and_the_truth(four):
    reading = read_labels(four, "truth.png", file_of(STRIPES).getvalue(), is_truth=True)
    four.edit(truth=reading.layer(four))
    before = four.scene.scribbles
    assert four.working_truth()[0, 80::160].tolist() == [1, 2, 3, 4]
    act(four, "remove_class", label=2)
    np.testing.assert_array_equal(four.scene.scribbles, np.uint8([0, 1, 0, 2, 3])[before])
    assert four.working_truth()[0, 80::160].tolist() == [1, 0, 2, 3]
    act(four, "remove_class", label=1)
    assert four.working_truth()[0, 80::160].tolist() == [128, 128, 255, 0]
    act(four, "add_class")
    assert four.experiment.classes == ("Class 3", "Class 4", "Class 5")


@pytest.mark.parametrize(
    ("event", "message"),
    [
        ({"kind": "name_class", "label": 1, "name": " "}, "1 to 40"),
        ({"kind": "name_class", "label": 1, "name": "BACKGROUND"}, "same name"),
        ({"kind": "name_class", "label": 3, "name": "Sky"}, "no longer exists"),
        ({"kind": "remove_class", "label": 1}, "at least two"),
        ({"kind": "class3", "points": [[0.5, 0.5]], "width": 0.1}, "no longer exists"),
    ],
)
def test_a_bad_change_says_why(workspace, document, event, message):
    _, (problem,) = apply_events(workspace, [{**event, "id": "a", "document": document.id}])
    assert message in problem and not document.history.done


def test_the_eighth_class_can_be_sent_twice_but_a_ninth_is_refused(workspace, document):
    *_, last = (act(document, "add_class") for _ in range(6))
    assert apply_events(workspace, [last])[1] == []
    assert "at most 8" in apply_events(workspace, [last | {"id": "another"}])[1][0]


def test_a_link_carries_the_names(workspace):
    document = workspace.on_sample("cat")
    act(document, "add_class")
    act(document, "name_class", label=3, name="Eyes & nose")
    query = dict(parse_qsl(link_query(document.experiment)))
    assert linked_experiment(query) == (document.experiment, [])
    assert linked_experiment(query | {"classes": "One"})[1]


def test_files_with_more_classes_bring_names_for_them(document, tmp_path):
    scribbles = STRIPES * (np.arange(700) < 20)[:, np.newaxis]
    reading = read_labels(document, "scribbles.png", file_of(scribbles).getvalue(), is_truth=False)
    assert not reading.question and reading.meanings[-2:] == ("Class 3", "Class 4")
    save_project(tmp_path / "four.zip", PIXELS, scribbles, GraphCut())
    assert len(load_project(tmp_path / "four.zip").experiment.classes) == 4


def test_the_label_picture_can_be_read_as_a_truth():
    np.testing.assert_array_equal(read_truth(encode_classes(STRIPES), keep_classes=True), STRIPES)
