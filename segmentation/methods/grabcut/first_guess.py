"""Where GrabCut starts. It only ever goes downhill, so the start decides where it ends."""

import math

import numpy as np
from scipy import ndimage

from segmentation.arrays import Floats, Mask
from segmentation.errors import SegmentationError
from segmentation.methods.grabcut.settings import GrabCut
from segmentation.models.mixture import mixture_costs
from segmentation.models.regions import fit_region
from segmentation.scribbles import BACKGROUND, FOREGROUND, require_both_classes
from segmentation.stages import Scene

STRIP_WIDTH = 0.05  # As a share of √(the picture's area).
CENTRE_BONUS = 0.8  # An object is likelier to fill the middle of its box than the corners.


def first_guess(scene: Scene, settings: GrabCut) -> tuple[Mask, Mask]:
    """The pixels that the first foreground and background mixtures learn from.

    Much of a box is background. So only the part least like the strip around the box starts as
    foreground, and the part most like it starts as background (after Lempitsky et al., 2009).
    """
    fixed = scene.constraints
    if scene.box is None:
        require_both_classes(fixed)
        return fixed == FOREGROUND, fixed == BACKGROUND
    inside = fixed != BACKGROUND
    if not inside.any():
        raise SegmentationError(
            "Background strokes cover the whole box. Erase some of them, or move the box."
        )
    strip = _surroundings(inside) | (scene.scribbles == BACKGROUND)
    background = fit_region(scene.image, strip, settings.k, settings.seed)
    oddness = mixture_costs(scene.image, (background,))[..., 0][inside]
    score = np.log1p(oddness - oddness.min()) - CENTRE_BONUS * _off_centre(inside)
    low, high = np.quantile(score, (0.3, 0.6))
    likely, unlikely = np.zeros_like(inside), np.zeros_like(inside)
    likely[inside], unlikely[inside] = score >= high, score < low
    marked = fixed == FOREGROUND
    return likely | marked, strip | (unlikely & ~marked)


def _surroundings(inside: Mask) -> Mask:
    """A strip around the region, or the picture's edge if the region is everything."""
    if inside.all():
        return ~ndimage.binary_erosion(inside)
    width = math.ceil(STRIP_WIDTH * math.sqrt(inside.size))
    return ndimage.maximum_filter(inside, 2 * width + 1) & ~inside


def _off_centre(region: Mask) -> Floats:
    """For each of a box's pixels: 0 at its centre, 1 halfway along a side and 2 at a corner."""
    y, x = ((2 * (axis - axis.mean()) / (np.ptp(axis) + 1)) ** 2 for axis in np.nonzero(region))
    return y + x
