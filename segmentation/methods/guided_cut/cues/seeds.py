"""The strokes on a coarse grid, and what their layout says about the object's size."""

import math
from dataclasses import dataclass

import numpy as np
from PIL import Image
from scipy import ndimage

from segmentation.arrays import Bytes, Floats, Mask
from segmentation.imaging.resizing import Shape
from segmentation.scribbles import BACKGROUND, FOREGROUND


@dataclass(frozen=True, eq=False)
class Seeds:
    foreground: Mask
    background: Mask
    distance: Floats  # From the nearest foreground seed, in units of √(the picture's area).
    gap: float  # The background seeds' mean `distance`.
    length: float  # Of the foreground strokes, if they were one straight line.
    far_border: Mask  # The picture's edge, except near the foreground, which may run off it.


def place_seeds(scribbles: Bytes, shape: Shape) -> Seeds:
    foreground, background = (
        _covered_cells(scribbles == label, shape) for label in (FOREGROUND, BACKGROUND)
    )
    distance = distance_from(foreground)
    border = np.ones(foreground.shape, bool)
    border[1:-1, 1:-1] = False
    return Seeds(
        foreground,
        background,
        distance,
        gap=max(distance[background].mean(), 0.01),
        # Points spread evenly along a line have a variance of length² / 12.
        length=math.sqrt(12 * np.argwhere(foreground).var(axis=0).sum() / foreground.size) + 0.06,
        far_border=border & (distance >= np.median(distance[border]) / 2),
    )


def distance_from(cells: Mask) -> Floats:
    return ndimage.distance_transform_edt(~cells) / math.sqrt(cells.size)


def _covered_cells(strokes: Mask, shape: Shape) -> Mask:
    """The cells along each stroke's middle, however thin it is, and not those that it grazes."""
    cover = resize_map(strokes, shape, Image.Resampling.BOX)
    return cover > 0.4 * ndimage.maximum_filter(cover, 3)


def resize_map(
    values: Floats | Mask, shape: Shape, method: Image.Resampling = Image.Resampling.BILINEAR
) -> Floats:
    return np.array(Image.fromarray(values.astype(np.float32)).resize((shape[1], shape[0]), method))


def nearness(seeds: Seeds) -> Floats:
    """Log-odds from position alone: objects seldom reach far beyond their strokes."""
    return 1 - 2 * np.minimum(seeds.distance / math.sqrt(seeds.length * seeds.gap), 3)


def room(seeds: Seeds) -> Floats:
    """One value for all pixels: people spread their strokes wider around a larger object."""
    spread = seeds.gap + seeds.length / 5
    return np.full(seeds.distance.shape, np.clip(math.log(spread / 0.35), -1, 0.6))
