"""How good a mask is. Pixels that the truth marks as ignored count for nothing."""

import numpy as np
from scipy import ndimage

from segmentation.arrays import Mask, Pixels
from segmentation.truth import IGNORED, INSIDE, as_truth


def errors(mask: Mask, truth: Pixels) -> tuple[Mask, Mask]:
    """The pixels wrongly taken as foreground, and those wrongly left out."""
    truth = as_truth(truth)
    return mask & (truth < IGNORED), ~mask & (truth == INSIDE)


def iou(mask: Mask, truth: Pixels) -> float:
    """Intersection over union of the foregrounds; 1 if both are empty."""
    truth = as_truth(truth)
    inside = truth == INSIDE
    union = np.count_nonzero(inside | (mask & (truth != IGNORED)))
    return float(np.count_nonzero(mask & inside) / union) if union else 1.0


def fragments(mask: Mask) -> int:
    """How many connected regions, foreground and background together, the mask has."""
    corners_touch = np.ones((3, 3))
    return sum(ndimage.label(side, corners_touch)[1] for side in (mask, ~mask))
