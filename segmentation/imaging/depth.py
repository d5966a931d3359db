"""Bringing samples of more than 8 bits into [0, 1]."""

import numpy as np
from scipy import ndimage

from segmentation.arrays import Floats, Mask, Pixels

# A pixel is far from the rest if it lies this many times their range outside that range.
FAR = 3
# What sensors and maps write, with either sign, where they have no measurement.
NO_DATA = (999, 9999, 99999, 2**15 - 1, 2**15, 2**16 - 1, 2**31 - 1, 2**31, 2**32 - 1)
HUGE = 1e30
# Float colours that stay below this are bright light on a scale of 0 to 1, and not counts.
FEWEST_COUNTS = 32


def white_level(largest: float) -> int:
    """The smallest 2ⁿ − 1, with n ≥ 8, that holds `largest`."""
    return 2 ** max(8, int(np.ceil(largest)).bit_length()) - 1


def full_level(values: Pixels) -> int:
    """What these samples store for white, or for opaque."""
    largest = values.max()
    return 1 if largest <= 1 and values.dtype != np.uint8 else white_level(largest)


def scale_colours(values: Pixels) -> Floats:
    """Scale all channels alike, so that the hues stay as they are."""
    low, high = float(values.min()), float(values.max())
    are_floats = values.dtype.kind == "f"
    if low < 0 or high > HUGE or (are_floats and 1 < high < FEWEST_COUNTS):
        return stretch(values)
    return values if are_floats and high <= 1 else values / np.float64(full_level(values))


def stretch(values: Pixels) -> Floats:
    """Deep grey pictures rarely fill their type's range, so spread them over their own."""
    ordinary = values[~_outliers(values)]
    low, high = float(ordinary.min()), float(ordinary.max())
    if low == high:  # A flat picture has no range of its own.
        low, high = 0, 65535 if high > 1 else 1
    floats = np.subtract(values, low, dtype=np.float64)
    floats /= high - low
    return np.clip(floats, 0, 1, out=floats)


def _outliers(values: Pixels) -> Mask:
    """Hot, dead and no-data pixels. A small bright object is none of these, and keeps its range."""
    markers = [
        extreme
        for extreme in (values.min(), values.max())
        if abs(float(extreme)) in NO_DATA or abs(float(extreme)) > HUGE
    ]
    is_marker = np.isin(values, markers)
    rest = values if is_marker.all() else values[~is_marker]
    low, high = np.quantile(rest, (0.005, 0.995), method="nearest").astype(np.float64)
    reach = FAR * (high - low) or np.inf
    is_far = (values < low - reach) | (values > high + reach)
    if not is_far.any():
        return is_far
    square = np.ones((3, 3) + (1,) * (values.ndim - 2), np.uint8)
    far_in_square = ndimage.convolve((is_far & ~is_marker).view(np.uint8), square, mode="constant")
    return is_far & (is_marker | (far_in_square <= 2))
