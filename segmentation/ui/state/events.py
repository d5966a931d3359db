"""What the canvas and the sliders report, checked and applied.

Positions are fractions of the picture's size.
"""

import math
from typing import Any

import numpy as np

from segmentation.errors import SegmentationError
from segmentation.limits import MAX_CLASSES
from segmentation.projects.marks import BoxMark, Stroke, as_points
from segmentation.scribbles import BACKGROUND, FOREGROUND, UNMARKED
from segmentation.ui.state.classes import adding_class, naming_class, removing_class
from segmentation.ui.state.document import Document
from segmentation.ui.state.page_parameters.common import PICKED
from segmentation.ui.state.page_parameters.cut_out import CUTOUT_METHOD
from segmentation.ui.state.queues import job_on
from segmentation.ui.state.workspace import Workspace

BRUSHES = {"foreground": FOREGROUND, "background": BACKGROUND, "eraser": UNMARKED} | {
    f"class{label}": label for label in range(BACKGROUND + 1, MAX_CLASSES + 1)
}
MOST_EVENTS_AT_ONCE = 1000


def apply_events(workspace: Workspace, events: Any) -> tuple[list[str], list[str]]:
    """Apply each new event once, in order. Returns all their ids, and why any were refused.

    The browser sends an event again and again until it sees that id, so none is ever lost.
    """
    ids, problems = [], []
    for event in events[:MOST_EVENTS_AT_ONCE] if isinstance(events, list) else ():
        if isinstance(event, dict) and isinstance(event.get("id"), str):
            ids.append(event_id := event["id"][:40])
            try:
                document = workspace.open(event.get("document"))
                if document and not document.has_applied(event_id):
                    _apply(document, event, event_id)
            except SegmentationError as error:
                problems.append(str(error))
    return ids, problems


def _apply(document: Document, event: dict[str, Any], event_id: str) -> None:
    match event.get("kind"):
        case "undo":
            document.undo(event_id)
        case "redo":
            document.redo(event_id)
        case "clear":
            document.edit(marks=(), event=event_id)
        case "set" if isinstance(event.get("values"), dict):
            document.edit(event["values"], event=event_id)
        case "add_class":
            document.edit(event=event_id, **adding_class(document.experiment))
        case "name_class":
            named = naming_class(document.experiment, event.get("label"), event.get("name", ""))
            document.edit(event=event_id, **named)
        case "remove_class":
            with job_on(document.experiment.shape):
                parts = removing_class(document.experiment, event.get("label"))
            document.edit(event=event_id, **parts)
        case "pick":
            point = as_points(event.get("points"))[-1].clip(0, 1)
            document.edit({PICKED.key: point.tolist()}, event=event_id)
        case "box":
            box = _box(as_points(event.get("points")).clip(0, 1), document.experiment.shape)
            document.edit({CUTOUT_METHOD.key: "grabcut"} if box.corners else {}, box, event_id)
        case str(brush) if brush in BRUSHES:
            document.edit(mark=stroke_of(event, document), event=event_id)


def stroke_of(event: Any, document: Document) -> Stroke:
    label = BRUSHES.get(str(event.get("kind"))) if isinstance(event, dict) else None
    if label is None or label > len(document.experiment.classes):
        raise SegmentationError("That stroke's class no longer exists.")
    return Stroke(label, event.get("points"), event.get("width"))


def _box(points: np.ndarray, shape: tuple[int, int]) -> BoxMark:
    """A click without a drag takes the box away."""
    if np.ptp(points, axis=0).min() <= 0.005:
        return BoxMark(None)
    (x0, y0), (x1, y1) = points.min(axis=0) * shape[::-1], points.max(axis=0) * shape[::-1]
    return BoxMark((int(x0), int(y0), math.ceil(x1), math.ceil(y1)))
