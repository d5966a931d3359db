"""Joint bilateral upsampling of a mask, for `imaging/enlarging.py`."""

import math

from segmentation.arrays import Bytes, Floats, Mask
from segmentation.fast.compiling import formula, kernel

POSITION_SIGMA = 0.7  # In working pixels.
COLOUR_SIGMA = 0.12
# Every nearby pixel has some say, however unlike its colour.
LEAST_RESEMBLANCE = 0.02


@kernel
def fill_strip(
    mask: Mask, on_boundary: Mask, working: Floats, strip: Floats, top: int, share: Bytes
) -> None:
    y_scale, x_scale = mask.shape[0] / share.shape[0], mask.shape[1] / share.shape[1]
    for row in range(strip.shape[0]):
        y = (top + row + 0.5) * y_scale
        for column in range(strip.shape[1]):
            x = (column + 0.5) * x_scale
            if on_boundary[int(y), int(x)]:
                vote = _vote(mask, working, strip[row, column], y - 0.5, x - 0.5)
                share[top + row, column] = int(255 * vote + 0.5)
            else:
                share[top + row, column] = 255 * mask[int(y), int(x)]


@formula
def _vote(mask: Mask, working: Floats, colour: Floats, y: float, x: float) -> float:
    """The foreground's share of the votes of the 4 × 4 working pixels around (y, x)."""
    foreground = total = 0.0
    for i in range(max(0, math.floor(y) - 1), min(mask.shape[0], math.floor(y) + 3)):
        for j in range(max(0, math.floor(x) - 1), min(mask.shape[1], math.floor(x) + 3)):
            difference = 0.0
            for channel in range(len(colour)):
                difference += (colour[channel] - working[i, j, channel]) ** 2
            nearness = math.exp(-((y - i) ** 2 + (x - j) ** 2) / (2 * POSITION_SIGMA**2))
            resemblance = math.exp(-difference / (2 * COLOUR_SIGMA**2)) + LEAST_RESEMBLANCE
            total += nearness * resemblance
            foreground += nearness * resemblance * mask[i, j]
    return foreground / total
