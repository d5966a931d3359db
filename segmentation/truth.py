"""True masks: uint8 (H, W) with 0 background, 255 foreground and 128 for pixels to ignore."""

import numpy as np
from numpy.typing import ArrayLike

from segmentation.arrays import Bytes, Pixels
from segmentation.errors import SegmentationError
from segmentation.files import Source, open_upright
from segmentation.images import to_bytes

OUTSIDE, IGNORED, INSIDE = 0, 128, 255
NOT_BLACK_AND_WHITE = (
    "The true mask is not black and white. Make the object white (255), the background "
    "black (0), and any pixels to ignore mid-grey (128)."
)


def read_truth(source: Source) -> Bytes:
    """Read a mask that is white or coloured on black, or opaque on transparent."""
    picture = open_upright(source, "true mask")
    if picture.mode in ("L", "F") or picture.mode.startswith("I"):
        return as_truth(_at_full_scale(np.asarray(picture)))
    rgba = np.asarray(picture.convert("RGBA"))
    brightest, alpha = rgba[..., :3].max(axis=2), rgba[..., 3]
    is_coloured = (brightest - rgba[..., :3].min(axis=2) > 64).any()
    if (
        picture.mode == "P" and is_coloured
    ):  # PASCAL VOC: black, a class's colour, and 255 for void.
        indices = np.asarray(picture)
        if (
            len(np.unique(indices)) == 3
            and indices.max() == 255
            and not brightest[indices == 0].any()
        ):
            return as_truth(np.where(indices == 255, IGNORED, (indices > 0) * INSIDE))
    if alpha.min() == 0:
        is_black_and_white = not is_coloured and np.isin((0, 255), brightest[alpha > 0]).all()
        is_drawn_in_grey = is_black_and_white and np.isin(brightest, (0, IGNORED, 255)).all()
        return as_truth(brightest * (alpha > 0) if is_drawn_in_grey else alpha > 127)
    if is_coloured and brightest.min() > 32:
        raise SegmentationError(NOT_BLACK_AND_WHITE)
    return as_truth(_at_full_scale(brightest))


def _at_full_scale(values: Pixels) -> Pixels:
    """Zero and one other value mean background and object, whatever that value is."""
    levels = np.unique(values)
    if len(levels) == 2 and levels[0] == 0:
        return values > 0
    return values / 257 if levels[-1] > 255 else values


def as_truth(truth: ArrayLike) -> Bytes:
    """Accept booleans; 0 and 255, with mid-grey to ignore; or 0 and 1, with 255 to ignore."""
    values = np.asarray(truth)
    if values.ndim != 2 or values.size == 0 or values.dtype.kind not in "buif":
        raise SegmentationError("The true mask must be an (H, W) array of booleans or numbers.")
    if not 0 <= values.min() <= values.max() <= 255:
        raise SegmentationError("The true mask's values must lie between 0 and 255.")
    if (values == 1).any() and ((values == 0) | (values == 1) | (values == 255)).all():
        return np.select([values == 1, values == 255], [INSIDE, IGNORED]).astype(np.uint8)
    levels = to_bytes(values.astype(np.float32)) if values.max() <= 1 else values.astype(np.uint8)
    # Soft edges and JPEG noise leave a few values in between; a photograph is full of them.
    in_between = (levels % IGNORED > 16) & (levels % IGNORED < IGNORED - 16)
    if in_between.mean() > 0.2 or 0 < levels.max() < 192:
        raise SegmentationError(NOT_BLACK_AND_WHITE)
    return np.repeat(np.array([OUTSIDE, IGNORED, INSIDE], np.uint8), [112, 32, 112])[levels]
