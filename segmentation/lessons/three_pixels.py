"""Three pixels in a row with three classes: few enough to list all 27 labellings."""

import itertools
from dataclasses import dataclass

from segmentation.graph.expansion import stuck_example

Labels = tuple[int, ...]
COSTS = stuck_example()[0][0]  # One row for each pixel, one column for each class.
WEIGHT = float(stuck_example()[1].max())
CLASSES = 1, 2, 3
LABELLINGS = list(itertools.product(CLASSES, repeat=len(COSTS)))
LIKELIEST: Labels = tuple((COSTS.argmin(axis=1) + 1).tolist())


@dataclass(frozen=True)
class ThreePixels:
    r: float

    def payments(self, labels: Labels) -> list[float]:
        """Each pixel's cost, and then r for each pair of neighbours that differ."""
        costs = [float(row[label - 1]) for row, label in zip(COSTS, labels, strict=True)]
        return costs + [self.r for one, other in itertools.pairwise(labels) if one != other]

    def energy(self, labels: Labels) -> float:
        return round(sum(self.payments(labels)), 6)

    @property
    def best(self) -> Labels:
        return min(LABELLINGS, key=self.energy)

    def expanded(self, labels: Labels, alpha: int) -> Labels:
        """The best expansion move, which changes nothing unless that lowers the energy."""
        return min(reachable(labels, alpha), key=self.energy)

    def is_stuck(self, labels: Labels) -> bool:
        return all(self.expanded(labels, alpha) == labels for alpha in CLASSES)


def reachable(labels: Labels, alpha: int) -> list[Labels]:
    """Each pixel keeps its label or takes α. The first of these is `labels` itself."""
    return list(itertools.product(*((label, alpha) for label in labels)))
