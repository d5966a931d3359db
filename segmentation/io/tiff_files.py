"""Decoding TIFF, of which Pillow refuses or misreads many scientific layouts."""

from dataclasses import replace
from itertools import islice
from typing import IO

import numpy as np
from PIL.TiffImagePlugin import TiffImageFile
from skimage.util import invert
from tifffile import COMPRESSION, EXTRASAMPLE, PHOTOMETRIC, TiffFile, TiffPage

from segmentation.arrays import Bytes, Pixels
from segmentation.errors import SegmentationError
from segmentation.imaging.depth import full_level
from segmentation.imaging.rasters import Raster, raster_of, upright
from segmentation.limits import check_pixel_count

CHANNELS: dict[int, int] = {
    PHOTOMETRIC.MINISWHITE: 1,
    PHOTOMETRIC.MINISBLACK: 1,
    PHOTOMETRIC.PALETTE: 1,
    PHOTOMETRIC.RGB: 3,
    PHOTOMETRIC.SEPARATED: 4,
}
OPACITIES = (EXTRASAMPLE.ASSOCALPHA, EXTRASAMPLE.UNASSALPHA)
LOSSY = (COMPRESSION.JPEG, COMPRESSION.OJPEG, COMPRESSION.JPEG2000, COMPRESSION.WEBP)
MOST_SAMPLES = 8
MOST_PAGES_SEARCHED = 64


def decode_tiff(file: IO[bytes]) -> Raster:
    with TiffFile(file) as tiff:
        tiff.pages[0]  # A file with no page at all is damaged.
        searched = (page.aspage() for page in islice(tiff.pages, MOST_PAGES_SEARCHED))
        pages = [page for page in searched if not page.is_reduced]
        if not pages:
            raise SegmentationError(
                "The TIFF's only page is a preview, as in a camera's raw file. "
                "Export the picture as an ordinary TIFF, a PNG or a JPEG."
            )
        page = pages[0]
        check_pixel_count(page.imagelength, page.imagewidth)
        if page.photometric in CHANNELS:
            raster = upright(_decode_page(page), page.tags.valueof("Orientation"))
        else:  # YCbCr and Lab, which Pillow turns into RGB, and upright.
            file.seek(0)
            picture = TiffImageFile(file)
            picture.seek(page.index)
            raster = raster_of(picture)
        has_more_pages = len(pages) > 1 or page.imagedepth > 1
        return replace(raster, is_lossy=page.compression in LOSSY, has_more_pages=has_more_pages)


def _decode_page(page: TiffPage) -> Raster:
    count, has_alpha = _layout(page)
    channels = _channels(page)
    samples, palette = channels[..., :count], None
    alpha = channels[..., [count]] if has_alpha else None
    if page.extrasamples[:1] == (EXTRASAMPLE.ASSOCALPHA,):
        samples = _unmultiplied(samples, channels[..., [count]])
    if page.photometric == PHOTOMETRIC.PALETTE:
        samples, palette = samples.astype(np.uint16), _palette(np.asarray(page.colormap))
    elif page.bitspersample < 8:
        levels = np.linspace(0, 255, 2**page.bitspersample).round().astype(np.uint8)
        samples = levels[samples.view(np.uint8)]
    raster = Raster(samples, alpha, palette, page.iccprofile)
    # The tag's own value, because `page.photometric` takes a missing tag for white being zero.
    if page.tags.valueof("PhotometricInterpretation") == PHOTOMETRIC.MINISWHITE:
        return _inverted(raster, page)
    return raster


def _layout(page: TiffPage) -> tuple[int, bool]:
    """How many channels are colours, and whether the next is the opacity."""
    count, extras = CHANNELS[page.photometric], page.extrasamples
    has_alpha = extras[0] in OPACITIES if extras else (count, page.samplesperpixel) == (3, 4)
    if page.samplesperpixel < count:
        raise ValueError("a channel is missing")
    if count > 1 or has_alpha:
        return count, has_alpha
    if page.samplesperpixel in (1, 3):  # Maps and microscopes store colour as three greys.
        return page.samplesperpixel, False
    raise SegmentationError(
        f"The TIFF has {page.samplesperpixel} channels, and does not say which colours they are. "
        "Save one channel, or an RGB picture, as a file of its own."
    )


def _channels(page: TiffPage) -> Pixels:
    """(H, W, C), however they are stored."""
    if page.samplesperpixel > MOST_SAMPLES or page.dtype is None or page.dtype.kind not in "buif":
        raise NotImplementedError(f"{page.samplesperpixel} samples of type {page.dtype}")
    check_pixel_count(page.imagelength * page.imagedepth, page.imagewidth)
    if max(np.add(page.dataoffsets, page.databytecounts)) > page.parent.filehandle.size:
        raise EOFError("its end is missing")
    planes = page.asarray(squeeze=False)[:, 0]  # (planes, H, W, samples in each)
    return np.moveaxis(planes, 0, -1).reshape(page.imagelength, page.imagewidth, -1)


def _palette(colour_map: Pixels) -> Bytes:
    colours = colour_map.T >> (8 if colour_map.max() > 255 else 0)
    return np.pad(colours, ((0, 0), (0, 1)), constant_values=255).astype(np.uint8)


def _inverted(raster: Raster, page: TiffPage) -> Raster:
    """White is zero. ImageJ and NumPy save masks so, and a palette keeps their stored numbers."""
    is_scan = page.bitspersample == 1 and not page.is_shaped
    if raster.samples.dtype == np.uint8 and not is_scan:
        return replace(raster, palette=_palette(np.tile(np.arange(255, -1, -1), (3, 1))))
    return replace(raster, samples=invert(raster.samples, signed_float=True))


def _unmultiplied(samples: Pixels, alpha: Pixels) -> Pixels:
    opaque = float(full_level(alpha))
    plain = samples * opaque / np.where(alpha > 0, alpha, opaque)
    return np.minimum(plain, opaque).astype(samples.dtype)
