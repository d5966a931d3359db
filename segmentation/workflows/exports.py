"""What a student takes home: every intermediate array, and a script that gives the same mask."""

import io
from dataclasses import asdict
from typing import Any

import numpy as np
from scipy.io import savemat

from segmentation.imaging.images import to_grey
from segmentation.io.files import zip_files
from segmentation.io.scribble_files import encode_scribbles
from segmentation.lessons.kmeans_steps import cluster_scribbles
from segmentation.methods.results import CutSegmentation, Segmentation
from segmentation.models.histogram import IntensityDensity
from segmentation.projects.project_files import Project, encode_picture
from segmentation.settings import GMM, GraphCut
from segmentation.stages import Scene

WEIGHT_NAMES = ("r_right", "r_down", "r_down_right", "r_down_left")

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


def intermediate_arrays(scene: Scene, result: Segmentation) -> dict[str, Any]:
    """Each stage's output at the working size. A 1 marks the foreground's, a 2 the background's."""
    arrays: dict[str, Any] = {"image": scene.image, "scribbles": scene.scribbles}
    arrays |= {name: value for name, value in asdict(result.settings).items() if value is not None}
    for y, model in enumerate(result.models, start=1):
        if isinstance(model, IntensityDensity):
            arrays |= {
                "grey": to_grey(scene.image),
                f"counts{y}": model.counts,
                f"pdf{y}": model.pdf,
            }
        else:
            arrays |= {
                f"phi{y}": model.weights,
                f"mu{y}": model.means,
                f"Sigma{y}": model.covariances,
            }
    fitted = result.settings.per_pixel if isinstance(result.settings, GraphCut) else result.settings
    if isinstance(fitted, GMM):
        # A student's own k-means starts elsewhere, so the later stages need these to match.
        clusterings = cluster_scribbles(scene, fitted.k, fitted.kmeans_iter, fitted.seed)
        arrays["clusters"] = np.zeros_like(scene.scribbles)
        for y, clustering in enumerate(clusterings, start=1):
            numbers = np.unique(clustering.clusters, return_inverse=True)[1] + 1
            arrays["clusters"][scene.scribbles == y] = numbers
    arrays |= {"q1": result.costs[..., 0], "q2": result.costs[..., 1], "mask": result.working_mask}
    if isinstance(result, CutSegmentation):
        arrays |= dict(zip(WEIGHT_NAMES, result.weights.astype(float), strict=False))
        arrays |= {"beta": result.beta, "energy": result.energy}
    return arrays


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
    """A zip of `reproduce.py` and the two files that it reads."""
    picture = encode_picture(project.pixels)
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
