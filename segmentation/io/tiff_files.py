"""Decoding TIFF, of which Pillow refuses or misreads many scientific layouts."""

from dataclasses import replace
from itertools import islice
from typing import IO

import numpy as np
from PIL.TiffImagePlugin import TiffImageFile
from tifffile import COMPRESSION, EXTRASAMPLE, PHOTOMETRIC, TiffFile, TiffPage

from segmentation.arrays import Bytes, Pixels
from segmentation.errors import SegmentationError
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
        pages = [page for page in searched if not (page.is_reduced or page.is_mask)]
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
    count, extras = CHANNELS[page.photometric], page.extrasamples
    has_alpha = extras[0] in OPACITIES if extras else (count, page.samplesperpixel) == (3, 4)
    if count == 1 and not has_alpha:  # Maps and microscopes store colour as three grey channels.
        count = page.samplesperpixel
        if count not in (1, 3):
            raise SegmentationError(
                f"The TIFF has {count} channels, and does not say which colours they are. Save "
                "one channel, or an RGB picture, as a file of its own."
            )
    if page.samplesperpixel < count + has_alpha:
        raise ValueError("a channel is missing")
    if page.samplesperpixel > MOST_SAMPLES or page.dtype is None or page.dtype.kind not in "buif":
        raise NotImplementedError(f"{page.samplesperpixel} samples of type {page.dtype}")
    check_pixel_count(page.imagelength * page.imagedepth, page.imagewidth)
    if max(np.add(page.dataoffsets, page.databytecounts)) > page.parent.filehandle.size:
        raise EOFError("its end is missing")
    planes = page.asarray(squeeze=False)[:, 0]  # (planes, H, W, samples in each)
    channels = planes[0] if len(planes) == 1 else np.moveaxis(planes[..., 0], 0, -1)

    if page.photometric == PHOTOMETRIC.PALETTE:
        indices = channels[..., :1].astype(np.uint16 if page.bitspersample > 8 else np.uint8)
        raster = Raster(indices, palette=_palette(np.asarray(page.colormap)))
    else:
        if channels.dtype.kind in "bu" and page.bitspersample < 8:
            levels = np.linspace(0, 255, 2**page.bitspersample).round().astype(np.uint8)
            channels = levels[channels.view(np.uint8)]
        raster = Raster(channels[..., :count])
    if page.photometric == PHOTOMETRIC.MINISWHITE and "PhotometricInterpretation" in page.tags:
        raster = _inverted(raster.samples, page)
    if has_alpha:
        samples, alpha = raster.samples, channels[..., count : count + 1]
        if extras[:1] == (EXTRASAMPLE.ASSOCALPHA,):
            samples = _unmultiplied(samples, alpha)
        raster = replace(raster, samples=samples, alpha=alpha)
    return replace(raster, profile=page.iccprofile)


def _palette(colour_map: Pixels) -> Bytes:
    colours = colour_map.T >> (8 if colour_map.max() > 255 else 0)
    return np.pad(colours, ((0, 0), (0, 1)), constant_values=255).astype(np.uint8)


def _inverted(samples: Pixels, page: TiffPage) -> Raster:
    """White is zero. ImageJ and NumPy save masks so, and a palette keeps their stored numbers."""
    is_scan = page.bitspersample == 1 and not page.is_shaped
    if samples.dtype == np.uint8 and not is_scan:
        return Raster(samples, palette=_palette(np.tile(np.arange(255, -1, -1), (3, 1))))
    return Raster(-samples if samples.dtype.kind == "f" else ~samples)


def _unmultiplied(samples: Pixels, alpha: Pixels) -> Pixels:
    opaque = 1 if alpha.dtype.kind == "f" else np.iinfo(alpha.dtype).max
    plain = np.minimum(samples * (opaque / np.where(alpha > 0, alpha, opaque)), opaque)
    return (plain if opaque == 1 else plain.round()).astype(samples.dtype)
