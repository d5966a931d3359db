"""Learned features from DINOv2 (Oquab et al., 2023)."""

from pathlib import Path

import numpy as np
from PIL import Image

from segmentation.arrays import Bytes, Floats
from segmentation.methods.guided_cut.networks.files import DINOV2
from segmentation.methods.guided_cut.networks.loading import (
    as_batch,
    cached_by_pixels,
    encoding,
    load,
)

PATCH = 14  # Pixels along a patch's side.


def patch_features(rgb: Bytes, patches: int) -> Floats:
    """A unit vector for each patch, (rows, columns, 384), with `patches` along the longer side."""
    return _encode(rgb, patches, DINOV2.folder())


@cached_by_pixels(8)
def _encode(rgb: Bytes, patches: int, folder: Path) -> Floats:
    model = load(DINOV2, folder)
    rows, columns = (max(1, round(patches * side / max(rgb.shape[:2]))) for side in rgb.shape[:2])
    resized = Image.fromarray(rgb).resize((columns * PATCH, rows * PATCH), Image.Resampling.BICUBIC)
    with encoding(DINOV2):
        tokens = model(pixel_values=as_batch(np.asarray(resized))).last_hidden_state[0]
    features = tokens[1:].numpy().reshape(rows, columns, -1)  # The first token is no patch.
    return features / np.linalg.norm(features, axis=2, keepdims=True)
