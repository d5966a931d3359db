"""Lining pixels up with their neighbours, by slices that never wrap round the border."""

import numpy as np

Window = tuple[slice, slice]


def pair_windows(shape: tuple[int, ...], step: tuple[int, int]) -> tuple[Window, Window]:
    """Slices that line up every pixel with its neighbour one `step` away."""
    (height, width), (dy, dx) = shape[:2], step
    left, right = max(0, -dx), width - max(0, dx)
    return np.s_[: height - dy, left:right], np.s_[dy:, left + dx : right + dx]
