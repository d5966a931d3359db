"""A box round the object. Like the scribbles it is an input, although `GrabCut` can carry one."""

import math
from dataclasses import replace
from numbers import Real
from typing import Any

from segmentation.errors import SegmentationError
from segmentation.settings import Settings, SomeSettings

# (x0, y0, x1, y1): zero-based, with exclusive ends.
Box = tuple[int, int, int, int]


def check_box(box: Any) -> Box:
    """Accept any four numbers that enclose some pixels. A detector's fractions are rounded."""
    try:
        sides = list(box)
        x0, y0, x1, y1 = map(_rounded, sides)
    except (TypeError, ValueError, OverflowError):
        raise SegmentationError(
            f"box must be four numbers (x0, y0, x1, y1), not {box!r:.60}."
        ) from None
    if max(sides) <= 1 and any(side % 1 for side in sides):
        raise SegmentationError(
            f"The box {box!r:.60} is in fractions of the picture. Multiply it by the picture's "
            "width and height, to give pixels."
        )
    if x0 >= x1 or y0 >= y1:
        raise SegmentationError(
            f"The box {(x0, y0, x1, y1)!r:.60} is empty. Give its top left corner and then its "
            "bottom right corner, so that x0 < x1 and y0 < y1."
        )
    return x0, y0, x1, y1


def _rounded(value: Any) -> int:
    if isinstance(value, bool) or not isinstance(value, Real) or not math.isfinite(value):
        raise ValueError(value)
    return math.floor(float(value) + 0.5)


def scale_box(box: Box, shape: tuple[int, ...], new_shape: tuple[int, ...]) -> Box:
    """The same box on a resized picture, rounded outwards."""
    (height, width), (new_height, new_width) = shape[:2], new_shape[:2]
    x0, y0, x1, y1 = box
    return (
        x0 * new_width // width,
        y0 * new_height // height,
        -(-x1 * new_width // width),
        -(-y1 * new_height // height),
    )


def box_in(settings: Settings) -> Box | None:
    return getattr(settings, "box", None)


def with_box(settings: SomeSettings, box: Box | None) -> SomeSettings:
    """Settings that carry this box, if they are of a kind that can."""
    return replace(settings, box=box) if hasattr(settings, "box") else settings  # type: ignore[call-arg]
