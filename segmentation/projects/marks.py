"""What is put on a picture, in order, and the scribbles that it makes.

Strokes are kept as paths and drawn at the working size, so they cost the same on any upload.
"""

import hashlib
import io
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
from PIL import Image

from segmentation.arrays import Bytes, Floats, Pixels
from segmentation.boxes import Box, check_box
from segmentation.errors import SegmentationError
from segmentation.imaging.resizing import Shape, resize_labels
from segmentation.io.files import encode_png, open_png
from segmentation.limits import MAX_CLASSES, MAX_STROKE_POINTS
from segmentation.scribbles import draw_stroke, enlarge_scribbles, reduce_scribbles
from segmentation.stages import Scene
from segmentation.stroke_history import StrokeHistory

WIDEST_BRUSH = 0.25


@dataclass(frozen=True)
class Layer:
    """A whole picture of labels, packed: scribbles from a file, or a true mask."""

    digest: str
    png: bytes = field(compare=False, repr=False)

    @classmethod
    def of(cls, labels: Pixels) -> Self:
        content = hashlib.sha256(f"{labels.shape} {labels.dtype}".encode())
        content.update(np.ascontiguousarray(labels, np.uint8).data)
        return cls(content.hexdigest()[:32], encode_png(Image.fromarray(labels)))

    def unpack(self) -> Pixels:
        return np.array(open_png(io.BytesIO(self.png), "stored layer"))


@dataclass(frozen=True)
class Stroke:
    label: int  # The class, from 1. The eraser is 0.
    points: tuple[tuple[float, float], ...]  # (x, y), as fractions of the picture's size.
    width: float  # As a fraction of the picture's longer side.

    def __post_init__(self) -> None:
        if type(self.label) is not int or not 0 <= self.label <= MAX_CLASSES:
            raise SegmentationError(f"A stroke's label must be from 0 to {MAX_CLASSES}.")
        width = _finite_numbers(self.width, dimensions=0).clip(0, WIDEST_BRUSH)
        object.__setattr__(self, "width", float(width))
        object.__setattr__(self, "points", tuple(map(tuple, as_points(self.points).tolist())))

    def drawn_on(self, scribbles: Bytes) -> Bytes:
        # A pixel's centre has whole coordinates.
        points = np.multiply(self.points, scribbles.shape[::-1]) - 0.5
        return draw_stroke(
            scribbles, points.tolist(), self.width * max(scribbles.shape), self.label
        )


@dataclass(frozen=True)
class BoxMark:
    corners: Box | None  # In full-size pixels. None takes the box away.

    def __post_init__(self) -> None:
        if self.corners is not None:
            object.__setattr__(self, "corners", check_box(self.corners))


@dataclass(frozen=True)
class StartCorrecting:
    """For the cut-out methods, each stroke after this mark is a correction."""


Mark = Layer | Stroke | BoxMark | StartCorrecting
Marks = tuple[Mark, ...]


def with_mark(marks: Marks, new: Mark) -> Marks:
    """A box replaces the earlier box, and a layer replaces the earlier scribbles."""
    if isinstance(new, BoxMark):
        kept = tuple(mark for mark in marks if not isinstance(mark, BoxMark))
        return (*kept, new) if new.corners else kept
    if isinstance(new, Layer):
        return new, *(mark for mark in marks if isinstance(mark, BoxMark))
    return marks if isinstance(new, StartCorrecting) and new in marks else (*marks, new)


def box_of(marks: Marks) -> Box | None:
    return next((mark.corners for mark in marks if isinstance(mark, BoxMark)), None)


def draw_marks(scribbles: Bytes, marks: Marks) -> Bytes:
    """The scribbles after some more marks, at the same size."""
    for mark in marks:
        if isinstance(mark, Layer):
            scribbles = reduce_scribbles(mark.unpack(), scribbles.shape)
        elif isinstance(mark, Stroke):
            scribbles = mark.drawn_on(scribbles)
    return scribbles


def draw_history(
    history: StrokeHistory, marks: Marks, is_correcting: bool = False
) -> StrokeHistory:
    """The history after some more marks. `is_correcting` tells the state before them."""
    for mark in marks:
        is_correcting |= isinstance(mark, StartCorrecting)
        if is_correcting and isinstance(mark, Stroke):
            blank = np.zeros_like(history.opening)
            history = history.drawn(mark.label, replace(mark, label=1).drawn_on(blank) > 0)
        elif isinstance(mark, Stroke | Layer):
            history = StrokeHistory(draw_marks(history.opening, (mark,)))
    return history


def draw_on_scene(scene: Scene, marks: Marks, is_correcting: bool) -> Scene:
    return scene.with_history(draw_history(scene.history, marks, is_correcting))


def working_scribbles(marks: Marks, shape: Shape) -> Bytes:
    return draw_marks(np.zeros(shape, np.uint8), marks)


def full_size_scribbles(marks: Marks, shape: Shape, working_shape: Shape) -> Bytes:
    """Scribbles that `segment(..., max_side)` reduces to exactly the working scribbles.

    Those from a file stay whole wherever no stroke has changed them.
    """
    loaded = working_scribbles(tuple(mark for mark in marks if isinstance(mark, Layer)), shape)
    if not any(isinstance(mark, Stroke) for mark in marks):
        return loaded
    working = working_scribbles(marks, working_shape)
    redrawn = resize_labels(working != reduce_scribbles(loaded, working_shape), shape)
    return np.where(redrawn, enlarge_scribbles(working, shape), loaded)


def as_points(value: Any) -> Floats:
    """Check a path of (x, y) fractions, which comes from a browser or a file."""
    points = _finite_numbers(value, dimensions=2)
    if points.shape[1] != 2 or len(points) > MAX_STROKE_POINTS:
        raise SegmentationError(f"A path must be up to {MAX_STROKE_POINTS} pairs of numbers.")
    return points.clip(-2, 3)  # A drag may leave the picture, but need not be followed far.


def _finite_numbers(value: Any, dimensions: int) -> Floats:
    try:
        numbers = np.asarray(value, float)
    except (TypeError, ValueError, OverflowError):
        numbers = np.array(np.nan)
    if numbers.ndim != dimensions or not np.isfinite(numbers).all():
        raise SegmentationError("A mark's position and width must be finite numbers.")
    return numbers
