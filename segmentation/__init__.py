"""Classical image segmentation that shows its reasons."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from segmentation.errors import SegmentationError
from segmentation.settings import (
    GMM,
    AffinityCut,
    GrabCut,
    GraphCut,
    GuidedCut,
    Histogram,
    NormalizedCut,
)

if TYPE_CHECKING:
    from segmentation.cutouts import cut_out
    from segmentation.images import read_image
    from segmentation.methods.partitioning import partition
    from segmentation.methods.segmenting import segment
    from segmentation.scribble_files import read_scribbles
    from segmentation.truth import read_truth
    from segmentation.workflows.projects import load_project, save_project

# Imported on first use, so that `segmentation --help` loads nothing heavy.
_HOMES = {
    "cut_out": "cutouts",
    "load_project": "workflows.projects",
    "partition": "methods.partitioning",
    "read_image": "images",
    "read_scribbles": "scribble_files",
    "read_truth": "truth",
    "save_project": "workflows.projects",
    "segment": "methods.segmenting",
}

__all__ = [
    "GMM",
    "AffinityCut",
    "GrabCut",
    "GraphCut",
    "GuidedCut",
    "Histogram",
    "NormalizedCut",
    "SegmentationError",
    "cut_out",
    "load_project",
    "partition",
    "read_image",
    "read_scribbles",
    "read_truth",
    "save_project",
    "segment",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'segmentation' has no attribute {name!r}")
    return getattr(import_module(f"segmentation.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
