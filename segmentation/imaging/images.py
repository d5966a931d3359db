"""Pictures as arrays: floats in [0, 1], (H, W) for grey and (H, W, 3) for RGB."""

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from segmentation.arrays import Bytes, Floats, Pixels
from segmentation.errors import SegmentationError
from segmentation.imaging.depth import (
    FEWEST_COUNTS,
    full_level,
    scale_colours,
    stretch,
    white_level,
)
from segmentation.imaging.rasters import as_shown, over_white, raster_of
from segmentation.limits import check_pixel_count

GREY_WEIGHTS = (0.2989, 0.5870, 0.1140)
# Resampling and colour conversions leave values this far outside [0, 1].
ROUNDING_SLACK = 1e-6


def check_pixels(image: ArrayLike) -> Pixels:
    """Check an array or a Pillow picture; return it as uint8 or as floats in [0, 1]."""
    if isinstance(image, Image.Image) and image.width and image.height:
        check_pixel_count(image.height, image.width)
        return as_shown(raster_of(image))
    pixels = np.asarray(image)
    if pixels.dtype.kind not in "buif":
        raise SegmentationError(
            "The picture must be an array of numbers. For a file, call read_image first."
        )
    if pixels.ndim < 2 or pixels.size == 0 or pixels.shape[2:] not in ((), (1,), (3,), (4,)):
        raise SegmentationError(_wrong_shape(pixels.shape))
    check_pixel_count(*pixels.shape[:2])
    if pixels.shape[2:] == (1,):
        pixels = pixels[..., 0]
    if pixels.shape[2:] != (4,):
        return _to_unit_range(pixels)
    colours, alpha = pixels[..., :3], pixels[..., 3:]
    is_counted = pixels.dtype.kind in "ui" and alpha.max() > 1  # Then at the colours' depth.
    opacity = alpha / full_level(pixels) if is_counted else to_float(_to_unit_range(alpha))
    return over_white(to_float(_to_unit_range(colours)), opacity)


def _wrong_shape(shape: tuple[int, ...]) -> str:
    message = f"The picture must have shape (H, W), (H, W, 3) or (H, W, 4), not {shape}."
    if len(shape) != 3 or 0 in shape:
        return message
    if shape[0] in (1, 3, 4) and shape[2] > 4:
        return f"{message} If the channels come first, pass np.moveaxis(image, 0, -1)."
    return f"{message} Choose one of its {shape[2]} channels, as in image[..., 0]."


def _to_unit_range(pixels: Pixels) -> Pixels:
    if pixels.dtype in (np.uint8, bool):
        return pixels
    if pixels.dtype.kind != "f":
        return stretch(pixels) if pixels.ndim == 2 else scale_colours(pixels)
    low, high = float(pixels.min()), float(pixels.max())
    if not np.isfinite([low, high]).all():
        raise SegmentationError(
            "The picture has NaN or infinite pixels. Replace them first, as with "
            "np.nan_to_num(image, posinf=1, neginf=0)."
        )
    if low < -ROUNDING_SLACK or high > 1 + ROUNDING_SLACK:
        cure = (
            f"Divide by {white_level(high)}"
            if low >= 0 and high >= FEWEST_COUNTS
            else "Pass (image - image.min()) / np.ptp(image)"
        )
        raise SegmentationError(
            f"The picture's values run from {low:g} to {high:g}, but floats must lie in [0, 1]. "
            f"{cure}."
        )
    return np.clip(pixels, 0, 1) if low < 0 or high > 1 else pixels


def to_float(pixels: Pixels) -> Floats:
    floats = pixels / 255 if pixels.dtype == np.uint8 else pixels
    # One memory layout means that each compiled loop is compiled once.
    return np.require(floats, np.float64, ["C", "A", "W"])


def as_image(image: ArrayLike) -> Floats:
    """Any picture array as float64 in [0, 1], without a copy if it is that already."""
    return to_float(check_pixels(image))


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
