"""What a student takes home: every intermediate array, and a script that gives the same mask."""

import io
from typing import Any

import numpy as np
from scipy.io import savemat

from segmentation.io.files import zip_files
from segmentation.io.scribble_files import encode_scribbles
from segmentation.methods.registry import method_of
from segmentation.projects.project import Project
from segmentation.projects.project_files import encode_project, picture_member

SCRIPT = '''"""Reproduces a mask from Segmentation Lab. Run it beside the picture and scribbles."""

from pathlib import Path

import numpy as np
from PIL import Image

from segmentation import {method}, read_scribbles, segment

folder = Path(__file__).parent
image = {read_picture}
scribbles = read_scribbles(folder / "scribbles.png")
settings = {settings!r}

result = segment(image, scribbles, settings, max_side={max_side})
Image.fromarray(result.mask.astype(np.uint8) * 255).save(folder / "mask.png")
'''
REPLAY_SCRIPT = '''"""Reproduces a cut-out from Segmentation Lab. Run it beside the project."""

from pathlib import Path

import numpy as np
from PIL import Image

from segmentation import {method}, load_project

folder = Path(__file__).parent
project = load_project(folder / "project.zip")  # It holds the box and the corrections, in order.
settings = {settings!r}

result = project.segment(settings)
Image.fromarray(result.mask.astype(np.uint8) * 255).save(folder / "mask.png")
'''


def encode_npz(arrays: dict[str, Any]) -> bytes:
    buffer = io.BytesIO()
    np.savez_compressed(buffer, **arrays)
    return buffer.getvalue()


def encode_mat(arrays: dict[str, Any]) -> bytes:
    # MATLAB rounds any arithmetic that involves an integer type, so counts go as doubles.
    doubles = {
        name: np.asarray(value, float) if np.asarray(value).dtype.kind in "iu" else value
        for name, value in arrays.items()
    }
    buffer = io.BytesIO()
    savemat(buffer, doubles, do_compression=True)
    return buffer.getvalue()


def encode_script(project: Project) -> bytes:
    """A zip of `reproduce.py` and the files that it reads."""
    if "corrections" in method_of(project.settings).inputs:
        method = type(project.settings).__name__
        script = REPLAY_SCRIPT.format(method=method, settings=project.settings)
        return zip_files({"reproduce.py": script.encode(), "project.zip": encode_project(project)})
    picture = picture_member(project.pixels)
    script = SCRIPT.format(
        method=type(project.settings).__name__,
        read_picture='np.asarray(Image.open(folder / "image.png"))'
        if "image.png" in picture
        else 'np.load(folder / "image.npy")',
        settings=project.settings,
        max_side=project.max_side,
    )
    scribbles = encode_scribbles(project.scribbles)
    return zip_files({"reproduce.py": script.encode(), **picture, "scribbles.png": scribbles})
