"""A visitor's actions without a browser."""

import itertools

from segmentation.ui.state.document import Document
from segmentation.ui.state.events import apply_events
from segmentation.ui.state.journal import JOURNAL, Journal, first_record
from segmentation.ui.state.workspace import Workspace
from tests.pictures import disc_scene, file_of

PIXELS, SCRIBBLES, TRUTH = disc_scene(700, 1000, noise=0.2)
FILE = file_of(PIXELS).getvalue()
_IDS = map(str, itertools.count())


def act(document, kind, *points, width=0.02, **fields):
    event = {"id": next(_IDS), "document": document.id, "kind": kind, "points": points}
    event |= {"width": width, **fields}
    assert apply_events(Workspace(document.journal.folder.parent), [event]) == ([event["id"]], [])
    return event


def from_disk(document):
    """The experiment as another server, or this one after a crash, would find it."""
    folder = document.journal.folder
    found = Document(Journal(folder), first_record(folder / JOURNAL)[0])
    found.catch_up()
    return found


def random_value(rng, parameter):
    if hasattr(parameter, "count"):
        return [round(rng.uniform(*parameter.limits), 3) for _ in range(parameter.count)]
    return rng.choice(parameter.stops or parameter.choices or parameter.limits)
