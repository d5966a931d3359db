"""Random work, compared after every action across each way of saving it."""

import io
import random
from urllib.parse import parse_qsl

import numpy as np
import pytest

from segmentation import GraphCut, SegmentationError, load_project
from segmentation.methods.registry import SCRIBBLE_METHODS
from segmentation.projects.marks import Layer, StartCorrecting
from segmentation.projects.project_files import encode_project
from segmentation.ui.state.links import link_query
from segmentation.ui.state.page_parameters import ALL_VALUES
from segmentation.ui.state.results import scene_settings, shared_result
from segmentation.ui.state.session import open_link
from segmentation.ui.state.uploads import add_picture, add_project
from tests.pictures import disc_scene, file_of
from tests.ui.actions import act, from_disk, random_value

KEYS = sorted(ALL_VALUES.keys() - {"features", "solver"})  # Those need optional packages.


def random_action(rng, document, draws):
    def point():
        return rng.uniform(-0.1, 1.1), rng.random()

    def stripes(value):
        rows = np.arange(document.experiment.shape[0]) // rng.randrange(5, 30) % 3
        return Layer.of(np.uint8(np.outer(value(rows), np.ones(document.experiment.shape[1]))))

    def set_values():
        return {key: random_value(rng, ALL_VALUES[key]) for key in rng.sample(KEYS, 12)}

    actions = [
        lambda: act(document, "set", values=set_values()),
        lambda: act(document, "box", point(), point()),
        lambda: act(document, "pick", point()),
        lambda: act(document, rng.choice(["undo", "redo"])),
        lambda: document.edit(max_side=rng.choice([None, 50, 90, 640])),
    ]
    brushes = ["foreground", "background", "eraser"]
    drawing = [
        *[lambda: act(document, rng.choice(brushes), point(), point(), width=rng.random() / 9)] * 4,
        lambda: document.edit(mark=stripes(lambda rows: rows)),
        lambda: document.edit(truth=rng.choice([None, stripes(lambda rows: 255 * (rows > 0))])),
        lambda: rng.random() < 0.3 and act(document, "clear"),
    ]
    rng.choice(actions + drawing * draws)()


def mask_or_none(compute, *arguments):
    try:
        return compute(*arguments).working_mask.tobytes()
    except SegmentationError:  # A class has no strokes yet.
        return None


def on_screen(document, method):
    settings = scene_settings(document.experiment, method)
    return document.experiment, mask_or_none(shared_result, document.scene, settings)


@pytest.mark.parametrize(
    ("seed", "start"), list(enumerate(["upload", "noise", "same-colour", "upload"]))
)
def test_no_way_of_saving_changes_the_experiment_or_its_mask(workspace, seed, start):
    rng, masks, links = random.Random(seed), set(), 0
    file = file_of(disc_scene(110, 150, noise=0.15)[0]).getvalue()
    document = (
        add_picture(workspace, "a.png", file) if start == "upload" else workspace.on_sample(start)
    )
    for turn in range(30):
        if turn in (16, 24):
            document.edit(mark=StartCorrecting())
        method, before = rng.choice(list(SCRIBBLE_METHODS.values())), document.experiment
        steps = len(document.history.done)
        random_action(rng, document, draws=start == "upload" or turn > 12)
        shown = on_screen(document, method)
        masks.add(shown[1])

        assert on_screen(from_disk(document), method) == shown
        saved = encode_project(document.to_project(method, "start"))
        assert on_screen(add_project(workspace, "a.zip", saved)[0], method) == shown
        assert mask_or_none(load_project(io.BytesIO(saved)).segment) == shown[1]
        if len(document.history.done) > steps:
            document.undo()
            assert document.experiment.changed(before.values) == before
            assert document.settings(GraphCut) == before.settings(GraphCut)
            document.redo()
            assert on_screen(document, method) == shown
        if query := link_query(document.experiment):
            links += 1
            assert on_screen(open_link(workspace, dict(parse_qsl(query)))[0], method) == shown
    assert len(masks) > 8 and (links > 10) == (start != "upload")
