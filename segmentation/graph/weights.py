"""The weights r(t, s) of the edges between neighbouring pixels.

Each pair counts once, so a pixel owns only its edges to the right and below. Arrays over pairs
are (directions, H, W): `[d, y, x]` is the pair of (y, x) and (y, x) + STEPS[d], and is 0 where
that neighbour is outside the picture.
"""

import math
from typing import NamedTuple

import numpy as np

from segmentation.arrays import Floats
from segmentation.fast.compiling import exp_negative, formula, kernel
from segmentation.imaging.images import with_channels

# (dy, dx). The 4-neighbourhood uses the first two.
STEPS = ((0, 1), (1, 0), (1, 1), (1, -1))


class Weights(NamedTuple):
    values: Floats  # r for each pair, as float32.
    beta: float  # The mean of ‖x_t − x_s‖² over all pairs.


@formula
def similarity(squared_difference: float, beta: float) -> float:
    """1 for equal colours, falling to 0 across an edge. In a constant picture β is 0."""
    return exp_negative(-squared_difference / (2 * max(beta, 1e-300)))


@formula
def neighbour_weight(similarity: float, distance: float, lambda1: float, lambda2: float) -> float:
    """r(t, s): the price of giving two neighbours different labels."""
    return lambda1 + lambda2 / distance * similarity


def neighbour_weights(image: Floats, neighbourhood: int, lambda1: float, lambda2: float) -> Weights:
    """One pass finds β, and a second turns the differences that it stored into weights."""
    colours = np.ascontiguousarray(with_channels(image), np.float64)
    height, width, _ = colours.shape
    steps = STEPS[: neighbourhood // 2]
    pairs = np.zeros((len(steps), height, width), np.float32)
    total = _fill_squared_differences(colours, pairs)
    beta = total / max(1, sum((height - dy) * (width - abs(dx)) for dy, dx in steps))
    _turn_into_weights(pairs, beta, float(lambda1), float(lambda2))
    return Weights(pairs, beta)


@kernel
def _paired_part(pairs: Floats, direction: int, y: int) -> Floats:
    """The part of a row whose pixels have a neighbour in this direction."""
    dy, dx = STEPS[direction]
    end = pairs.shape[2] - max(0, dx) if y + dy < pairs.shape[1] else 0
    return pairs[direction, y, max(0, -dx) : end]


@kernel
def _fill_squared_differences(colours: Floats, pairs: Floats) -> float:
    """Store ‖x_t − x_s‖² for every pair, and return the sum."""
    height, width, channels = colours.shape
    values, squares, total = colours.reshape(-1), np.empty(width * channels), 0.0
    for y in range(height):
        for direction in range(len(pairs)):
            dy, dx = STEPS[direction]
            row = _paired_part(pairs, direction, y)
            first = y * width + max(0, -dx)
            here, there = values[first * channels :], values[(first + dy * width + dx) * channels :]
            for i in range(len(row) * channels):
                squares[i] = (here[i] - there[i]) ** 2
                total += squares[i]
            if channels == 3:
                for x in range(len(row)):
                    row[x] = squares[3 * x] + squares[3 * x + 1] + squares[3 * x + 2]
            else:
                for x in range(len(row)):
                    row[x] = squares[x]
    return total


@kernel
def _turn_into_weights(pairs: Floats, beta: float, lambda1: float, lambda2: float) -> None:
    for direction in range(len(pairs)):
        dy, dx = STEPS[direction]
        distance = math.sqrt(dy * dy + dx * dx)
        for y in range(pairs.shape[1]):
            row = _paired_part(pairs, direction, y)
            for x in range(len(row)):
                row[x] = neighbour_weight(similarity(row[x], beta), distance, lambda1, lambda2)
