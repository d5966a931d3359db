"""What each method can be told. Standard library only, so that `--help` is instant."""

from segmentation.settings.cutout import GrabCut, GuidedCut
from segmentation.settings.parameter import Parameter, Settings
from segmentation.settings.scribble import GMM, GraphCut, Histogram
from segmentation.settings.spectral import PARTITION_METHODS, AffinityCut, NormalizedCut

SCRIBBLE_METHODS: dict[str, type[Settings]] = {
    method.name: method for method in (Histogram, GMM, GraphCut, GrabCut, GuidedCut)
}
ALL_METHODS: dict[str, type[Settings]] = {**SCRIBBLE_METHODS, **PARTITION_METHODS}
PARAMETERS: dict[str, Parameter] = {
    parameter.key: parameter
    for method in ALL_METHODS.values()
    for parameter in method.parameters().values()
}

__all__ = [
    "ALL_METHODS",
    "GMM",
    "PARAMETERS",
    "PARTITION_METHODS",
    "SCRIBBLE_METHODS",
    "AffinityCut",
    "GrabCut",
    "GraphCut",
    "GuidedCut",
    "Histogram",
    "NormalizedCut",
    "Parameter",
    "Settings",
]
