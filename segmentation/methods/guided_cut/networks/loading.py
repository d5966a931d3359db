"""What both networks share: loading the model, preparing a picture and caching by its pixels."""

import hashlib
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from cachetools import LRUCache, cached

from segmentation.arrays import Bytes
from segmentation.errors import SegmentationError
from segmentation.methods.guided_cut.networks.files import Network
from segmentation.progress import report

# The colour statistics that both networks were trained with.
MEAN, DEVIATION = np.array([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]], np.float32)

_loading, _encoding = threading.Lock(), threading.Lock()


def load(network: Network, folder: Path) -> Any:
    report(f"Loading {network.title}")
    with _loading:
        return _load(network, folder)


@lru_cache(maxsize=2)
def _load(network: Network, folder: Path) -> Any:
    import transformers

    architecture = getattr(transformers, network.architecture)
    try:
        # SAM 2's files also describe its video model, of which the usual loader would warn.
        values, _ = architecture.config_class.get_config_dict(folder, local_files_only=True)
        config = architecture.config_class.from_dict(values)
        return architecture.from_pretrained(
            folder, config=config, local_files_only=True, use_safetensors=True
        )
    except Exception as error:  # The loaders of JSON and of weights raise unrelated types.
        raise SegmentationError(
            f"The {network.title} model in {folder} is damaged ({error!s:.120}). "
            "Delete it and download it again."
        ) from error


@contextmanager
def encoding(network: Network) -> Iterator[None]:
    """One picture at a time, since each needs hundreds of megabytes and every core."""
    import torch

    while not _encoding.acquire(timeout=0.2):
        report(f"Waiting for {network.title} to finish another picture")
    try:
        report(f"{network.title} is looking at the picture")
        with torch.inference_mode():
            yield
    finally:
        _encoding.release()


def as_batch(rgb: Bytes) -> Any:
    import torch

    return torch.from_numpy((rgb / np.float32(255) - MEAN) / DEVIATION).permute(2, 0, 1)[None]


def cached_by_pixels(pictures: int) -> Any:
    """Keep the results of `function(rgb, *more)`. Calls that arrive together share one run."""

    def key(rgb: Bytes, *more: Any) -> tuple[Any, ...]:
        return hashlib.sha256(rgb.tobytes()).digest(), rgb.shape, *more

    return cached(LRUCache(maxsize=pictures), key=key, condition=threading.Condition())
