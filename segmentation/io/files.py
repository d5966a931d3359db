"""Opening and writing files, with failures turned into clear messages."""

import io
import os
import uuid
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import numpy as np
import pillow_heif
from PIL import Image, ImageOps, UnidentifiedImageError

from segmentation.arrays import Pixels
from segmentation.errors import SegmentationError
from segmentation.limits import MAX_PIXELS, check_pixel_count

Source = str | os.PathLike[str] | IO[bytes]

# Only these decoders ever see a user's file; Pillow's others include one that runs Ghostscript.
FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF", "BMP", "GIF", "PPM")

pillow_heif.register_heif_opener()
# `check_pixel_count` refuses what Pillow would only warn of.
Image.MAX_IMAGE_PIXELS = MAX_PIXELS
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


@contextmanager
def explaining_failures(what: str) -> Iterator[None]:
    """Turn whatever a decoder raises on a bad file into a `SegmentationError`."""
    try:
        yield
    except SegmentationError:
        raise
    except UnidentifiedImageError:
        raise SegmentationError(
            f"The {what} is not a JPEG, PNG, WebP, HEIC, AVIF, TIFF, BMP, GIF or PNM picture, "
            "or its start is damaged. Save it again in one of those formats."
        ) from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise SegmentationError(
            f"The {what} is over the limit of {MAX_PIXELS // 10**6} megapixels. "
            "Scale it down first."
        ) from None
    except Exception as error:  # Decoders raise a dozen unrelated types.
        if isinstance(error, OSError) and error.filename:
            raise SegmentationError(f"Cannot read {error.filename}: {error.strerror}.") from error
        raise SegmentationError(
            f"The {what} is damaged or incomplete ({str(error).strip():.120}). "
            "Save or copy it again."
        ) from error


def open_upright(source: Source, what: str) -> Image.Image:
    """Decode a picture's first frame and turn it the way that the camera was held."""
    with explaining_failures(what), Image.open(source, formats=FORMATS) as picture:
        check_pixel_count(picture.height, picture.width)
        picture.load()
        ImageOps.exif_transpose(picture, in_place=True)
        return picture


def encode_png(pixels: Pixels | Image.Image) -> bytes:
    """A boolean mask becomes 0 and 255."""
    if isinstance(pixels, np.ndarray):
        pixels = Image.fromarray(pixels * np.uint8(255) if pixels.dtype == bool else pixels)
    buffer = io.BytesIO()
    pixels.save(buffer, "PNG", compress_level=1)
    return buffer.getvalue()


def encode_jpeg(pixels: Pixels) -> bytes:
    buffer = io.BytesIO()
    Image.fromarray(pixels).save(buffer, "JPEG", quality=88)
    return buffer.getvalue()


def zip_files(members: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compresslevel=1) as archive:
        for name, content in members.items():
            is_packed = name.endswith(".png")
            archive.writestr(
                name, content, zipfile.ZIP_STORED if is_packed else zipfile.ZIP_DEFLATED
            )
    return buffer.getvalue()


def write_atomically(path: str | os.PathLike[str], content: bytes) -> None:
    """Either `path` gets all of `content`, or it stays as it was."""
    target = Path(path).resolve()
    draft = target.parent / f".{uuid.uuid4().hex}.part"
    try:
        with draft.open("xb") as file:
            if target.is_file():
                draft.chmod(target.stat().st_mode)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise SegmentationError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        if draft.exists():
            draft.unlink()
