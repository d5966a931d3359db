"""What the canvas reports, checked and applied. Positions are fractions of the picture's size."""

import math
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from segmentation.errors import SegmentationError
from segmentation.limits import MAX_STROKE_POINTS
from segmentation.scribbles import BACKGROUND, FOREGROUND, UNMARKED, draw_stroke
from segmentation.ui.state.document import Document
from segmentation.ui.state.page_parameters import CUTOUT_METHOD
from segmentation.ui.state.workspace import Workspace

BRUSHES = {"foreground": FOREGROUND, "background": BACKGROUND, "eraser": UNMARKED}


def apply_events(workspace: Workspace, events: Any) -> list[str]:
    """Apply each new event once, in order, and return the ids of all that are dealt with.

    The canvas sends an event again and again until it sees that id, so none is ever lost.
    """
    ids = []
    for event in events[: workspace.handled_events.maxlen] if isinstance(events, list) else ():
        if not (isinstance(event, dict) and isinstance(event.get("id"), str)):
            continue
        ids.append(event_id := event["id"][:40])
        with workspace.lock, suppress(SegmentationError):  # Only a broken client sends bad ones.
            if event_id not in workspace.handled_events:
                workspace.handled_events.append(event_id)
                for document in workspace.documents:
                    if document.id == event.get("document"):
                        _apply(document, event)
    return ids


def _apply(document: Document, event: dict[str, Any]) -> None:
    match event.get("kind"):
        case "undo":
            document.undo()
        case "redo":
            document.redo()
        case "clear":
            document.edit(document.blank_marks())
        case "pick":
            x, y = _points(event)[-1].clip(0, 1)
            document.picked = float(x), float(y)
        case "box":
            _set_box(document, _points(event))
        case str(brush) if brush in BRUSHES:
            scribbles = document.scene.scribbles
            points = _points(event) * scribbles.shape[::-1] - 0.5  # Pixels' centres are whole.
            width = _numbers(event.get("width"), dimensions=0).clip(0, 0.25) * max(scribbles.shape)
            drawn = draw_stroke(scribbles, points.tolist(), float(width), BRUSHES[brush])
            document.edit(document.marks.redrawn(drawn))


def _set_box(document: Document, points: np.ndarray) -> None:
    """A click without a drag takes the box away."""
    corners = points.clip(0, 1) * document.shape[::-1]
    (x0, y0), (x1, y1) = corners.min(axis=0), corners.max(axis=0)
    is_dragged = np.ptp(points.clip(0, 1), axis=0).min() > 0.005
    box = (int(x0), int(y0), math.ceil(x1), math.ceil(y1)) if is_dragged else None
    document.edit(replace(document.marks, box=box))
    if box:
        document.values[CUTOUT_METHOD.key] = "grabcut"


def _points(event: dict[str, Any]) -> np.ndarray:
    points = _numbers(event.get("points"), dimensions=2)
    if points.shape[1] != 2 or len(points) > MAX_STROKE_POINTS:
        raise SegmentationError(f"A stroke is up to {MAX_STROKE_POINTS} pairs of numbers.")
    return points.clip(-2, 3)  # A drag may leave the picture, but need not be followed far.


def _numbers(value: Any, dimensions: int) -> np.ndarray:
    try:
        numbers = np.asarray(value, float)
    except (TypeError, ValueError, OverflowError):
        numbers = np.array(np.nan)
    if numbers.ndim != dimensions or not np.isfinite(numbers).all():
        raise SegmentationError("The canvas sent something other than finite numbers.")
    return numbers
