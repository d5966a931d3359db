"""True masks: uint8 (H, W) with 0 background, 255 foreground and 128 for pixels to ignore."""

import numpy as np
from numpy.typing import ArrayLike

from segmentation.arrays import Bytes
from segmentation.errors import SegmentationError
from segmentation.files import Source, open_upright
from segmentation.images import to_bytes

OUTSIDE, IGNORED, INSIDE = 0, 128, 255


def read_truth(source: Source) -> Bytes:
    """Read a mask that is white on black, or opaque on transparent."""
    picture = open_upright(source, "true mask")
    if picture.mode == "F" or picture.mode.startswith("I"):
        values = np.asarray(picture)
        return as_truth(values / 257 if values.max() > 255 else values)
    grey, alpha = np.moveaxis(np.asarray(picture.convert("RGBA").convert("LA")), 2, 0)
    if alpha.min() == 0:
        is_drawn_in_grey = np.isin((OUTSIDE, INSIDE), grey[alpha > 0]).all() and (
            np.isin(grey, (OUTSIDE, IGNORED, INSIDE)).all()
        )
        return as_truth(grey * (alpha > 0) if is_drawn_in_grey else alpha > 127)
    values = np.unique(grey)
    return as_truth(grey > 0 if len(values) == 2 and values[0] == 0 else grey)


def as_truth(truth: ArrayLike) -> Bytes:
    """Accept booleans, 0 and 1, or 0 and 255 with mid-grey for pixels to ignore."""
    values = np.asarray(truth)
    if values.ndim != 2 or values.size == 0 or values.dtype.kind not in "buif":
        raise SegmentationError("The true mask must be an (H, W) array of booleans or numbers.")
    if not 0 <= values.min() <= values.max() <= 255:
        raise SegmentationError("The true mask's values must lie between 0 and 255.")
    levels = to_bytes(values.astype(np.float32)) if values.max() <= 1 else values.astype(np.uint8)
    # Soft edges and JPEG noise leave a few values in between; a photograph is full of them.
    in_between = (levels % IGNORED > 16) & (levels % IGNORED < IGNORED - 16)
    if in_between.mean() > 0.2 or 0 < levels.max() < 192:
        raise SegmentationError(
            "The true mask is not black and white. Make the object white (255), the background "
            "black (0), and any pixels to ignore mid-grey (128)."
        )
    return np.repeat(np.array([OUTSIDE, IGNORED, INSIDE], np.uint8), [112, 32, 112])[levels]
