"""The state of Sweeps."""

from dataclasses import replace

from segmentation.methods.registry import PARAMETERS, SCRIBBLE_METHODS
from segmentation.settings import Parameter

_SWEEPABLE = tuple(
    dict.fromkeys(
        name
        for method in SCRIBBLE_METHODS.values()
        for name, parameter in method.parameters().items()
        if parameter.stops
    )
)
SYMBOLS = {"lambda1": "λ₁", "lambda2": "λ₂", "sigma": "σ", "k": "K"}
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
        replace(
            PARAMETERS[name],
            key=f"{name}_{end}",
            label=f"{SYMBOLS.get(name, PARAMETERS[name].label)} {end}",
            help="",
            default=PARAMETERS[name].kind(PARAMETERS[name].stops[index]),
        )
        for end, index in (("from", 0), ("to", -1))
    )
    for name in _SWEEPABLE
}

CHOICES = (
    SWEEP_METHOD,
    SWEEP_ACROSS,
    SWEEP_DOWN,
    SWEEP_STEPS,
    *(end for ends in SWEEP_RANGES.values() for end in ends),
)
VIEWS = ()
