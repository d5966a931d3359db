"""Project files: a project in one zip. `docs/project-files.md` describes the format."""

import io
import json
import os
import zipfile
from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from pathlib import PureWindowsPath
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from segmentation.arrays import Pixels
from segmentation.errors import SegmentationError
from segmentation.imaging.images import check_pixels, to_bytes
from segmentation.io.files import (
    Source,
    encode_png,
    explaining_failures,
    open_png,
    write_atomically,
    zip_files,
)
from segmentation.io.pictures import read_pixels
from segmentation.io.scribble_files import encode_scribbles, read_scribbles
from segmentation.io.truth_files import read_truth
from segmentation.limits import MAX_PROJECT_JSON_BYTES, MAX_UNPACKED_PROJECT_BYTES
from segmentation.methods.registry import ALL_METHODS, PARAMETERS
from segmentation.projects.encoding import Files, decode_parts, encode_parts, encode_truth
from segmentation.projects.experiment import Experiment
from segmentation.projects.marks import Layer, Stroke, with_mark
from segmentation.projects.migrations import FORMAT_VERSION, migrated
from segmentation.projects.outlines import Outline
from segmentation.projects.project import Project, truth_layer
from segmentation.scribbles import as_scribbles
from segmentation.settings import Settings


def save_project(
    path: str | os.PathLike[str],
    image: ArrayLike,
    scribbles: ArrayLike,
    settings: Settings,
    truth: ArrayLike | None = None,
    max_side: int | None = None,
) -> None:
    """Write a project file, which the app, the command and `load_project` can open.

    Parameters
    ----------
    path : str or path
        The .zip to write. If writing fails, a file that is already there stays as it was.
    image, scribbles, settings, max_side
        As for `segment`.
    truth : (H, W) array, optional
        A true mask, as for `iou`.

    Examples
    --------
    >>> save_project("row.zip", [[0.1, 0.1, 0.9]], [[1, 0, 2]], GMM(k=1))
    >>> load_project("row.zip").settings.k
    1
    """
    project = Project.of_arrays(image, scribbles, settings, truth, max_side)
    write_atomically(path, encode_project(project))


def encode_project(project: Project) -> bytes:
    experiment, members = project.experiment, Files()
    parts = encode_parts(vars(experiment) | {"truth": None}, members)
    del parts["shape"]  # The picture tells it.
    parts["values"] = {
        key: value for key, value in parts["values"].items() if key not in PARAMETERS
    }
    if isinstance(experiment.truth, Outline):
        parts["truth"] = encode_truth(experiment.truth, members)
    elif experiment.truth:
        parts["truth"] = {"kind": "layer", "file": "truth.png"}
        members["truth.png"] = experiment.truth.png
    description = {
        "format_version": FORMAT_VERSION,
        "settings": _describe(project.settings),
        "other_settings": [_describe(settings) for settings in project.other_settings],
        "page": project.page,
        "experiment": parts,
    }
    members = {
        "project.json": json.dumps(description).encode(),
        **picture_member(project.pixels),
        "scribbles.png": encode_scribbles(project.scribbles),
        **members,
    }
    _check_unpacked_size(map(len, members.values()))
    return zip_files(members)


def picture_member(pixels: Pixels) -> Files:
    """The picture without loss, under a name that tells its format."""
    eight_bit = to_bytes(pixels)
    if pixels.dtype == np.uint8 or np.array_equal(eight_bit / 255, pixels):
        return {"image.png": encode_png(eight_bit)}
    buffer = io.BytesIO()
    np.save(buffer, pixels, allow_pickle=False)
    return {"image.npy": buffer.getvalue()}


def load_project(source: Source) -> Project:
    """Read a project file that the app or `save_project` wrote.

    Parameters
    ----------
    source : str, path or binary file
        The project's .zip.

    Returns
    -------
    project : Project
        It has the `image`, the (H, W) `scribbles`, the `settings`, `truth` and `max_side`.
        `project.segment()` gives its result, with any box and corrections.

    Examples
    --------
    >>> save_project("row.zip", [[0.1, 0.1, 0.9]], [[1, 0, 2]], GraphCut())
    >>> load_project("row.zip").segment().labels.tolist()
    [[1, 1, 2]]
    """
    with explaining_failures("project file"), zipfile.ZipFile(source) as archive:
        members = _Members(archive)
        description = migrated(json.load(members.read("project.json", MAX_PROJECT_JSON_BYTES)))
        pixels = members.read_picture()

        def read_layer(name: str, role: str) -> Layer:
            if role == "truth":
                return truth_layer(members.read_png(name, ("L", "1"), read_truth), pixels.shape)
            return Layer.of(
                as_scribbles(members.read_png(name, ("L",), read_scribbles), pixels.shape)
            )

        settings = _restore(description["settings"])
        others = tuple(map(_restore, description["other_settings"]))
        parts = decode_parts(description["experiment"], read_layer)
        experiment = Experiment(shape=pixels.shape[:2], **parts)
        for each in (*others, settings):
            experiment = experiment.changed(each.values_by_key())
        scribbles = as_scribbles(read_scribbles(members.read("scribbles.png")), pixels.shape)
        # The picture of the scribbles has the last word, since someone may have edited it.
        if not np.array_equal(scribbles, experiment.full_size_scribbles()):
            experiment = replace(experiment, marks=with_mark(experiment.marks, Layer.of(scribbles)))
        drawn = (mark.label for mark in experiment.marks if isinstance(mark, Stroke))
        experiment = experiment.with_names_up_to(max([scribbles.max(), *drawn]))
        page = description["page"]
        return Project(
            experiment, pixels, settings, others, page if isinstance(page, str) else None
        )


class _Members:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        _check_unpacked_size(member.file_size for member in archive.infolist())
        self.archive = archive
        # An unzipped and rezipped project has its files inside a folder.
        self.by_name = {PureWindowsPath(each.filename).name: each for each in archive.infolist()}

    def read(self, name: str, most: int = MAX_UNPACKED_PROJECT_BYTES) -> io.BytesIO:
        if name not in self.by_name:
            raise SegmentationError(f"This zip is not a whole project: it has no {name!s:.60}.")
        member = self.by_name[name]
        if member.file_size > most:
            raise SegmentationError(f"The project's {name} is over {most // 2**20} MB, its limit.")
        # Only these two methods can be stopped at the size that the file claims to have.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise SegmentationError("The project is not an ordinary zip. Zip it with Deflate.")
        with self.archive.open(member) as file:
            return io.BytesIO(file.read(member.file_size))

    def read_png(
        self, name: str, saved_modes: tuple[str, ...], interpret: Callable[[Source], Pixels]
    ) -> Pixels:
        """Exactly as it was saved, unless an editor has changed its mode since."""
        picture = open_png(self.read(name), f"project's {name}")
        return np.array(picture) if picture.mode in saved_modes else interpret(self.read(name))

    def read_picture(self) -> Pixels:
        if "image.npy" in self.by_name:
            return check_pixels(np.load(self.read("image.npy"), allow_pickle=False))
        return check_pixels(self.read_png("image.png", ("L", "RGB"), read_pixels))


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
