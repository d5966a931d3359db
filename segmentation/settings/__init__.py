"""What each method can be told. Standard library only, so that `--help` is instant."""

from segmentation.settings.cutout import GrabCut, GuidedCut
from segmentation.settings.parameter import Parameter, Settings
from segmentation.settings.scribble import GMM, GraphCut, Histogram

SCRIBBLE_METHODS: dict[str, type[Settings]] = {
    method.name: method for method in (Histogram, GMM, GraphCut, GrabCut, GuidedCut)
}

__all__ = [
    "GMM",
    "SCRIBBLE_METHODS",
    "GrabCut",
    "GraphCut",
    "GuidedCut",
    "Histogram",
    "Parameter",
    "Settings",
]
