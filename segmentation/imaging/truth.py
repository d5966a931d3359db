"""True masks: uint8 (H, W) with 0 background, 255 foreground and 128 for pixels to ignore."""

import numpy as np
from numpy.typing import ArrayLike

from segmentation.arrays import Bytes, Pixels
from segmentation.errors import SegmentationError
from segmentation.imaging.images import to_bytes
from segmentation.limits import MAX_CLASSES

OUTSIDE, IGNORED, INSIDE = 0, 128, 255
# PASCAL VOC numbers its classes up to 20, and marks the pixels to ignore as 255.
LAST_LABEL, VOID = 20, 255
NOT_BLACK_AND_WHITE = (
    "The true mask is not black and white. Make the object white (255), the background "
    "black (0), and any pixels to ignore mid-grey (128)."
)


def as_truth(truth: ArrayLike) -> Bytes:
    """Accept booleans; 0 and 255, with mid-grey to ignore; or labels, with 255 to ignore."""
    values = np.asarray(truth)
    if values.ndim != 2 or values.size == 0 or values.dtype.kind not in "buif":
        raise SegmentationError("The true mask must be an (H, W) array of booleans or numbers.")
    if not 0 <= values.min() <= values.max() <= 255:
        raise SegmentationError("The true mask's values must lie between 0 and 255.")
    is_label = (values >= 1) & (values <= LAST_LABEL)
    if is_label.any() and (is_label | (values == 0) | (values == VOID)).all():
        return np.select([is_label, values == VOID], [INSIDE, IGNORED]).astype(np.uint8)
    levels = to_bytes(values.astype(np.float32)) if values.max() <= 1 else values.astype(np.uint8)
    # Soft edges and JPEG noise leave a few values in between; a photograph is full of them.
    in_between = (levels % IGNORED > 16) & (levels % IGNORED < IGNORED - 16)
    if in_between.mean() > 0.2 or 0 < levels.max() < 192:
        raise SegmentationError(NOT_BLACK_AND_WHITE)
    return np.repeat(np.array([OUTSIDE, IGNORED, INSIDE], np.uint8), [112, 32, 112])[levels]


def has_classes(truth: Pixels) -> bool:
    """Whether it numbers more than two classes from 1, with 0 to ignore."""
    return bool(2 < truth.max() <= MAX_CLASSES)
