"""From the samples that a file stores to the picture that it shows."""

from contextlib import suppress
from dataclasses import dataclass, replace

import imagecodecs
import numpy as np
from PIL import Image

from segmentation.arrays import Bytes, Floats, Pixels
from segmentation.errors import SegmentationError
from segmentation.imaging.depth import scale_colours, scale_opacity, stretch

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
    def from_channels(cls, channels: Pixels, has_alpha: bool) -> "Raster":
        """From an (H, W) or (H, W, C) array, whose last channel may be the opacity."""
        channels = np.atleast_3d(channels)
        return cls(channels[..., :-1], channels[..., -1:]) if has_alpha else cls(channels)


def strips(height: int, width: int) -> list[slice]:
    step = max(1, STRIP_PIXELS // width)
    return [slice(top, min(top + step, height)) for top in range(0, height, step)]


def raster_of(picture: Image.Image) -> Raster:
    """The samples of a Pillow picture in any mode."""
    picture.load()
    profile, palette = picture.info.get("icc_profile"), None
    if picture.mode == "P":
        swatches = picture.resize((256, 1))  # This keeps the palette and its transparency.
        swatches.frombytes(bytes(range(256)))
        mode, palette = "P", np.asarray(swatches.convert("RGBA"))[0]
    elif picture.mode in ("F", "CMYK") or picture.mode.startswith("I"):
        mode = picture.mode
    else:
        mode = "L" if picture.mode in ("1", "L", "LA", "La") else "RGB"
        mode += "A" * picture.has_transparency_data
    channels = None
    for rows in strips(picture.height, picture.width):
        part = picture.crop((0, rows.start, picture.width, rows.stop))
        strip = np.asarray(part if part.mode == mode else part.convert(mode))
        if channels is None:
            channels = np.empty((picture.height, *strip.shape[1:]), strip.dtype.newbyteorder("="))
        channels[rows] = strip
    assert channels is not None
    raster = Raster.from_channels(channels, has_alpha=mode.endswith("A"))
    return replace(raster, palette=palette, profile=profile)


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
    samples, alpha, profile = raster.samples, raster.alpha, raster.profile
    if raster.palette is not None:
        rgba = raster.palette[samples[..., 0]]
        samples = rgba[..., :3]
        alpha = rgba[..., 3:] if alpha is None and raster.palette[:, 3].min() < 255 else alpha
    elif samples.dtype != np.uint8 and samples.shape[2] == 1:
        samples, profile = stretch(_without_gaps(samples)), None
    elif samples.dtype != np.uint8:
        samples = scale_colours(_without_gaps(samples))

    height, width, channels = samples.shape
    shown = np.empty((height, width, min(channels, 3)), samples.dtype)
    white, is_grey = 255 if shown.dtype == np.uint8 else 1, True
    opacity = None if alpha is None or alpha.dtype == np.uint8 else scale_opacity(alpha, alpha)
    for rows in strips(height, width):
        strip = _to_srgb(_contiguous(samples[rows]), profile, white)
        if alpha is not None:
            cover = alpha[rows] / 255 if opacity is None else opacity[rows]
            strip = over_white(strip / white, cover) * white + (0.5 if white > 1 else 0)
        shown[rows] = strip
        is_grey = is_grey and (shown[rows] == shown[rows, :, :1]).all()
    return np.ascontiguousarray(shown[..., 0]) if is_grey else shown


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


def _to_srgb(samples: Pixels, profile: bytes | None, white: int) -> Pixels:
    channels = samples.shape[2]
    if profile:
        # Viewers also ignore a profile that is damaged or does not fit its picture.
        with suppress(imagecodecs.CmsError):
            whole = samples if white > 1 else (samples * 65535 + 0.5).astype(np.uint16)
            rgb = imagecodecs.cms_transform(
                whole[..., 0] if channels == 1 else whole,
                profile,
                imagecodecs.cms_profile("srgb"),
                colorspace=COLOUR_SPACES[channels],
                outcolorspace="rgb",
                planar=False,
            )
            return rgb[..., :channels] if white > 1 else rgb / 65535
    if channels == 4:
        light = (1 - samples[..., :3] / white) * (1 - samples[..., 3:] / white)
        return (light * 255).round() if white > 1 else light
    return samples
