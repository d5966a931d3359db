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
    """Score a mask by intersection over union (IoU).

    Parameters
    ----------
    mask : (H, W) array of bool
        True for the foreground.
    truth : (H, W) array
        A boolean mask, or one from `read_truth`: 255 is foreground, 0 background and 128 ignored.

    Returns
    -------
    iou : float
        The pixels in both foregrounds, divided by those in either. It is 1 if both are empty.

    Examples
    --------
    >>> iou([[True, True, False]], [[True, False, False]])
    0.5
    """
    mask, truth = np.asarray(mask), as_truth(truth)
    if mask.dtype != bool or mask.shape != truth.shape:
        raise SegmentationError(
            f"iou needs a boolean mask of the true mask's shape {truth.shape}, such as "
            "result.mask. For labels, call mean_iou."
        )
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
    if len(true_classes := np.unique(truth[is_known])) < 2:
        raise SegmentationError(
            "The scribbles have more than two classes, but the true mask has fewer than two. "
            "Number its classes as in the scribbles; 0 is ignored."
        )
    # A class that was found but is not in the truth scores 0.
    ious = dict.fromkeys(np.union1d(true_classes, labels[is_known]).tolist(), 0.0)
    boundaries = []
    for label in true_classes.tolist():
        against_the_rest = np.where(is_known, (truth == label) * np.uint8(INSIDE), IGNORED)
        ious[label] = iou(labels == label, against_the_rest)
        boundaries.append(boundary_f_score(labels == label, against_the_rest))
    return ious, sum(boundaries) / len(ious), float(np.mean(labels[is_known] != truth[is_known]))


def fragments(labels: Bytes | Mask) -> int:
    """How many connected regions there are, of all the classes together."""
    classes = range(int(labels.min()), int(labels.max()) + 1)
    return sum(region_count(labels == label) for label in classes)


def region_count(mask: Mask) -> int:
    """Pixels that touch at a side or a corner belong to one region."""
    return ndimage.label(mask, np.ones((3, 3)))[1]


def mean_iou(labels: Bytes, truth: Bytes) -> float:
    """Score labels by the mean of the classes' IoUs.

    Parameters
    ----------
    labels : (H, W) array of integers
        The classes 1, 2, 3, ….
    truth : (H, W) array of integers
        The true classes. Pixels that are 0 are ignored.

    Returns
    -------
    iou : float
        From 0 to 1. Each class counts equally, whatever its size.

    Examples
    --------
    >>> mean_iou([[1, 1, 2, 2]], [[1, 2, 0, 0]])
    0.25
    """
    labels, truth = np.asarray(labels), np.asarray(truth)
    if labels.shape != truth.shape or not {labels.dtype.kind, truth.dtype.kind} <= set("iu"):
        raise SegmentationError(
            "mean_iou needs two integer arrays of one shape, such as result.labels and the true "
            "classes. For masks, call iou."
        )
    return float(np.mean([*class_scores(labels, truth)[0].values()]))
