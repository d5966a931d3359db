"""How good a mask is. Pixels that the truth marks as ignored count for nothing."""

import math

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree

from segmentation.arrays import Bytes, Mask, Pixels
from segmentation.errors import SegmentationError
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


def class_scores(labels: Bytes, truth: Bytes) -> tuple[dict[int, float], float, float]:
    """Each class's IoU, their mean boundary F and the error rate. In the truth, 0 is ignored."""
    is_known = truth > 0
    if not is_known.any():
        raise SegmentationError("The true mask has no class. Number its classes 1, 2, 3, ….")
    # A class that was found but is not in the truth scores 0.
    ious = dict.fromkeys(np.union1d(truth[is_known], labels[is_known]).tolist(), 0.0)
    boundaries = []
    for label in np.unique(truth[is_known]).tolist():
        against_the_rest = np.where(is_known, (truth == label) * np.uint8(INSIDE), IGNORED)
        ious[label] = iou(labels == label, against_the_rest)
        boundaries.append(boundary_f_score(labels == label, against_the_rest))
    return ious, sum(boundaries) / len(ious), float(np.mean(labels[is_known] != truth[is_known]))


def fragments(labels: Bytes | Mask) -> int:
    """How many connected regions there are, of all the classes together."""
    corners_touch, classes = np.ones((3, 3)), range(int(labels.min()), int(labels.max()) + 1)
    return sum(ndimage.label(labels == label, corners_touch)[1] for label in classes)


def mean_iou(labels: Bytes, truth: Bytes) -> float:
    """The mean of the classes' IoUs. In the truth, 0 is ignored."""
    return float(np.mean([*class_scores(labels, truth)[0].values()]))
