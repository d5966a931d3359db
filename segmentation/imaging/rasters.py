"""From the samples that a file stores to the picture that it shows."""

from contextlib import suppress
from dataclasses import dataclass, replace

import imagecodecs
import numpy as np
from PIL import Image, ImageMode
from skimage.util import img_as_float, img_as_ubyte, img_as_uint

from segmentation.arrays import Bytes, Floats, Pixels
from segmentation.errors import SegmentationError
from segmentation.imaging.depth import full_level, scale_colours, stretch

# Large pictures are converted in strips of this many pixels, so that no step copies them whole.
STRIP_PIXELS = 2**21
COLOUR_SPACES = {1: "gray", 3: "rgb", 4: "cmyk"}


@dataclass(frozen=True)
class Raster:
    samples: Pixels  # (H, W, C): grey or palette indices (C = 1), RGB (3) or CMYK (4).
    alpha: Pixels | None = None  # (H, W, 1)
    palette: Bytes | None = None  # (N, 4): the RGBA of each index.
    profile: bytes | None = None  # ICC
    is_lossy: bool = False
    has_more_pages: bool = False

    @classmethod
    def from_channels(cls, channels: Pixels) -> "Raster":
        """From grey or RGB, with the opacity as a further channel or without it."""
        channels = np.atleast_3d(channels)
        has_alpha = channels.shape[2] in (2, 4)
        return cls(channels[..., :-1], channels[..., -1:]) if has_alpha else cls(channels)

    def without_palette(self) -> "Raster":
        """With each index replaced by its colour and its opacity."""
        if self.palette is None:
            return self
        rgba = self.palette[self.samples[..., 0]]
        alpha = rgba[..., 3:] if rgba[..., 3].min() < 255 else self.alpha
        return replace(self, samples=rgba[..., :3], alpha=alpha, palette=None)


def strips(height: int, width: int) -> list[slice]:
    step = max(1, STRIP_PIXELS // width)
    return [slice(top, min(top + step, height)) for top in range(0, height, step)]


def raster_of(picture: Image.Image) -> Raster:
    """The samples of a Pillow picture in any mode."""
    picture.load()
    profile = picture.info.get("icc_profile")
    if picture.mode == "P":
        swatches = picture.resize((256, 1))  # This keeps the palette and its transparency.
        swatches.frombytes(bytes(range(256)))
        palette = np.asarray(swatches.convert("RGBA"))[0]
        return Raster(_channels(picture, "P"), palette=palette, profile=profile)
    if picture.mode.startswith(("I", "F", "CMYK")):  # Converting these would lose depth or inks.
        return Raster(_channels(picture, picture.mode), profile=profile)
    mode = Image.getmodebase(picture.mode) + ("A" if picture.has_transparency_data else "")
    return replace(Raster.from_channels(_channels(picture, mode)), profile=profile)


def _channels(picture: Image.Image, mode: str) -> Pixels:
    """(H, W, C), in the given mode."""
    layout = ImageMode.getmode(mode)
    dtype = np.dtype(layout.typestr).newbyteorder("=")
    channels = np.empty((picture.height, picture.width, len(layout.bands)), dtype)
    for rows in strips(picture.height, picture.width):
        strip = picture.crop((0, rows.start, picture.width, rows.stop))
        channels[rows] = np.atleast_3d(np.asarray(strip.convert(mode)))
    return channels


def upright(raster: Raster, orientation: object) -> Raster:
    """Undo an EXIF orientation, without a copy. Anything but 2 to 8 leaves the raster as it is."""

    def turn(array: Pixels) -> Pixels:
        array = array.swapaxes(0, 1) if orientation in (5, 6, 7, 8) else array
        array = array[::-1] if orientation in (3, 4, 7, 8) else array
        return array[:, ::-1] if orientation in (2, 3, 6, 7) else array

    alpha = None if raster.alpha is None else turn(raster.alpha)
    return replace(raster, samples=turn(raster.samples), alpha=alpha)


def as_shown(raster: Raster) -> Pixels:
    """In sRGB and over white: uint8 if the samples have 8 bits, and else floats in [0, 1]."""
    raster = _in_range(raster.without_palette())
    height, width, channels = raster.samples.shape
    shown = np.empty((height, width, min(channels, 3)), raster.samples.dtype)
    for rows in strips(height, width):
        shown[rows] = _to_srgb(_contiguous(raster.samples[rows]), raster.profile)
    if raster.alpha is not None:
        opaque = full_level(raster.alpha)
        for rows in strips(height, width):
            mixed = over_white(img_as_float(shown[rows]), raster.alpha[rows] / opaque)
            shown[rows] = _stored_like(shown, mixed)
    is_grey = all((shown[rows] == shown[rows, :, :1]).all() for rows in strips(height, width))
    return np.ascontiguousarray(shown[..., 0]) if is_grey else shown


def _in_range(raster: Raster) -> Raster:
    """With samples that are uint8, or floats in [0, 1]."""
    if raster.samples.dtype == np.uint8:
        return raster
    samples = _without_gaps(raster.samples)
    if samples.shape[2] == 1:  # A profile says nothing about grey that has been stretched.
        return replace(raster, samples=stretch(samples), profile=None)
    return replace(raster, samples=scale_colours(samples))


def _stored_like(samples: Pixels, fractions: Floats) -> Pixels:
    return img_as_ubyte(fractions) if samples.dtype == np.uint8 else fractions


def over_white(colours: Floats, opacity: Floats) -> Floats:
    return colours * opacity + (1 - opacity)


def _contiguous(samples: Pixels) -> Pixels:
    """Copying a turned picture pixel by pixel is five times as fast as sample by sample."""
    if samples.strides[2] != samples.itemsize:
        return np.ascontiguousarray(samples)
    whole_pixels = samples.view(f"V{samples.itemsize * samples.shape[2]}")
    return np.ascontiguousarray(whole_pixels).view(samples.dtype)


def _without_gaps(samples: Pixels) -> Pixels:
    """NaN marks a pixel with no data, which gets the lowest value."""
    if (is_known := np.isfinite(samples)).all():
        return samples
    known = samples[is_known]
    if known.size == 0 or known.min() == known.max():
        raise SegmentationError(
            "The picture has NaN or infinite pixels, and no detail besides. Choose another picture."
        )
    return np.nan_to_num(samples, nan=known.min(), neginf=known.min(), posinf=known.max())


def _to_srgb(samples: Pixels, profile: bytes | None) -> Pixels:
    channels = samples.shape[2]
    if profile:
        # Viewers also ignore a profile that is damaged or does not fit its picture.
        with suppress(imagecodecs.CmsError):
            whole = samples if samples.dtype == np.uint8 else img_as_uint(samples)
            rgb = imagecodecs.cms_transform(
                whole[..., 0] if channels == 1 else whole,
                profile,
                imagecodecs.cms_profile("srgb"),
                colorspace=COLOUR_SPACES[channels],
                outcolorspace="rgb",
                planar=False,
            )
            return rgb[..., :channels] if samples.dtype == np.uint8 else img_as_float(rgb)
    if channels == 4:
        light = 1 - img_as_float(samples)
        return _stored_like(samples, light[..., :3] * light[..., 3:])
    return samples
