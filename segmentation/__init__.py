"""Classical image segmentation that shows its reasons.

`segment` labels a picture's pixels from a few strokes, and `partition` needs no strokes.

>>> image, scribbles = load_sample("coffee")
>>> segment(image, scribbles, GraphCut()).mask.shape
(400, 600)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from segmentation.errors import SegmentationError
from segmentation.methods.gmm.settings import GMM
from segmentation.methods.grabcut.settings import GrabCut
from segmentation.methods.graph_cut.settings import GraphCut
from segmentation.methods.guided_cut.settings import GuidedCut
from segmentation.methods.histogram.settings import Histogram
from segmentation.methods.spectral.settings import AffinityCut, NormalizedCut

if TYPE_CHECKING:
    from segmentation.imaging.cutouts import cut_out
    from segmentation.imaging.metrics import iou, mean_iou
    from segmentation.io.pictures import read_image
    from segmentation.io.scribble_files import read_scribbles
    from segmentation.io.truth_files import read_truth
    from segmentation.methods.partitioning import partition
    from segmentation.methods.segmenting import segment
    from segmentation.projects.project_files import load_project, save_project
    from segmentation.workflows.samples import load_sample
    from segmentation.workflows.sweeps import sweep_parameters

# Imported on first use, so that `segmentation --help` loads nothing heavy.
_HOMES = {
    "cut_out": "imaging.cutouts",
    "iou": "imaging.metrics",
    "load_project": "projects.project_files",
    "load_sample": "workflows.samples",
    "mean_iou": "imaging.metrics",
    "partition": "methods.partitioning",
    "read_image": "io.pictures",
    "read_scribbles": "io.scribble_files",
    "read_truth": "io.truth_files",
    "save_project": "projects.project_files",
    "segment": "methods.segmenting",
    "sweep_parameters": "workflows.sweeps",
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
    "iou",
    "load_project",
    "load_sample",
    "mean_iou",
    "partition",
    "read_image",
    "read_scribbles",
    "read_truth",
    "save_project",
    "segment",
    "sweep_parameters",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'segmentation' has no attribute {name!r}")
    return getattr(import_module(f"segmentation.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
