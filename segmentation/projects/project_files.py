"""Project files: a picture, its scribbles and settings in one zip. See `docs/project-files.md`."""

import io
import json
import os
import zipfile
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field
from pathlib import PureWindowsPath
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from segmentation.arrays import Bytes, Floats, Pixels
from segmentation.errors import SegmentationError
from segmentation.imaging.images import as_image, check_pixels, to_bytes
from segmentation.imaging.resizing import working_shape
from segmentation.imaging.truth import as_truth
from segmentation.io.files import (
    Source,
    encode_png,
    explaining_failures,
    open_upright,
    write_atomically,
    zip_files,
)
from segmentation.io.pictures import read_pixels
from segmentation.io.scribble_files import encode_scribbles, read_scribbles
from segmentation.io.truth_files import read_truth
from segmentation.limits import MAX_PROJECT_JSON_BYTES, MAX_UNPACKED_PROJECT_BYTES
from segmentation.methods.registry import ALL_METHODS
from segmentation.scribbles import as_scribbles, check_size
from segmentation.settings import Settings

FORMAT_VERSION = 1


@dataclass(frozen=True, eq=False)
class Project:
    pixels: Pixels = field(repr=False)  # As stored: uint8 wherever that loses nothing.
    scribbles: Bytes = field(repr=False)
    settings: Settings
    truth: Pixels | None = field(default=None, repr=False)
    max_side: int | None = None
    other_settings: tuple[Settings, ...] = ()  # Those of the app's other pages.

    @property
    def image(self) -> Floats:
        return as_image(self.pixels)


def save_project(
    path: str | os.PathLike[str],
    image: ArrayLike,
    scribbles: ArrayLike,
    settings: Settings,
    truth: ArrayLike | None = None,
    max_side: int | None = None,
) -> None:
    """Write a project file. If that fails, any file already at `path` stays as it was."""
    project = _checked_project(image, scribbles, settings, truth, max_side)
    write_atomically(path, encode_project(project))


def encode_project(project: Project) -> bytes:
    description = {
        "format_version": FORMAT_VERSION,
        "settings": _describe(project.settings),
        "max_side": project.max_side,
        "has_truth": project.truth is not None,
        "other_settings": [_describe(settings) for settings in project.other_settings],
    }
    members = {"project.json": json.dumps(description, indent=2).encode()}
    members |= encode_picture(project.pixels)
    members["scribbles.png"] = encode_scribbles(project.scribbles)
    if project.truth is not None:
        members["truth.png"] = encode_png(Image.fromarray(project.truth))
    _check_unpacked_size(map(len, members.values()))
    return zip_files(members)


def encode_picture(pixels: Pixels) -> dict[str, bytes]:
    """The picture without loss, under a name that tells its format."""
    eight_bit = to_bytes(pixels)
    if pixels.dtype == np.uint8 or np.array_equal(eight_bit / 255, pixels):
        return {"image.png": encode_png(eight_bit)}
    buffer = io.BytesIO()
    np.save(buffer, pixels, allow_pickle=False)
    return {"image.npy": buffer.getvalue()}


def load_project(source: Source) -> Project:
    with explaining_failures("project file"), zipfile.ZipFile(source) as archive:
        _check_unpacked_size(member.file_size for member in archive.infolist())
        # An unzipped and rezipped project has its files inside a folder.
        members = {PureWindowsPath(member.filename).name: member for member in archive.infolist()}

        def read(name: str, most: int = MAX_UNPACKED_PROJECT_BYTES) -> io.BytesIO:
            if name not in members:
                raise SegmentationError(f"This zip is not a whole project: it has no {name}.")
            member = members[name]
            # Only these two methods can be stopped at the size that the file claims to have.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise SegmentationError("The project is not an ordinary zip. Zip it with Deflate.")
            with archive.open(member) as file:
                return io.BytesIO(file.read(min(member.file_size, most)))

        def read_png(name: str, interpret: Callable[[Source], Pixels]) -> Pixels:
            """Exactly as it was saved, unless an editor has changed its mode since."""
            picture = open_upright(read(name), f"project's {name}")
            is_as_saved = picture.mode in ("L", "RGB" if name == "image.png" else "1")
            return np.array(picture) if is_as_saved else interpret(read(name))

        description = json.load(read("project.json", MAX_PROJECT_JSON_BYTES))
        if (version := description["format_version"]) != FORMAT_VERSION:
            raise SegmentationError(
                f"The project has format version {version!r:.20}, and this release reads version "
                f"{FORMAT_VERSION}. Open it with a newer Segmentation Lab."
            )
        has_floats = "image.npy" in members
        return _checked_project(
            np.load(read("image.npy"), allow_pickle=False)
            if has_floats
            else read_png("image.png", read_pixels),
            read_scribbles(read("scribbles.png")),
            _restore(description["settings"]),
            read_png("truth.png", read_truth) if description["has_truth"] else None,
            description["max_side"],
            tuple(map(_restore, description["other_settings"])),
        )


def _checked_project(
    image: ArrayLike,
    scribbles: ArrayLike,
    settings: Settings,
    truth: ArrayLike | None,
    max_side: int | None,
    other_settings: tuple[Settings, ...] = (),
) -> Project:
    pixels = check_pixels(image)
    working_shape(pixels.shape, max_side)
    if type(settings) not in ALL_METHODS.values():
        raise SegmentationError(
            f"Give a method's settings, such as GraphCut(), not {settings!r:.60}."
        )
    true_mask = None
    if truth is not None:
        levels, given = as_truth(truth), np.asarray(truth)
        check_size(levels.shape, pixels.shape, "true mask")
        true_mask = given if given.dtype in (bool, np.uint8) else levels
    labels = as_scribbles(scribbles, pixels.shape)
    return Project(pixels, labels, settings, true_mask, max_side and int(max_side), other_settings)


def _describe(settings: Settings) -> dict[str, Any]:
    return {"method": settings.name, **asdict(settings)}


def _restore(description: dict[str, Any]) -> Settings:
    values = dict(description)
    if (name := values.pop("method")) not in ALL_METHODS:
        raise SegmentationError(
            f"The project uses the unknown method {name!r:.40}. "
            "Open it with a newer Segmentation Lab."
        )
    return ALL_METHODS[name](**values)


def _check_unpacked_size(sizes: Iterable[int]) -> None:
    if sum(sizes) > MAX_UNPACKED_PROJECT_BYTES:
        raise SegmentationError(
            f"The project unpacks to over the limit of {MAX_UNPACKED_PROJECT_BYTES // 2**30} GB. "
            "Use a smaller picture, or an 8-bit one."
        )
