"""Settings of the two methods that are meant for cutting objects out of photographs."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any

from segmentation.errors import SegmentationError
from segmentation.settings.parameter import Parameter, Settings
from segmentation.settings.scribble import LAMBDA2, SEED, K

# (x0, y0, x1, y1): zero-based, with exclusive ends.
Box = tuple[int, int, int, int]

ITERATIONS = Parameter(
    "iterations",
    "Iterations",
    "The most times that the colour mixtures are fitted and the picture is cut.",
    default=5,
    limits=(1, 50),
    stops=(1, 2, 3, 4, 5, 6, 8, 10),
)
FEATURES = Parameter(
    "features",
    "Features",
    "What tells the object from its background: colour alone, or also the DINOv2 network.",
    default="colour",
    choices=("colour", "dinov2"),
)
SMOOTHNESS = Parameter(
    "smoothness",
    "Smoothness",
    "Multiplies the price of the boundary. Less keeps thin parts; more gives a simpler outline.",
    default=1.0,
    limits=(0.0, 100.0),
    stops=(0, 0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 5, 10),
)
BIAS = Parameter(
    "bias",
    "Foreground bias",
    "Added to the cues at every pixel. Above 0 the object grows, and below 0 it shrinks.",
    default=0.0,
    limits=(-20.0, 20.0),
    stops=(-3, -2, -1.5, -1, -0.5, 0, 0.5, 1, 1.5, 2, 3),
)


@dataclass(frozen=True)
class GrabCut(Settings):
    """Fit colour mixtures and cut, in turns, starting from a box, scribbles or both."""

    name = "grabcut"
    title = "GrabCut"

    box: Box | None = None
    iterations: int = ITERATIONS.field()
    k: int = K.field()
    lambda2: float = LAMBDA2.field()
    seed: int = SEED.field()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.box is not None:
            object.__setattr__(self, "box", check_box(self.box))


@dataclass(frozen=True)
class GuidedCut(Settings):
    """Cut with costs that know where the scribbles are, and not only their colours."""

    name = "guided"
    title = "Guided cut"

    features: str = FEATURES.field()
    smoothness: float = SMOOTHNESS.field()
    bias: float = BIAS.field()


def check_box(box: Any) -> Box:
    """Accept any four whole numbers that enclose some pixels."""
    try:
        x0, y0, x1, y1 = map(_whole_number, box)
    except (TypeError, ValueError):
        raise SegmentationError(
            f"box must be four whole numbers (x0, y0, x1, y1), not {box!r:.60}."
        ) from None
    if x0 >= x1 or y0 >= y1:
        raise SegmentationError(
            f"The box {(x0, y0, x1, y1)!r:.60} is empty. Give its top left corner and then its "
            "bottom right corner, so that x0 < x1 and y0 < y1."
        )
    return x0, y0, x1, y1


def _whole_number(value: Any) -> int:
    if isinstance(value, bool) or not isinstance(value, Real) or value % 1 != 0:
        raise ValueError(value)
    return int(math.floor(value))  # noqa: RUF046 (a Real's floor need not be an int)
