"""Choices that belong to a page rather than a method. They too survive reloads and go in links."""

from dataclasses import replace
from typing import Any

from segmentation.methods.registry import PARAMETERS, SCRIBBLE_METHODS
from segmentation.methods.spectral.settings import NormalizedCut
from segmentation.settings import Parameter
from segmentation.spectral.synthetic import NOISE_KINDS
from segmentation.workflows.experiments import EXPERIMENTS

CUTOUT_METHOD = Parameter(
    "cutout_method",
    "Method",
    "The guided cut works from strokes. GrabCut works from a box, strokes or both.",
    default="guided",
    choices=("guided", "grabcut"),
)
COMPARE_ALL = Parameter(
    "compare_all",
    "Add GrabCut and the guided cut",
    "The two methods of the Cut out page, with the settings that they have there.",
    default=False,
    choices=(False, True),
)

_SWEEPABLE = tuple(
    dict.fromkeys(
        name
        for method in SCRIBBLE_METHODS.values()
        for name, parameter in method.parameters().items()
        if parameter.stops
    )
)
SWEEP_METHOD = Parameter(
    "sweep_method", "Method", "", default="graphcut", choices=tuple(SCRIBBLE_METHODS)
)
SWEEP_ACROSS = Parameter("sweep_across", "Across", "", default="lambda2", choices=_SWEEPABLE)
SWEEP_DOWN = Parameter(
    "sweep_down", "Down", "", default="nothing", choices=("nothing", *_SWEEPABLE)
)
SWEEP_STEPS = Parameter(
    "sweep_steps", "Values", "", default=6, limits=(2, 10), stops=tuple(range(2, 11))
)
SWEEP_RANGES = {
    name: tuple(
        replace(PARAMETERS[name], key=f"{name}_{end}", default=PARAMETERS[name].stops[index])
        for end, index in (("from", 0), ("to", -1))
    )
    for name in _SWEEPABLE
}

INSIDE_PART = Parameter("part", "Part", "", default=1, choices=(1, 2, 3, 4))
GRAPH_ORIGIN = Parameter(
    "origin", "Graph", "", default="By hand", choices=("By hand", "Clicked patch")
)
GRAPH_SIDE = Parameter("side", "Pixels a side", "", default=3, choices=(2, 3, 4, 5))

SPECTRAL_PICTURE = Parameter(
    "spectral_picture",
    "Picture",
    "The picture of the other pages, or one of the four 25 × 25 tests.",
    default="current",
    choices=("current", "test 1", "test 2", "test 3", "test 4"),
)
NOISE = Parameter(
    "noise",
    "Noise",
    "The deviation of the noise in tests 2 and 4.",
    default=0.2,
    limits=(0.0, 1.0),
    stops=(0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5),
)
NOISE_KIND = Parameter(
    "noise_kind",
    "Kind of noise",
    "Multiplicative noise leaves black untouched. Blurred noise is added to every pixel.",
    default="multiplicative",
    choices=NOISE_KINDS,
)

PAGE_PARAMETERS = (
    CUTOUT_METHOD,
    COMPARE_ALL,
    SWEEP_METHOD,
    SWEEP_ACROSS,
    SWEEP_DOWN,
    SWEEP_STEPS,
    *(end for ends in SWEEP_RANGES.values() for end in ends),
    INSIDE_PART,
    GRAPH_ORIGIN,
    GRAPH_SIDE,
    SPECTRAL_PICTURE,
    NOISE,
    NOISE_KIND,
)


def with_spectral_picture(values: dict[str, Any], picture: str) -> dict[str, Any]:
    """Another picture starts from automatic settings: a test's σ's would ruin a photograph."""
    if picture == values.get(SPECTRAL_PICTURE.key, SPECTRAL_PICTURE.default):
        return dict(values)
    fresh = NormalizedCut()
    if picture != "current":
        fresh = NormalizedCut(EXPERIMENTS[int(picture.removeprefix("test "))].segments)
    return values | fresh.values_by_key() | {SPECTRAL_PICTURE.key: picture}
