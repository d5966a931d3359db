"""Pictures as arrays: floats in [0, 1], (H, W) for grey and (H, W, 3) for RGB."""

import numpy as np
from numpy.typing import ArrayLike

from segmentation.arrays import Bytes, Floats, Pixels
from segmentation.errors import SegmentationError
from segmentation.limits import check_pixel_count

GREY_WEIGHTS = (0.2989, 0.5870, 0.1140)
# Resampling and colour conversions leave values this far outside [0, 1].
ROUNDING_SLACK = 1e-6


def stretch(values: Floats) -> Floats:
    """Deep grey pictures rarely fill their type's range, so spread them over their own."""
    low, high = _finite_range(values)
    if high == low:
        return np.clip(values / 65535 if high > 1 else values, 0, 1)
    return (values - low) / (high - low)


def _finite_range(values: Pixels) -> tuple[float, float]:
    low, high = float(values.min()), float(values.max())
    if not np.isfinite([low, high]).all():
        raise SegmentationError(
            "The picture has NaN or infinite pixels. Replace them first, e.g. with np.nan_to_num."
        )
    return low, high


def check_pixels(image: ArrayLike) -> Pixels:
    """Check an array that should be a picture; return it as uint8 or as floats in [0, 1]."""
    pixels = np.asarray(image)
    if pixels.dtype.kind not in "buif":
        raise SegmentationError(
            "The picture must be an array of numbers. For a file, call read_image first."
        )
    if pixels.ndim not in (2, 3) or pixels.size == 0 or pixels.shape[2:] > (4,):
        raise SegmentationError(
            f"The picture must have shape (H, W) or (H, W, 3), not {pixels.shape}."
        )
    check_pixel_count(*pixels.shape[:2])
    if pixels.dtype != np.uint8:
        pixels = _to_unit_range(pixels)
    if pixels.shape[2:] in ((2,), (4,)):
        layers = _to_float(pixels)
        pixels = 1 - (1 - layers[..., :-1]) * layers[..., -1:]  # Over white, as for files.
    return pixels[..., 0] if pixels.shape[2:] == (1,) else pixels


def _to_unit_range(pixels: Pixels) -> Pixels:
    if pixels.dtype == np.uint16:
        return stretch(pixels.astype(np.float64)) if pixels.ndim == 2 else pixels / 65535
    low, high = _finite_range(pixels)
    if low < -ROUNDING_SLACK or high > 1 + ROUNDING_SLACK:
        raise SegmentationError(
            f"The picture's values run from {low:g} to {high:g}, but must lie in [0, 1]. "
            "Divide by 255, or pass a uint8 array."
        )
    return np.clip(pixels, 0, 1) if low < 0 or high > 1 else pixels


def _to_float(pixels: Pixels) -> Floats:
    floats = pixels / 255 if pixels.dtype == np.uint8 else pixels
    # One memory layout means that each compiled loop is compiled once.
    return np.require(floats, np.float64, ["C", "A", "W"])


def as_image(image: ArrayLike) -> Floats:
    """Any picture array as float64 in [0, 1], without a copy if it is that already."""
    return _to_float(check_pixels(image))


def with_channels(image: Pixels) -> Pixels:
    """View a picture as (H, W, 1) or (H, W, 3), so that grey needs no code of its own."""
    return image.reshape(*image.shape[:2], -1)


def to_grey(image: Floats) -> Floats:
    return image if image.ndim == 2 else image @ np.array(GREY_WEIGHTS)


def to_bytes(image: Pixels) -> Bytes:
    return image if image.dtype == np.uint8 else (image * 255 + 0.5).astype(np.uint8)


def to_rgb_bytes(image: Pixels) -> Bytes:
    pixels = to_bytes(image)
    return np.dstack([pixels] * 3) if pixels.ndim == 2 else pixels
