"""Opening and writing files, with failures turned into clear messages."""

import io
import os
import re
import stat
import uuid
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngImageFile

from segmentation.arrays import Pixels
from segmentation.errors import SegmentationError
from segmentation.limits import check_pixel_count

Source = str | os.PathLike[str] | IO[bytes]

# Decoders tell these two causes from damage only in the words of their errors.
OUT_OF_MEMORY = re.compile(
    r"out of memory|insufficient memory|bad_alloc|allocating \d+ bytes failed", re.I
)
UNSUPPORTED = re.compile(r"not supported|unsupported|cannot handle|not a known|encrypted", re.I)


@contextmanager
def explaining_failures(what: str) -> Iterator[None]:
    """Turn whatever a decoder raises on a bad file into a `SegmentationError`."""
    try:
        yield
    except (SegmentationError, MemoryError):
        raise
    except Exception as error:  # Decoders raise a dozen unrelated types.
        reason = str(error).strip()
        if isinstance(error, OSError) and error.filename:
            raise SegmentationError(f"Cannot read {error.filename}: {error.strerror}.") from error
        if OUT_OF_MEMORY.search(reason):
            raise MemoryError(reason) from error
        if isinstance(error, NotImplementedError) or UNSUPPORTED.search(reason):
            raise SegmentationError(
                f"The {what} uses a variant of its format that cannot be read here "
                f"({reason:.120}). Save it again with other options, or in another format."
            ) from error
        raise SegmentationError(
            f"The {what} is damaged or incomplete ({reason:.120}). Save or copy it again."
        ) from error


def open_png(source: IO[bytes], what: str) -> Image.Image:
    """One of a project's own PNGs, in the mode in which it was saved."""
    with explaining_failures(what):
        picture = PngImageFile(source)
        check_pixel_count(picture.height, picture.width)
        picture.load()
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


def spreadsheet_text(text: str) -> str:
    """A CSV cell that stays text: a spreadsheet would run one that starts like a formula."""
    printable = text.encode(errors="replace").decode()  # A file's name need not be Unicode.
    return "'" + printable if re.match(r"[\t\r]|\s*[=+\-@]", printable) else printable


def zip_files(members: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compresslevel=1) as archive:
        for name, content in members.items():
            is_packed = name.endswith(".png")
            archive.writestr(
                name, content, zipfile.ZIP_STORED if is_packed else zipfile.ZIP_DEFLATED
            )
    return buffer.getvalue()


def check_output(path: str | os.PathLike[str], inputs: Iterable[Path | None] = ()) -> None:
    """Refuse to write over an input, under any of its names, or over a protected file."""
    output = Path(path)
    try:
        status = output.stat()
    except FileNotFoundError:
        if output.parent.is_dir():
            return
        raise SegmentationError(
            f"Cannot write {path}: there is no folder {output.parent}."
        ) from None
    except OSError as error:
        raise SegmentationError(f"Cannot write {path}: {error.strerror}.") from error
    for each in filter(None, inputs):
        # The disk knows best which names mean one file: links, letter case, accents.
        with suppress(OSError):
            if output.samefile(each):
                raise SegmentationError(
                    f"{path} is one of the inputs. Choose another name for the output."
                )
    if not stat.S_ISREG(status.st_mode):
        raise SegmentationError(f"Cannot write {path}: it is not a file. Choose another name.")
    # The mode counts even for an administrator, whom `os.access` allows everything.
    if not (status.st_mode & 0o222 and os.access(output, os.W_OK)):
        raise SegmentationError(f"Cannot write {path}: it is read-only. Choose another name.")


def write_atomically(path: str | os.PathLike[str], content: bytes) -> None:
    """Either `path` gets all of `content`, or it stays as it was."""
    check_output(path)  # Renaming needs no right to write to the file that it replaces.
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
