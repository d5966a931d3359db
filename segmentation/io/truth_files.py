"""Reading true masks."""

import numpy as np

from segmentation.arrays import Bytes, Pixels
from segmentation.errors import SegmentationError
from segmentation.imaging.truth import IGNORED, INSIDE, NOT_BLACK_AND_WHITE, as_truth
from segmentation.io.files import Source, open_upright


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
