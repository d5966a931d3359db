"""Maps on a coarse grid over the picture."""

import math

import numpy as np
from PIL import Image
from scipy import ndimage

from segmentation.arrays import Floats, Mask
from segmentation.imaging.resizing import Shape, working_shape


def grid_shape(shape: Shape, cells: int) -> tuple[int, int]:
    """The picture's shape, reduced if need be to about this many cells."""
    longer_side = math.sqrt(cells * max(shape[:2]) / min(shape[:2]))
    return working_shape(shape, min(round(longer_side), cells))


def resize_map(
    values: Floats | Mask, shape: Shape, method: Image.Resampling = Image.Resampling.BILINEAR
) -> Floats:
    return np.array(Image.fromarray(values.astype(np.float32)).resize((shape[1], shape[0]), method))


def covered_cells(strokes: Mask, shape: Shape) -> Mask:
    """The cells along each stroke's middle, however thin it is, and not those that it grazes."""
    cover = resize_map(strokes, shape, Image.Resampling.BOX)
    return cover > 0.4 * ndimage.maximum_filter(cover, 3)


def distance_from(cells: Mask) -> Floats:
    """In units of √(the grid's area). With no cells at all, everything is half a unit away."""
    if not cells.any():
        return np.full(cells.shape, 0.5)
    return ndimage.distance_transform_edt(~cells) / math.sqrt(cells.size)


def edge_of(shape: Shape) -> Mask:
    edge = np.ones(shape[:2], bool)
    edge[1:-1, 1:-1] = False
    return edge


def temper(evidence: Floats) -> Floats:
    """A Gaussian's tails are far too sure of themselves, so large log-ratios are compressed."""
    return np.sign(evidence) * np.log1p(abs(evidence))
