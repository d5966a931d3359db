"""Every method, once. The command, the app, sweeps and projects all find the methods here.

This module and the settings that it imports use the standard library alone, so that `--help` is
instant. That is why a function is given by its name, and is imported when it first runs.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from segmentation.errors import SegmentationError
from segmentation.limits import MAX_CLASSES
from segmentation.methods.gmm.settings import GMM
from segmentation.methods.grabcut.settings import GrabCut
from segmentation.methods.graph_cut.settings import GraphCut
from segmentation.methods.guided_cut.settings import GuidedCut
from segmentation.methods.histogram.settings import Histogram
from segmentation.methods.spectral.settings import AffinityCut, NormalizedCut
from segmentation.settings import Parameter, Settings


@dataclass(frozen=True)
class Method:
    """`function` takes a `Scene` and the settings; with no `inputs`, pixels and the settings."""

    settings: type[Settings]
    function: str | Callable[..., Any]  # The function itself, or its "module:name".
    page: str  # The app's page for it, as named in `pages/`.
    inputs: tuple[str, ...] = ("scribbles",)  # What it uses besides the picture.
    needs_scribbles: bool = True  # Otherwise a box alone is enough.
    most_classes: int = MAX_CLASSES

    def run(self, *arguments: Any, **inputs: Any) -> Any:
        function = resolve_name(self.function) if isinstance(self.function, str) else self.function
        return function(*arguments, **inputs)


METHODS: dict[str, Method] = {}
# The settings classes by name: all of them, those for `segment`, and those for `partition`.
ALL_METHODS: dict[str, type[Settings]] = {}
SCRIBBLE_METHODS: dict[str, type[Settings]] = {}
PARTITION_METHODS: dict[str, type[Settings]] = {}
PARAMETERS: dict[str, Parameter] = {}  # By key.


def register(method: Method) -> None:
    name, settings = method.settings.name, method.settings
    METHODS[name], ALL_METHODS[name] = method, settings
    (SCRIBBLE_METHODS if method.inputs else PARTITION_METHODS)[name] = settings
    PARAMETERS.update({parameter.key: parameter for parameter in settings.parameters().values()})


def method_of(settings: Settings | type[Settings]) -> Method:
    """The entry for a settings class, or for one of its instances."""
    kind = settings if isinstance(settings, type) else type(settings)
    if kind not in ALL_METHODS.values():
        raise SegmentationError(
            f"Give a method's settings, such as GraphCut(), not {settings!r:.60}."
        )
    return METHODS[kind.name]


_HERE = "segmentation.methods"
_CUT_OUT_INPUTS = ("scribbles", "box", "corrections")
for _method in (
    Method(Histogram, f"{_HERE}.histogram.steps:classify_by_intensity", "histograms"),
    Method(GMM, f"{_HERE}.gmm.steps:classify_by_colour", "colour_mixtures"),
    Method(GraphCut, f"{_HERE}.graph_cut.steps:graph_cut", "graph_cut"),
    Method(
        GrabCut,
        f"{_HERE}.grabcut.steps:grabcut",
        "cut_out",
        _CUT_OUT_INPUTS,
        needs_scribbles=False,
        most_classes=2,
    ),
    Method(GuidedCut, f"{_HERE}.guided_cut.steps:guided_cut", "cut_out", _CUT_OUT_INPUTS),
    Method(NormalizedCut, f"{_HERE}.spectral.steps:spectral_cut", "spectral_cuts", inputs=()),
    Method(AffinityCut, f"{_HERE}.spectral.steps:spectral_cut", "spectral_cuts", inputs=()),
):
    register(_method)
