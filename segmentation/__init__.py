"""Classical image segmentation that shows its reasons."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from segmentation.errors import SegmentationError
from segmentation.settings import GMM, GrabCut, GraphCut, GuidedCut, Histogram

if TYPE_CHECKING:
    from segmentation.images import read_image
    from segmentation.methods.segmenting import segment
    from segmentation.scribble_files import read_scribbles

# Imported on first use, so that `segmentation --help` loads nothing heavy.
_HOMES = {
    "read_image": "images",
    "read_scribbles": "scribble_files",
    "segment": "methods.segmenting",
}

__all__ = [
    "GMM",
    "GrabCut",
    "GraphCut",
    "GuidedCut",
    "Histogram",
    "SegmentationError",
    "read_image",
    "read_scribbles",
    "segment",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'segmentation' has no attribute {name!r}")
    return getattr(import_module(f"segmentation.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
