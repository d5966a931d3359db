"""Bringing a mask from the working size back to the picture's own, without staircase edges."""

import numpy as np

from segmentation.arrays import Bytes, Floats, Mask, Pixels
from segmentation.fast.compiling import as_input
from segmentation.fast.upsampling import fill_strip
from segmentation.imaging.images import as_image, with_channels
from segmentation.progress import report

STRIP_PIXELS = 2**19


def enlarge_mask(mask: Mask, working_image: Floats, pixels: Pixels) -> Mask:
    return foreground_share(mask, working_image, pixels) > 127


def enlarge_labels(labels: Bytes, working_image: Floats, pixels: Pixels) -> Bytes:
    """Each full-size pixel takes the class with the most votes. A tie goes to the later class."""
    if labels.max() <= 2:  # The two shares add up to one, so the first is enough.
        return np.uint8(2) - enlarge_mask(labels == 1, working_image, pixels)
    enlarged, most = (np.zeros(pixels.shape[:2], np.uint8) for _ in range(2))
    for label in np.unique(labels):
        share = foreground_share(labels == label, working_image, pixels)
        enlarged[share >= most] = label
        np.maximum(most, share, out=most)
    return enlarged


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
    working = as_input(with_channels(working_image))
    rows = max(1, STRIP_PIXELS // width)  # In strips, so that floats never fill the memory.
    for top in range(0, height, rows):
        report("Enlarging the mask", top / height)
        strip = with_channels(as_image(pixels[top : top + rows]))
        fill_strip(as_input(mask), on_boundary, working, as_input(strip), top, share)
    return share
