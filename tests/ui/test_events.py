import random

import numpy as np

from segmentation import GrabCut
from segmentation.ui.state.events import apply_events
from segmentation.ui.state.page_parameters.common import PICKED
from segmentation.ui.state.page_parameters.cut_out import CUTOUT_METHOD
from tests.ui.actions import act, from_disk


def test_an_event_that_is_sent_again_is_applied_once_even_by_another_server(workspace, document):
    act(document, "foreground", (0.5, 0.5))
    act(document, "background", (0.1, 0.1))
    undo = act(document, "undo")
    assert apply_events(workspace, [undo, undo]) == ([undo["id"]] * 2, [])
    (restarted := from_disk(document)).undo(undo["id"])
    for each in document, restarted:
        assert np.unique(each.scene.scribbles).tolist() == [0, 1]


def test_a_late_stroke_goes_to_the_picture_it_was_drawn_on(workspace, document):
    sample = workspace.on_sample("cell")
    act(document, "foreground", (0.5, 0.5))
    assert document.scene.scribbles.any() and not sample.history.done


def test_undoing_a_box_brings_back_the_method_that_it_replaced(document):
    act(document, "box", (0.2, 0.1), (0.8, 0.9))
    assert document.settings(GrabCut).box == (200, 70, 800, 630)
    assert document.value(CUTOUT_METHOD) == "grabcut"
    act(document, "undo")
    assert (document.experiment.box, document.value(CUTOUT_METHOD)) == (None, "guided")


def test_undo_passes_by_a_picked_pixel(document):
    act(document, "foreground", (0.5, 0.5))
    act(document, "pick", (0.25, 0.75))
    act(document, "undo")
    assert (document.experiment.marks, document.value(PICKED)) == ((), (0.25, 0.75))


def test_nonsense_from_the_browser_changes_nothing_it_should_not(workspace, document):
    rng = random.Random(0)
    junk = [None, "x", -1, 1e308, 10**400, float("nan"), [], [[]], [[1]], {}, 0.01, True]
    junk += [[[0.5, 0.5], [1]], [["a", 1]], [[1e308, -1e308]], [[0.5, 0.5]], "../" + document.id]
    kinds = ["foreground", "eraser", "box", "pick", "undo", "redo", "clear", "set", *junk]
    for number in range(2000):
        event = {"id": f"junk {number}", "document": rng.choice([document.id] * 50 + junk)}
        event |= {name: rng.choice(junk) for name in ("points", "width")}
        event["values"] = {rng.choice(["k", "picked", "model", "x"]): rng.choice(junk)}
        event["kind"] = rng.choice(kinds)
        apply_events(workspace, rng.choice([[event], [event], event, junk, rng.choice(junk)]))
    assert document.scene.scribbles.max() <= 1 and document.history.done
    assert all(0 <= value <= 1 for value in document.value(PICKED))
    assert document.experiment.values["k"] == 5
    assert from_disk(document).experiment == document.experiment
