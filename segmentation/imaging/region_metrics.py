"""How well a partition matches the truth. Both are label arrays; the numbering does not matter."""

import numpy as np
from sklearn.metrics import adjusted_rand_score
from sklearn.metrics.cluster import contingency_matrix

from segmentation.arrays import Floats, Integers
from segmentation.errors import SegmentationError


def adjusted_rand_index(labels: Integers, truth: Integers) -> float:
    """Agreement on which pairs of pixels belong together: 1 is perfect, 0 is chance."""
    return float(adjusted_rand_score(*_flattened(labels, truth)))


def covering(labels: Integers, truth: Integers) -> float:
    """Each true region's best IoU with a segment, weighted by the region's area."""
    ious, areas = _best_ious(labels, truth)
    return float(np.average(ious, weights=areas))


def worst_region_iou(labels: Integers, truth: Integers) -> float:
    """The least of those IoUs. It notices a lost small region, which the others forgive."""
    return float(_best_ious(labels, truth)[0].min())


def _best_ious(labels: Integers, truth: Integers) -> tuple[Floats, Integers]:
    overlaps = contingency_matrix(*_flattened(labels, truth))
    areas = overlaps.sum(axis=0)
    unions = overlaps.sum(axis=1, keepdims=True) + areas - overlaps
    return (overlaps / unions).max(axis=0), areas


def _flattened(labels: Integers, truth: Integers) -> tuple[Integers, Integers]:
    if np.shape(labels) != np.shape(truth):
        raise SegmentationError(
            f"The labels have shape {np.shape(labels)} but the truth {np.shape(truth)}. "
            "Give both at one size."
        )
    return np.ravel(labels), np.ravel(truth)
