"""From log-odds to a mask, as the guided cut and the corrections both do it."""

import math

import numpy as np
from scipy import ndimage

from segmentation.arrays import Floats, Mask
from segmentation.methods.guided_cut.constants import CUE_PIXELS, MOST_ZOOM


def costs_from_odds(log_odds: Floats) -> Floats:
    """−log P(foreground) and −log P(background)."""
    shared = np.log1p(np.exp(-abs(log_odds)))
    return np.dstack([shared + np.maximum(-log_odds, 0), shared + np.maximum(log_odds, 0)])


def zoom_of(pixels: int) -> float:
    """What multiplies λ: areas grow with the square of the zoom, and boundaries with the zoom."""
    return min(max(1, math.sqrt(pixels / CUE_PIXELS)), MOST_ZOOM)


def parts_touching(region: Mask, strokes: Mask) -> Mask:
    """The connected parts of the region that hold some of the strokes."""
    parts, count = ndimage.label(region, np.ones((3, 3)))
    is_touched = np.zeros(count + 1, bool)
    is_touched[parts[strokes & region]] = True
    return is_touched[parts]
