"""The weights r(t, s) of the edges between neighbouring pixels t and s.

    r(t, s) = λ₁ + λ₂ / d(t, s) · exp(−‖x_t − x_s‖² / 2β)
    β       = the mean of ‖x_t − x_s‖² over all pairs of neighbours

Neighbours with different labels pay r. λ₁ is paid along any boundary, which keeps it short. λ₂ is
paid in full only between equal colours, which draws the boundary to edges. Dividing by β measures
an edge against this picture's usual contrast, and d is the distance between the two pixels.
"""

from typing import NamedTuple

import numpy as np

from segmentation.arrays import Floats, Integers
from segmentation.fast.weights import grid_weights
from segmentation.imaging.images import with_channels


class Weights(NamedTuple):
    values: Floats  # r as float32 (directions, H, W); `arrays.STEPS` explains the layout.
    beta: float


def neighbour_pairs(height: int, width: int, neighbourhood: int) -> Integers:
    """Each pair of neighbours once, as (P, 2) pixel numbers that count along the rows."""
    numbers = np.arange(height * width).reshape(height, width)
    sides = [  # In the order of `arrays.STEPS`, which `grid_edges` relies on.
        (numbers[:, :-1], numbers[:, 1:]),  # Each pixel and the one to its right,
        (numbers[:-1, :], numbers[1:, :]),  # below,
        (numbers[:-1, :-1], numbers[1:, 1:]),  # below right,
        (numbers[:-1, 1:], numbers[1:, :-1]),  # and below left.
    ]
    return np.hstack([[t.ravel(), s.ravel()] for t, s in sides[: neighbourhood // 2]]).T


def pair_costs(image: Floats, pairs: Integers, lambda1: float, lambda2: float) -> Floats:
    """r(t, s) for each of the (P, 2) pairs."""
    height, width = image.shape[:2]
    x, (t, s) = image.reshape(height * width, -1), pairs.T
    squared_differences = ((x[t] - x[s]) ** 2).sum(axis=1)
    beta = squared_differences.mean()
    (row_t, column_t), (row_s, column_s) = divmod(t, width), divmod(s, width)
    distances = np.hypot(row_t - row_s, column_t - column_s)
    return neighbour_weight(similarity(squared_differences, beta), distances, lambda1, lambda2)


def similarity(squared_difference: Floats | float, beta: float) -> Floats:
    """1 for equal colours, falling to 0 across an edge. A constant picture has β = 0, and 1."""
    return np.exp(-squared_difference / (2 * beta or 1))


def neighbour_weight(
    similarity: Floats, distance: Floats | float, lambda1: float, lambda2: float
) -> Floats:
    """r(t, s): the price of giving two neighbours different labels."""
    return lambda1 + lambda2 / distance * similarity


def neighbour_weights(image: Floats, neighbourhood: int, lambda1: float, lambda2: float) -> Weights:
    """The values of `pair_costs` for all neighbours, and β, from a compiled loop."""
    return Weights(*grid_weights(with_channels(image), neighbourhood // 2, lambda1, lambda2))
