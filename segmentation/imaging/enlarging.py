"""Bringing a mask from the working size back to the picture's own, without staircase edges."""

import math

import numpy as np

from segmentation.arrays import Bytes, Floats, Mask, Pixels
from segmentation.fast.compiling import formula, kernel
from segmentation.imaging.images import as_image, with_channels
from segmentation.progress import report

POSITION_SIGMA = 0.7  # In working pixels.
COLOUR_SIGMA = 0.12
# Every nearby pixel has some say, however unlike its colour.
LEAST_RESEMBLANCE = 0.02
STRIP_PIXELS = 2**19


def enlarge_mask(mask: Mask, working_image: Floats, pixels: Pixels) -> Mask:
    return foreground_share(mask, working_image, pixels) > 127


def foreground_share(mask: Mask, working_image: Floats, pixels: Pixels) -> Bytes:
    """How much, from 0 to 255, each full-size pixel belongs to the foreground.

    Along the boundary the nearby working pixels vote, and those of similar colour count most
    (joint bilateral upsampling, Kopf et al. 2007). Everywhere else the label stays.
    """
    height, width = pixels.shape[:2]
    share = np.empty((height, width), np.uint8)
    padded = np.pad(mask, 1, mode="edge")
    windows = [padded[y:, x:][: mask.shape[0], : mask.shape[1]] for y, x in np.ndindex(3, 3)]
    on_boundary = np.any(windows, axis=0) & ~np.all(windows, axis=0)
    rows = max(1, STRIP_PIXELS // width)  # In strips, so that floats never fill the memory.
    for top in range(0, height, rows):
        report("Enlarging the mask", top / height)
        strip = with_channels(as_image(pixels[top : top + rows]))
        _fill_strip(mask, on_boundary, with_channels(working_image), strip, top, share)
    return share


@kernel
def _fill_strip(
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
