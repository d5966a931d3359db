"""Decoding picture files into their stored samples, without changing Pillow's global settings."""

import io
import os
import re
import struct
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import IO

import imagecodecs
import numpy as np
import pillow_heif
from PIL import ExifTags, Image
from PIL.AvifImagePlugin import AvifImageFile
from PIL.BmpImagePlugin import BmpImageFile
from PIL.GifImagePlugin import GifImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.PpmImagePlugin import PpmImageFile
from PIL.WebPImagePlugin import WebPImageFile

from segmentation.errors import SegmentationError
from segmentation.imaging.rasters import Raster, raster_of, upright
from segmentation.io.files import Source, explaining_failures
from segmentation.io.tiff_files import decode_tiff
from segmentation.limits import MAX_PIXELS, check_pixel_count

PictureSource = Source | bytes | Image.Image

MAX_PROFILE_BYTES = 2**25
DECODING_BYTES = 8 * MAX_PIXELS


def decode(source: PictureSource, what: str) -> Raster:
    """The first page of a picture, turned the way that the camera was held."""
    with explaining_failures(what):
        if isinstance(source, Image.Image):
            return _from_pillow(source)
        with _opened(source, what) as file:
            start = file.read(64)
            file.seek(0)
            for signature, decoder in DECODERS.items():
                if re.match(signature, start, re.DOTALL):
                    with _checking_memory():
                        return decoder(file)
    raise SegmentationError(
        f"The {what} is not a JPEG, PNG, WebP, HEIC, AVIF, TIFF, BMP, GIF or PNM picture. "
        "Save it in one of those formats."
    )


@contextmanager
def _checking_memory() -> Iterator[None]:
    """Some decoders fail in the same words for damage and for lack of memory, so try for some."""
    try:
        yield
    except (SegmentationError, EOFError):
        raise
    except Exception:
        np.empty(DECODING_BYTES, np.uint8)  # Reserved but never touched, so it costs nothing.
        raise


@contextmanager
def _opened(source: Source | bytes, what: str) -> Iterator[IO[bytes]]:
    if isinstance(source, str | os.PathLike):
        with Path(source).open("rb") as file:
            yield file if file.seekable() else io.BytesIO(file.read())
    elif isinstance(source, bytes | bytearray | memoryview):
        yield io.BytesIO(source)
    elif getattr(source, "closed", False):
        raise SegmentationError(f"The {what} has been closed. Pass it while it is still open.")
    elif hasattr(source, "read") and not isinstance(source, io.TextIOBase):
        with suppress(AttributeError, OSError):  # A pipe or a download cannot go back.
            source.seek(0)
        yield io.BytesIO(source.read())
    else:
        raise SegmentationError(
            f"The {what} must be a path, bytes, a file opened with 'rb' or a Pillow picture, not "
            f"{type(source).__name__}. An array needs no reading: pass it on as it is."
        )


def _from_pillow(picture: Image.Image, deep: Callable[[], Raster] | None = None) -> Raster:
    """Pillow keeps only 8 bits of colour, so `deep` decodes the samples of a file with more."""
    check_pixel_count(picture.height, picture.width)
    raster = replace(
        deep() if deep else raster_of(picture),
        profile=picture.info.get("icc_profile"),
        is_lossy=picture.format in ("JPEG", "MPO", "WEBP", "AVIF", "HEIF"),
    )
    # A photograph is worth more than its metadata, so whatever is wrong there is passed over.
    with suppress(Exception):
        raster = upright(raster, picture.getexif().get(ExifTags.Base.Orientation))
    with suppress(Exception):
        raster = replace(raster, has_more_pages=getattr(picture, "is_animated", False))
    return raster


class _Jpeg(JpegImageFile):
    def _read_dpi_from_exif(self) -> None:
        """The resolution is of no use here, and an odd one would refuse the photograph."""


def _decode_png(file: IO[bytes]) -> Raster:
    # Pillow refuses a picture for long text or a long profile, so it is shown neither.
    file = io.BytesIO(file.read())  # A damaged length must not decide how much is allocated.
    kept, profile = [file.read(8)], None
    while len(header := file.read(8)) == 8 and header[4:] != b"IEND":
        length, kind = struct.unpack(">I4s", header)
        body = file.read(length + 4)
        if kind == b"iCCP":
            with suppress(zlib.error):
                packed = body.partition(b"\0")[2][1:]
                profile = zlib.decompressobj().decompress(packed, MAX_PROFILE_BYTES)
        elif kind not in (b"tEXt", b"zTXt", b"iTXt") or body.startswith(b"Raw profile type exif"):
            kept += header, body
    content = b"".join([*kept, b"\0\0\0\0IEND\xaeB`\x82"])
    kept.clear()
    picture = PngImageFile(io.BytesIO(content))
    picture.info["icc_profile"] = profile

    def deep() -> Raster:
        return Raster.from_channels(imagecodecs.png_decode(content))

    bit_depth = content[24]
    return _from_pillow(picture, deep if bit_depth == 16 else None)


def _decode_pnm(file: IO[bytes]) -> Raster:
    picture = PpmImageFile(file)
    decoder, _, offset, arguments = picture.tile[0]

    def deep() -> Raster:
        file.seek(offset)
        samples = np.frombuffer(file.read(6 * picture.height * picture.width), ">u2")
        return Raster(samples.reshape(picture.height, picture.width, 3).astype(np.uint16))

    is_deep = picture.mode == "RGB" and decoder == "ppm" and arguments[-1] > 255  # type: ignore[index,operator]
    return _from_pillow(picture, deep if is_deep else None)


def _decode_webp(file: IO[bytes]) -> Raster:
    content = file.read()
    return replace(
        _from_pillow(WebPImageFile(io.BytesIO(content))), is_lossy=b"VP8L" not in content
    )


def _decode_avif(file: IO[bytes]) -> Raster:
    content = file.read()
    picture = AvifImageFile(io.BytesIO(content))
    flags = content.partition(b"av1C\x81")[2][1]  # Pillow does not tell the depth.
    bits = {0x40: 10, 0x60: 12}.get(flags & 0x60, 8)

    def deep() -> Raster:
        return _of_known_depth(imagecodecs.avif_decode(content, index=0), bits)

    return _from_pillow(picture, deep if bits > 8 else None)


def _decode_heif(file: IO[bytes]) -> Raster:
    content, end, kinds = file.read(), 0, set()
    # The decoder would fill the missing tiles of a cut-off file with black.
    while b"mdat" not in kinds or b"meta" not in kinds:
        size, kind, long_size = struct.unpack_from(">I4sQ", content, end)
        end += max(8, long_size) if size == 1 else size or len(content) - end
        if end > len(content):
            raise EOFError("its end is missing")
        kinds.add(kind)
    pages = pillow_heif.open_heif(content, convert_hdr_to_8bit=False, hdr_to_16bit=False)
    check_pixel_count(pages.size[1], pages.size[0])
    channels = np.asarray(pages)[:, : pages.size[0]]  # The decoder turns it upright.
    return replace(
        _of_known_depth(channels, pages.info["bit_depth"]),
        profile=pages.info.get("icc_profile"),
        is_lossy=True,
        has_more_pages=len(pages) > 1,
    )


def _of_known_depth(channels: np.ndarray, bits: int) -> Raster:
    """A camera's file states its depth, so a dark photograph stays dark."""
    if channels.dtype != np.uint8:
        channels = channels / np.float32(2**bits - 1)
    return Raster.from_channels(channels)


# By the first bytes of the file. `Image.open` would apply Pillow's own, lower pixel limit, and
# has decoders that should never see a user's file, such as one that runs Ghostscript.
DECODERS: dict[bytes, Callable[[IO[bytes]], Raster]] = {
    rb"\xff\xd8\xff": lambda file: _from_pillow(_Jpeg(file)),
    rb"\x89PNG": _decode_png,
    rb"II[*+]\x00|MM\x00[*+]": decode_tiff,
    rb"RIFF....WEBP": _decode_webp,
    rb"....ftyp(....){0,8}avi[fs]": _decode_avif,
    rb"....ftyp(hei|hev|mif1|msf1)": _decode_heif,
    rb"GIF8[79]a": lambda file: _from_pillow(GifImageFile(file)),
    rb"BM.{13}\x00\x00\x00": lambda file: _from_pillow(BmpImageFile(file)),
    rb"P[1-6f]\s": _decode_pnm,
}
