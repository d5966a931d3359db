"""Small patches of similar pixels, which stand in for the pixels of a photograph."""

import math

import numpy as np
from skimage.segmentation import slic

from segmentation.arrays import Floats, Integers
from segmentation.imaging.resizing import Shape

SUPERPIXELS = 600


def superpixel_spacing(shape: Shape) -> float:
    """How many pixels apart superpixels lie, also in a picture too thin for a second row."""
    height, width = shape[:2]
    return max(math.sqrt(height * width / SUPERPIXELS), max(height, width) / SUPERPIXELS, 1)


def find_superpixels(colours: Floats) -> Integers:
    """Number the SLIC superpixels of (H, W, channels) colours from 0."""
    # Noise shatters the patches, or melts them together; then position has to count for more.
    for compactness in (0.08, 0.3, 10):
        superpixels = slic(
            colours.astype(np.float32),
            SUPERPIXELS,
            compactness=compactness,
            max_num_iter=4,
            sigma=superpixel_spacing(colours.shape) / 8,
            convert2lab=False,
            min_size_factor=0.2,
            start_label=0,
        )
        if SUPERPIXELS / 3 < superpixels.max() < 2 * SUPERPIXELS:
            break
    return superpixels


def region_means(values: Floats, regions: Integers) -> Floats:
    """Average (H, W, F) values into one row for each of the regions 0, 1, 2, …."""
    numbers = regions.ravel()
    sums = [np.bincount(numbers, plane.ravel()) for plane in np.moveaxis(values, 2, 0)]
    return np.column_stack(sums) / np.bincount(numbers)[:, None]
