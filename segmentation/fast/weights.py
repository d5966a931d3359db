"""β and r for every pair of neighbours. `graph/weights.py` has the plain definitions."""

import math

import numpy as np

from segmentation.arrays import STEPS, Floats
from segmentation.fast.compiling import as_input, exp_negative, kernel


def grid_weights(
    colours: Floats, directions: int, lambda1: float, lambda2: float
) -> tuple[Floats, float]:
    """One pass finds β, and a second turns the differences that it stored into weights."""
    height, width, _ = colours.shape
    pairs = np.zeros((directions, height, width), np.float32)
    total = _fill_squared_differences(as_input(colours, np.float64), pairs)
    beta = total / max(1, sum((height - dy) * (width - abs(dx)) for dy, dx in STEPS[:directions]))
    _turn_into_weights(pairs, beta, float(lambda1), float(lambda2))
    return pairs, beta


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
                similarity = exp_negative(-row[x] / (2 * max(beta, 1e-300)))
                row[x] = lambda1 + lambda2 / distance * similarity
