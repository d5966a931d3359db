"""Why one pixel got its label, in the result's own numbers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from segmentation.arrays import STEPS, Bytes, Floats
from segmentation.graph.energy import unary_costs
from segmentation.imaging.images import with_channels
from segmentation.scribbles import BACKGROUND, FOREGROUND, UNMARKED, class_name


class Neighbour(NamedTuple):
    dy: int
    dx: int
    label: int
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
    label: int
    classes: tuple[int, ...]  # The labels that it could have had.
    scribble: int  # The scribble that binds this pixel, if any.
    costs: tuple[float, ...]  # Of the classes 1, 2, …
    evidence: str = "colour"  # What the costs come from.
    has_densities: bool = True  # Whether each cost is −log p of the pixel's colour.
    overruled_because: str = ""  # A method's own reason for a label that the costs do not give.
    # Only a cut has these: the edges, and the β, λ₁ and λ₂ that gave their weights.
    neighbours: tuple[Neighbour, ...] = ()
    beta: float = 0.0
    lambdas: tuple[float, float] = (0.0, 0.0)

    @property
    def is_foreground(self) -> bool:
        return self.label == FOREGROUND

    @property
    def q(self) -> tuple[float, ...]:
        """The costs, where a scribble makes every other label infinitely dear."""
        return tuple(unary_costs(np.array(self.costs), np.array(self.scribble)).tolist())

    def edge_cost(self, label: int) -> float:
        """What the pixel would pay its neighbours for having this label."""
        return sum(other.weight for other in self.neighbours if other.label != label)

    def boundary_cost(self, as_foreground: bool) -> float:
        return self.edge_cost(FOREGROUND if as_foreground else BACKGROUND)

    @property
    def sentence(self) -> str:
        return self.sentence_with([class_name(n, self.classes) for n in range(1, len(self.q) + 1)])

    def sentence_with(self, names: Sequence[str]) -> str:
        """The explanation in words, given the names of the classes 1, 2, …."""
        cheapest, second, *_ = sorted(self.classes, key=lambda n: (self.costs[n - 1], -n))
        rival = second if cheapest == self.label else cheapest
        margin = self.costs[rival - 1] - self.costs[self.label - 1]
        own, other = names[self.label - 1], names[rival - 1]
        says = self._comparison(*((own, other) if margin > 0 else (other, own)), abs(margin))
        if self.scribble != UNMARKED:
            return f"It is {own} because it is marked so, which nothing can overrule. {says}."
        if self.overruled_because:
            return f"It is {own}. {says}, but {self.overruled_because}."
        if not self.neighbours:
            last = "the background" if max(self.classes) == BACKGROUND else "the later class"
            return f"It is {own}. {says}{'' if margin else f', and a tie goes to {last}'}."
        extra = self.edge_cost(rival) - self.edge_cost(self.label)
        # Two amounts that nearly cancel need enough digits to show which is larger.
        digits = next((n for n in (1, 2, 3) if round(margin, n) != round(-extra, n)), 4)
        itself, edges = (
            f"{abs(amount):,.{digits}f} {'less' if amount < 0 else 'more'}"
            for amount in (margin, extra)
        )
        joint = "but" if margin * extra < 0 else "and"
        return (
            f"It is {own}. {says}. As {other}, it would pay {itself} for its {self.evidence}, "
            f"{joint} {edges} for its edges."
        )

    def _comparison(self, cheaper: str, dearer: str, margin: float) -> str:
        if not margin:
            return f"Its {self.evidence} suits {cheaper} and {dearer} equally"
        if not self.has_densities:
            return f"Its {self.evidence} favours {cheaper}"
        ratio = math.exp(min(margin, 20))
        times = f"about {float(f'{ratio:.2g}'):,g} times" if ratio > 1.1 else "slightly"
        times = "over 100,000 times" if ratio > 1e5 else times
        return f"Its {self.evidence} is {times} more likely for {cheaper} than for {dearer}"


def neighbours_of(
    image: Floats, labels: Bytes, weights: Floats, y: int, x: int
) -> tuple[Neighbour, ...]:
    (height, width), colours = labels.shape, with_channels(image)
    found = []
    for (step_y, step_x), pair_weights in zip(STEPS, weights, strict=False):
        for dy, dx in (step_y, step_x), (-step_y, -step_x):
            other = y + dy, x + dx
            if 0 <= other[0] < height and 0 <= other[1] < width:
                difference = float(((colours[y, x] - colours[other]) ** 2).sum())
                weight = float(pair_weights[min((y, x), other)])  # The earlier pixel owns the pair.
                found.append(Neighbour(dy, dx, int(labels[other]), difference, weight))
    return tuple(sorted(found))
