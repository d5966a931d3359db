"""Reading picture files."""

import warnings

from segmentation.arrays import Floats, Pixels
from segmentation.imaging.images import as_image
from segmentation.imaging.rasters import Raster, as_shown
from segmentation.io.decoding import PictureSource, decode


def read_image(source: PictureSource) -> Floats:
    """Read a picture as it is displayed: upright, in sRGB, with transparency over white.

    Parameters
    ----------
    source : path, bytes, binary file or PIL.Image.Image
        A JPEG, PNG, WebP, HEIC, AVIF, TIFF, BMP, GIF or PNM picture. Of several pages or frames,
        the first is read, with a warning.

    Returns
    -------
    image : (H, W) or (H, W, 3) ndarray of float
        Grey or RGB, from 0 to 1. Grey of more than 8 bits is stretched to its own range.

    Examples
    --------
    >>> from PIL import Image
    >>> read_image(Image.new("RGB", (4, 3), "red"))[0, 0]
    array([1., 0., 0.])
    """
    return as_image(read_pixels(source))


def read_pixels(source: PictureSource) -> Pixels:
    """Like `read_image`, but 8-bit pictures stay uint8, in an eighth of the memory."""
    pixels, notes = read_picture(source)
    warn_of(notes)
    return pixels


def read_picture(source: PictureSource) -> tuple[Pixels, tuple[str, ...]]:
    """What `read_pixels` gives, and what the user should be told about the file."""
    raster = decode(source, "picture file")
    return as_shown(raster), notes_on(raster, "picture file")


def notes_on(raster: Raster, what: str) -> tuple[str, ...]:
    if raster.has_more_pages:
        return (f"The {what} has several pages or frames. Only the first page is used.",)
    return ()


def warn_of(notes: tuple[str, ...]) -> None:
    for note in notes:
        warnings.warn(note, stacklevel=3)
