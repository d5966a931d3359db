"""Why one pixel got its label, in the result's own numbers."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from segmentation.arrays import Bytes, Floats
from segmentation.errors import SegmentationError
from segmentation.graph.weights import STEPS
from segmentation.imaging.images import with_channels
from segmentation.methods.grabcut import constraints
from segmentation.methods.guided_cut import GuidedSegmentation
from segmentation.methods.results import CutSegmentation, Segmentation
from segmentation.scribbles import BACKGROUND, FOREGROUND, UNMARKED
from segmentation.stages import Scene

CLASS_NAMES = {True: "foreground", False: "background"}


class Neighbour(NamedTuple):
    dy: int
    dx: int
    is_foreground: bool
    squared_difference: float  # ‖x_t − x_s‖²
    weight: float  # r(t, s)

    @property
    def distance(self) -> float:
        return math.hypot(self.dy, self.dx)


@dataclass(frozen=True, eq=False)
class Explanation:
    y: int
    x: int
    colour: Floats  # (channels,)
    is_foreground: bool
    scribble: int  # The scribble that binds this pixel, if any.
    costs: tuple[float, float]  # −log p₁ and −log p₂
    neighbours: tuple[Neighbour, ...]
    evidence: str  # What the costs come from.
    is_on_island: bool  # The guided cut dropped it.

    @property
    def q(self) -> tuple[float, float]:
        """The costs once the scribbles have had their say."""
        return (
            math.inf if self.scribble == BACKGROUND else self.costs[0],
            math.inf if self.scribble == FOREGROUND else self.costs[1],
        )

    def boundary_cost(self, as_foreground: bool) -> float:
        """What the pixel would pay its neighbours for having this label."""
        return sum(
            other.weight for other in self.neighbours if other.is_foreground != as_foreground
        )

    @property
    def sentence(self) -> str:
        margin = self.costs[1] - self.costs[0]
        label = CLASS_NAMES[self.is_foreground]
        verdict = f"says {CLASS_NAMES[margin > 0]} by {_rounded(margin)}" if margin else "is a tie"
        says = f"its {self.evidence} {verdict}"
        if self.scribble != UNMARKED:
            return f"It is {label} because it is marked so, which nothing can overrule; {says}."
        if self.is_on_island:
            return f"It is {label}: {says}, but it lies on an island that no red stroke touches."
        if not self.neighbours:
            rule = "and its neighbours have no say" if margin else "and ties go to the background"
            return f"It is {label}: {says}, {rule}."
        extra = self.boundary_cost(not self.is_foreground) - self.boundary_cost(self.is_foreground)
        if extra < 0:
            return (
                f"It is {label}: {says}, which outweighs the {_rounded(extra)} "
                "that it would save by siding with its neighbours."
            )
        joint = "and" if (margin > 0) == self.is_foreground else "but"
        return (
            f"It is {label}: {says}, {joint} disagreeing with its neighbours "
            f"would cost {_rounded(extra)}."
        )


def explain_pixel(scene: Scene, result: Segmentation, y: int, x: int) -> Explanation:
    height, width = scene.picture.shape
    if not (0 <= y < height and 0 <= x < width):
        raise SegmentationError(f"Row {y}, column {x} is outside the {width} × {height} picture.")
    return Explanation(
        y,
        x,
        colour=with_channels(scene.image)[y, x],
        is_foreground=bool(result.working_mask[y, x]),
        scribble=int(binding_scribbles(scene, result)[y, x]),
        costs=(float(result.costs[y, x, 0]), float(result.costs[y, x, 1])),
        neighbours=neighbours_of(scene, result, y, x)
        if isinstance(result, CutSegmentation)
        else (),
        evidence="evidence" if isinstance(result, GuidedSegmentation) else "colour",
        is_on_island=isinstance(result, GuidedSegmentation) and bool(result.islands[y, x]),
    )


def binding_scribbles(scene: Scene, result: Segmentation) -> Bytes:
    """The hard constraints that the result obeyed. Outside a box, everything is background."""
    if not result.keeps_scribbles:
        return np.zeros_like(scene.scribbles)
    return constraints(scene.scribbles, getattr(result.settings, "box", None))


def neighbours_of(scene: Scene, result: CutSegmentation, y: int, x: int) -> tuple[Neighbour, ...]:
    (height, width), colours = scene.picture.shape, with_channels(scene.image)
    found = []
    for (step_y, step_x), weights in zip(STEPS, result.weights, strict=False):
        for dy, dx in (step_y, step_x), (-step_y, -step_x):
            other = y + dy, x + dx
            if 0 <= other[0] < height and 0 <= other[1] < width:
                difference = float(((colours[y, x] - colours[other]) ** 2).sum())
                weight = float(weights[min((y, x), other)])  # The earlier pixel owns the pair.
                found.append(
                    Neighbour(dy, dx, bool(result.working_mask[other]), difference, weight)
                )
    return tuple(sorted(found))


def _rounded(value: float) -> str:
    return f"{abs(value):,.0f}" if abs(value) >= 10 else f"{abs(value):.2g}"
