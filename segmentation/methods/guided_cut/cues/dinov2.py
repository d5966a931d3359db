"""Learned features from DINOv2 (Oquab et al., 2023). PyTorch is imported on first use."""

import hashlib
import threading
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from cachetools import LRUCache, cached
from PIL import Image

from segmentation.arrays import Bytes, Floats
from segmentation.errors import SegmentationError
from segmentation.methods.guided_cut.cues.dinov2_files import model_folder
from segmentation.progress import report

PATCH = 14  # Pixels along a patch's side.
# The colour statistics that the network was trained with.
MEAN, DEVIATION = np.array([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]], np.float32)

_loading = threading.Lock()


def patch_features(rgb: Bytes, patches: int) -> Floats:
    """A unit vector for each patch, (rows, columns, 384), with `patches` along the longer side."""
    rows, columns = (max(1, round(patches * side / max(rgb.shape[:2]))) for side in rgb.shape[:2])
    resized = Image.fromarray(rgb).resize((columns * PATCH, rows * PATCH), Image.Resampling.BICUBIC)
    return _run_network(np.asarray(resized), model_folder())


def _digest(rgb: Bytes, folder: Path) -> tuple[Any, ...]:
    return hashlib.sha256(rgb.tobytes()).digest(), rgb.shape, folder


@cached(LRUCache(maxsize=8), key=_digest, lock=threading.Lock())
def _run_network(rgb: Bytes, folder: Path) -> Floats:
    report("Loading DINOv2")
    with _loading:
        network = _load_network(folder)
    import torch

    report("Computing the DINOv2 features")
    batch = torch.from_numpy((rgb / np.float32(255) - MEAN) / DEVIATION).permute(2, 0, 1)[None]
    with torch.inference_mode():
        tokens = network(pixel_values=batch).last_hidden_state[0, 1:]  # The first is no patch.
        features = torch.nn.functional.normalize(tokens, dim=1).numpy()
    return features.reshape(rgb.shape[0] // PATCH, rgb.shape[1] // PATCH, -1)


@lru_cache(maxsize=1)
def _load_network(folder: Path) -> Any:
    from transformers import Dinov2Model

    try:
        return Dinov2Model.from_pretrained(folder, local_files_only=True, use_safetensors=True)
    except Exception as error:  # The loaders of JSON and of weights raise unrelated types.
        raise SegmentationError(
            f"The DINOv2 model in {folder} is damaged ({error!s:.120}). "
            "Delete it and download it again."
        ) from error
