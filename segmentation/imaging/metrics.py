"""How good a mask is. Pixels that the truth marks as ignored count for nothing."""

import math

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree

from segmentation.arrays import Mask, Pixels
from segmentation.imaging.truth import IGNORED, INSIDE, as_truth

# As a share of the diagonal, as in the DAVIS benchmark.
BOUNDARY_TOLERANCE = 0.008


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


def error_rate(mask: Mask, truth: Pixels) -> float:
    """The share of the pixels that have the wrong label."""
    wrong = sum(np.count_nonzero(kind) for kind in errors(mask, truth))
    return float(wrong / (np.count_nonzero(as_truth(truth) != IGNORED) or 1))


def boundary_f_score(mask: Mask, truth: Pixels, tolerance: float | None = None) -> float:
    """The harmonic mean of each outline's share within `tolerance` pixels of the other.

    Where the truth is ignored, it is taken to agree with the mask.
    """
    if tolerance is None:
        tolerance = math.ceil(BOUNDARY_TOLERANCE * math.hypot(*mask.shape))
    truth = as_truth(truth)
    found, true = (
        np.argwhere(region & ~ndimage.binary_erosion(region, border_value=1))
        for region in (mask, np.where(truth == IGNORED, mask, truth == INSIDE))
    )
    if not (len(found) and len(true)):
        return float(not any(kind.any() for kind in errors(mask, truth)))
    precision, recall = (
        np.mean(KDTree(other).query(outline, distance_upper_bound=tolerance + 1)[0] <= tolerance)
        for outline, other in ((found, true), (true, found))
    )
    return float(2 * precision * recall / (precision + recall)) if precision + recall else 0.0


def fragments(mask: Mask) -> int:
    """How many connected regions, foreground and background together, the mask has."""
    corners_touch = np.ones((3, 3))
    return sum(ndimage.label(side, corners_touch)[1] for side in (mask, ~mask))
