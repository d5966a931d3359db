import numpy as np
import pytest

from segmentation import SegmentationError
from segmentation.imaging.region_metrics import adjusted_rand_index, covering, worst_region_iou

TRUTH = np.array([[0, 0, 0, 0], [7, 7, 0, 0]])
LABELS = np.array([[1, 1, 1, 2], [2, 2, 1, 1]])


def test_scores_of_an_example_worked_on_paper():
    assert covering(LABELS, TRUTH) == pytest.approx((6 * 5 / 6 + 2 * 2 / 3) / 8)
    assert worst_region_iou(LABELS, TRUTH) == pytest.approx(2 / 3)
    chance = 13 * 16 / 28  # Pairs together in the labels, in the truth, and all pairs.
    assert adjusted_rand_index(LABELS, TRUTH) == pytest.approx((11 - chance) / (14.5 - chance))


def test_shapes_must_match():
    with pytest.raises(SegmentationError, match="one size"):
        covering(LABELS, TRUTH.T)
