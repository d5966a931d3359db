"""Reading picture files."""

import io

import numpy as np
from PIL import Image, ImageCms

from segmentation.arrays import Floats, Pixels
from segmentation.imaging.images import as_image, stretch
from segmentation.io.files import Source, explaining_failures, open_upright


def read_image(source: Source) -> Floats:
    """Read a picture as it is displayed: upright, in sRGB, with transparency over white."""
    return as_image(read_pixels(source))


def read_pixels(source: Source) -> Pixels:
    """Like `read_image`, but 8-bit pictures stay uint8, in an eighth of the memory."""
    picture = open_upright(source, "picture file")
    if picture.mode == "F" or picture.mode.startswith("I"):
        return stretch(np.asarray(picture, dtype=np.float64))
    with explaining_failures("picture file"):
        shown = _to_srgb(picture)
        if picture.has_transparency_data:
            white = Image.new("RGB", picture.size, "white")
            shown = Image.composite(shown, white, picture.convert("RGBA").getchannel("A"))
    rgb = np.asarray(shown)
    is_grey = all(np.array_equal(rgb[..., 0], rgb[..., channel]) for channel in (1, 2))
    return rgb[..., 0].copy() if is_grey else rgb


def _to_srgb(picture: Image.Image) -> Image.Image:
    opaque = picture.convert("RGBA") if picture.has_transparency_data else picture
    rgb = opaque if opaque.mode == "RGB" else opaque.convert("RGB")
    if not (profile := picture.info.get("icc_profile")):
        return rgb
    inks = {"CMYK": picture, "L": picture, "LA": rgb.getchannel(0)}.get(picture.mode, rgb)
    try:
        srgb = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(inks, io.BytesIO(profile), srgb, outputMode="RGB") or rgb
    except ImageCms.PyCMSError:  # Viewers also ignore a profile that does not fit its picture.
        return rgb
