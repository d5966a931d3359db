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


def scale_colours(values: Pixels) -> Floats:
    """Scale all channels alike, so that the hues stay as they are."""
    low, high = float(values.min()), float(values.max())
    if low >= 0 and high <= 1:
        return values if values.dtype.kind == "f" else values.astype(np.float64)
    if low >= 0 and high < HUGE and (values.dtype.kind != "f" or high >= FEWEST_COUNTS):
        return values / np.float64(white_level(high))
    return stretch(values)


def scale_opacity(alpha: Pixels, colours: Pixels) -> Floats:
    """Opacity has the colours' depth, unless its own values show that it has more."""
    if alpha.max() <= 1:
        return alpha.astype(np.float64)
    return alpha / np.float64(white_level(max(alpha.max(), colours.max())))


def stretch(values: Pixels) -> Floats:
    """Deep grey pictures rarely fill their type's range, so spread them over their own."""
    ordinary = ~_outliers(values)
    known = values if ordinary.all() else values[ordinary]
    low, high = float(known.min()), float(known.max())
    floats = values.astype(np.float64)
    if high > low:
        floats -= low
        floats /= high - low
    elif high > 1:
        floats /= 65535
    return np.clip(floats, 0, 1, out=floats)


def _outliers(values: Pixels) -> Mask:
    """Hot, dead and no-data pixels. A small bright object is none of these, and keeps its range."""
    markers = [
        extreme
        for extreme in (values.min(), values.max())
        if abs(float(extreme)) in NO_DATA or abs(float(extreme)) > HUGE
    ]
    is_marker = np.isin(values, markers)
    rest = values[~is_marker] if markers and not is_marker.all() else values
    low, high = np.quantile(rest, (0.005, 0.995), method="nearest").astype(np.float64)
    reach = FAR * (high - low) or np.inf
    is_far = (values < low - reach) | (values > high + reach)
    if not is_far.any():
        return is_far
    square = np.ones((3, 3) + (1,) * (values.ndim - 2), np.uint8)
    far_in_square = ndimage.convolve((is_far & ~is_marker).view(np.uint8), square, mode="constant")
    return is_far & (is_marker | (far_in_square <= 2))
