"""A graph of six nodes, small enough to try every way of cutting it in two."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from segmentation.arrays import Floats, Mask
from segmentation.spectral.eigenvectors import Spectrum, normalized_spectrum
from segmentation.spectral.graph import Graph
from segmentation.spectral.splitting import without_rounding_noise
from segmentation.spectral.thresholds import two_means

NODES = 6
# Two triangles, joined by two bridges. The last node hangs on loosely.
WEIGHTS = {(0, 1): 5, (0, 2): 4, (1, 2): 6, (1, 3): 2, (2, 4): 1, (3, 4): 8, (3, 5): 1, (4, 5): 1}
BRIDGES = (1, 3), (2, 4)


@dataclass(frozen=True, eq=False)
class TwoWayCut:
    weights: Floats
    in_b: Mask  # The other nodes form A.

    @property
    def removed(self) -> list[float]:
        """The weights of the edges between A and B."""
        between = self.weights[~self.in_b][:, self.in_b]
        return between[between > 0].tolist()

    @property
    def cut(self) -> float:
        return sum(self.removed)

    @property
    def degrees(self) -> tuple[list[float], list[float]]:
        """Those of the nodes in A, and in B. Their sums are assoc(A, V) and assoc(B, V)."""
        degrees = self.weights.sum(axis=1)
        return degrees[~self.in_b].tolist(), degrees[self.in_b].tolist()

    @property
    def ncut(self) -> float:
        return sum(self.cut / sum(side) for side in self.degrees)

    def equals(self, other: "TwoWayCut") -> bool:
        """Whether both separate the same nodes, whichever side is called A."""
        return len(set(self.in_b ^ other.in_b)) == 1


class SixNodes:
    def __init__(self, edge_weights: Sequence[float]) -> None:
        """The weights are in the order of `WEIGHTS`."""
        self.weights = np.zeros((NODES, NODES))
        for (i, j), weight in zip(WEIGHTS, edge_weights, strict=True):
            self.weights[i, j] = self.weights[j, i] = weight
        self.graph = Graph(self.weights, np.ones(NODES))

    def cut(self, in_b: Sequence[float] | Mask) -> TwoWayCut:
        return TwoWayCut(self.weights, np.array(in_b, bool))

    @cached_property
    def all_cuts(self) -> list[TwoWayCut]:
        """All 31, with the first node in A."""
        choices = itertools.product((False, True), repeat=NODES - 1)
        return [self.cut((False, *others)) for others in choices if any(others)]

    @cached_property
    def by_cut(self) -> list[TwoWayCut]:
        return sorted(self.all_cuts, key=lambda each: (round(each.cut, 9), each.ncut))

    @cached_property
    def by_ncut(self) -> list[TwoWayCut]:
        return sorted(self.all_cuts, key=lambda each: each.ncut)

    @cached_property
    def spectrum(self) -> Spectrum:
        return normalized_spectrum(self.graph, NODES)

    @cached_property
    def vector(self) -> Floats:
        """The eigenvector of the second smallest eigenvalue."""
        return without_rounding_noise(self.spectrum.vectors[:, 1])

    @cached_property
    def threshold(self) -> float:
        return two_means(self.vector, self.graph)

    @property
    def spectral_cut(self) -> TwoWayCut:
        above = self.vector > self.threshold
        return self.cut(above != above[0])
