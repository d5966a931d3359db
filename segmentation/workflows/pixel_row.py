"""A picture of five pixels in a row: small enough to add up its energy by hand."""

import numpy as np

from segmentation.arrays import Mask
from segmentation.graph.cut import minimum_cut
from segmentation.scribbles import BACKGROUND, FOREGROUND, UNMARKED

# (q₁, q₂). The ends are scribbled, and the second pixel's colour disagrees with its neighbours'.
ROW_COSTS = np.array([[0, np.inf], [4, 1], [1, 6], [5, 2], [np.inf, 0]])


def cut_row(price: float) -> Mask:
    """The mask of least energy, if every pair of neighbours has r = `price`."""
    scribbles = np.array([[FOREGROUND, *[UNMARKED] * 3, BACKGROUND]], np.uint8)
    weights = np.zeros((2, *scribbles.shape), np.float32)
    weights[0, 0, :-1] = price
    return minimum_cut(np.nan_to_num(ROW_COSTS, posinf=0)[np.newaxis], weights, scribbles)[0]


def row_payments(mask: Mask, price: float) -> tuple[list[float], list[float]]:
    """What each pixel pays, and what each separated pair pays."""
    separated = int(np.count_nonzero(mask[1:] != mask[:-1]))
    return np.where(mask, *ROW_COSTS.T).tolist(), [price] * separated
