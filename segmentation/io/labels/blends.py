"""Colours as points in RGBA space. They are multiplied by their opacity, so blends lie on lines."""

from itertools import combinations_with_replacement

import numpy as np

from segmentation.arrays import Bytes, Floats, Integers
from segmentation.imaging.rasters import strips

CELLS = 32**4


def coarse_colours(rgba: Bytes) -> tuple[Floats, Integers]:
    """The distinct colours to the nearest 8 levels, each as its pixels' mean, and their places."""
    pixels = rgba.reshape(-1, 4)
    cells, is_used = np.zeros(len(pixels), np.int32), np.zeros(CELLS, bool)
    for part in strips(len(pixels), 1):
        for channel in pixels[part].T:
            cells[part] = cells[part] << 5 | channel >> 3
    is_used[cells] = True
    used = np.flatnonzero(is_used)
    position = np.zeros(CELLS, np.min_scalar_type(len(used)))
    position[used] = np.arange(len(used))
    places, sums = position[cells], np.zeros((4, len(used)))
    for part in strips(len(pixels), 1):
        sums += [np.bincount(places[part], channel, len(used)) for channel in pixels[part].T]
    return (sums / count(places, len(used))).T, places.reshape(rgba.shape[:-1])


def count(places: Integers, length: int) -> Integers:
    """`np.bincount` in strips, because it copies its input into 64 bits."""
    flat, counts = places.ravel(), np.zeros(length, np.int64)
    for part in strips(len(flat), 1):
        counts += np.bincount(flat[part], minlength=length)
    return counts


def spread(rgba: Bytes) -> Bytes:
    """The range of each pixel's 3 × 3 neighbourhood, in the channel in which it is widest."""
    widest = np.zeros(rgba.shape[:2], np.uint8)
    for channel in np.moveaxis(rgba, 2, 0):
        high = low = np.pad(channel, 1, mode="edge")
        for _ in range(2):
            high = np.maximum(np.maximum(high[:-2], high[1:-1]), high[2:]).T
            low = np.minimum(np.minimum(low[:-2], low[1:-1]), low[2:]).T
        np.maximum(widest, high - low, out=widest)
    return widest


def distances(colours: Floats, centres: Floats) -> Floats:
    return np.linalg.norm(colours[:, None] - centres, axis=2).astype(np.float32)


def shares(colours: Floats, start: Floats, end: Floats) -> Floats:
    """How far along the line from `start` (0) to `end` (1) each colour lies."""
    step = end - start
    return (colours - start) @ step / (step @ step or 1)


def misfits(colours: Floats, centres: Floats) -> Floats:
    """Each colour's distance from the nearest blend of two centres."""
    least = np.full(len(colours), np.inf)
    for start, end in combinations_with_replacement(centres, 2):
        blends = start + shares(colours, start, end).clip(0, 1)[:, None] * (end - start)
        least = np.minimum(least, np.linalg.norm(colours - blends, axis=1))
    return least
