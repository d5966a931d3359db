"""Scribbles as arrays: uint8 (H, W) with 0 unmarked, and otherwise a class from 1 to 8.

With two classes, 1 is the foreground and 2 is the background.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw

from segmentation.arrays import Bytes, Floats, Mask
from segmentation.boxes import Box
from segmentation.errors import SegmentationError
from segmentation.imaging.images import with_channels
from segmentation.imaging.resizing import Shape, cells, check_size, resize_labels
from segmentation.limits import MAX_CLASSES

UNMARKED, FOREGROUND, BACKGROUND = 0, 1, 2
BRUSH_NAMES = {FOREGROUND: "foreground (red)", BACKGROUND: "background (blue)"}


def class_name(label: int, classes: Sequence[int]) -> str:
    """What a class is called until someone names it."""
    if max(classes) > BACKGROUND:
        return f"class {label}"
    return "foreground" if label == FOREGROUND else "background"


def as_scribbles(scribbles: ArrayLike, shape: Shape) -> Bytes:
    """Check an array that should hold the scribbles for a picture of this shape."""
    labels = np.asarray(scribbles)
    if labels.ndim != 2 or labels.dtype.kind not in "buif":
        raise SegmentationError(
            "The scribbles must be an (H, W) array of class numbers, with 0 unmarked. "
            "For a file, call read_scribbles first."
        )
    check_size(labels.shape, shape, "scribbles")
    if labels.dtype == np.uint8:
        is_valid = labels.max() <= MAX_CLASSES
    else:
        is_valid = np.isin(labels, range(MAX_CLASSES + 1)).all()
    if not is_valid:
        raise SegmentationError(
            f"The scribbles may hold only 0 (unmarked) and the classes 1 to {MAX_CLASSES}, but "
            f"these run from {labels.min():g} to {labels.max():g}. With two classes, 1 is the "
            "foreground and 2 is the background."
        )
    return np.require(labels, np.uint8, ["C", "W"])


def require_both_classes(scribbles: Bytes) -> None:
    missing = [name for label, name in BRUSH_NAMES.items() if not (scribbles == label).any()]
    if missing:
        raise SegmentationError(
            f"Nothing is marked as {' or '.join(missing)}. "
            f"Draw a stroke with {'each' if len(missing) == 2 else 'that'} brush."
        )


def scribbled_classes(scribbles: Bytes) -> tuple[int, ...]:
    """The classes that have strokes, of which there must be at least two."""
    classes = tuple(y for y in range(1, int(scribbles.max()) + 1) if (scribbles == y).any())
    if len(classes) > 1:
        return classes
    if max(classes, default=0) <= BACKGROUND:
        require_both_classes(scribbles)
    raise SegmentationError(
        f"Only class {classes[0]} is marked. Draw a stroke for at least one other class."
    )


def scribbled_colours(image: Floats, scribbles: Bytes) -> tuple[Floats, ...]:
    """The (N, channels) colours under the strokes of each of the `scribbled_classes`."""
    colours = with_channels(image).reshape(scribbles.size, -1)
    return tuple(
        colours.take(np.flatnonzero(scribbles == label), axis=0)
        for label in scribbled_classes(scribbles)
    )


def labels_of(mask: Mask) -> Bytes:
    """1 where the mask is true, and 2 elsewhere."""
    return np.uint8(BACKGROUND) - mask


def enforce_scribbles(labels: Bytes, scribbles: Bytes) -> Bytes:
    return labels * (scribbles == UNMARKED) + scribbles


def with_outside_marked(scribbles: Bytes, box: Box | None) -> Bytes:
    """The scribbles, with everything unmarked outside the box as background."""
    if box is None:
        return scribbles
    x0, y0, x1, y1 = (max(0, side) for side in box)
    outside = np.ones(scribbles.shape, bool)
    outside[y0:y1, x0:x1] = False
    if outside.all():
        height, width = scribbles.shape
        raise SegmentationError(
            f"The box lies outside the {width} × {height} picture. Put it round the object."
        )
    return np.where(outside & (scribbles == UNMARKED), np.uint8(BACKGROUND), scribbles)


def draw_stroke(
    scribbles: Bytes, points: Sequence[tuple[float, float]], width: float, label: int
) -> Bytes:
    """A copy with one more stroke through the (x, y) points. `UNMARKED` erases."""
    layer = Image.fromarray(scribbles).copy()
    pen = ImageDraw.Draw(layer)
    centres = [(round(x), round(y)) for x, y in points]
    radius = int(width / 2)
    pen.line(centres, fill=label, width=2 * radius + 1)
    pen.point(centres, fill=label)
    for centre in centres:  # Pillow's lines have neither round ends nor round corners.
        pen.circle(centre, radius, fill=label)
    return np.array(layer)


def reduce_scribbles(scribbles: Bytes, shape: Shape) -> Bytes:
    """Mark each cell that holds any marked pixel, so that thin strokes survive."""
    if scribbles.shape == shape[:2]:
        return scribbles
    rows, columns = cells(scribbles.shape[0], shape[0]), cells(scribbles.shape[1], shape[1])
    reduced = np.zeros(shape[:2], np.uint8)
    # In a cell with several classes the first wins, since an object is the finer detail.
    for label in range(int(scribbles.max()), UNMARKED, -1):
        y, x = np.divmod(np.flatnonzero(scribbles == label), scribbles.shape[1])
        reduced[rows[y], columns[x]] = label
    return reduced


def enlarge_scribbles(scribbles: Bytes, shape: Shape) -> Bytes:
    """Enlarge with rounded corners, such that `reduce_scribbles` gives the original back."""
    marked = Image.fromarray((scribbles != UNMARKED) * np.uint8(255))
    keep = np.asarray(marked.resize((shape[1], shape[0]), Image.Resampling.BILINEAR)) > 127
    keep[np.ix_(cells(scribbles.shape[0], shape[0]), cells(scribbles.shape[1], shape[1]))] = True
    return resize_labels(scribbles, shape) * keep
