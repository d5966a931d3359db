"""The four experiments of Bronson's "Normalized Graph Cuts for Segmentation" (2010)."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from segmentation.arrays import Floats, Integers
from segmentation.imaging.region_metrics import adjusted_rand_index, worst_region_iou
from segmentation.methods.partitioning import partition
from segmentation.methods.spectral.settings import AffinityCut, NormalizedCut, SpectralCut
from segmentation.methods.spectral.steps import Partition
from segmentation.spectral.synthetic import SIDE, add_noise, shapes, stripes

Sigmas = tuple[tuple[float, float], ...]
SOLVED_IOU = 0.9
# What can be changed in the report's method, while its σ's stay.
VARIATIONS: dict[str, dict[str, Any]] = {
    "published": {},
    "least-ncut": {"split": "least-ncut"},
    "recursive": {"split": "least-ncut", "recursive": True},
    "sum": {"combine": "sum"},
}


@dataclass(frozen=True)
class ReportTest:
    title: str
    layout: Callable[[int], tuple[Floats, Integers]]
    noise: float
    segments: int
    affinity_sigmas: Sigmas  # (distance, intensity), as published.
    normalized_sigmas: Sigmas

    def picture(
        self,
        noise: float | None = None,
        kind: str = "multiplicative",
        seed: int = 0,
        side: int = SIDE,
    ) -> tuple[Floats, Integers]:
        """The picture and its true regions. Unless given, the noise level is the report's."""
        image, truth = self.layout(side)
        return add_noise(image, self.noise if noise is None else noise, kind, seed), truth

    @property
    def grid(self) -> tuple[tuple[SpectralCut, ...], ...]:
        """The report's settings: a row of three for `AffinityCut`, then one for `NormalizedCut`."""
        rows = (AffinityCut, self.affinity_sigmas), (NormalizedCut, self.normalized_sigmas)
        return tuple(
            tuple(
                method(self.segments, *sigmas, threshold="two-means", split="squared-error")
                for sigmas in row
            )
            for method, row in rows
        )

    def varied(self, variation: str) -> list[list[SpectralCut]]:
        """The grid, with one of `VARIATIONS`."""
        return [[replace(cell, **VARIATIONS[variation]) for cell in row] for row in self.grid]


@dataclass(frozen=True)
class Cell:
    result: Partition
    ari: float
    worst_iou: float

    @property
    def is_solved(self) -> bool:
        return self.worst_iou >= SOLVED_IOU


def run_cell(image: Floats, truth: Integers, settings: SpectralCut) -> Cell:
    result = partition(image, settings)
    labels = result.labels
    return Cell(result, adjusted_rand_index(labels, truth), worst_region_iou(labels, truth))


EXPERIMENTS = {
    1: ReportTest(
        "Three intensities",
        stripes,
        noise=0.0,
        segments=3,
        affinity_sigmas=((10, 0.5), (20, 0.5), (40, 0.5)),
        normalized_sigmas=((3, 0.01), (5, 0.01), (7, 0.01)),
    ),
    2: ReportTest(
        "Three intensities, with noise",
        stripes,
        noise=0.2,
        segments=3,
        affinity_sigmas=((60, 0.5), (30, 0.5), (30, 0.4)),
        normalized_sigmas=((1, 0.03), (3, 0.03), (5, 0.03)),
    ),
    3: ReportTest(
        "Three shapes",
        shapes,
        noise=0.0,
        segments=4,
        affinity_sigmas=((100, 0.5), (50, 0.4), (15, 0.3)),
        normalized_sigmas=((300, 0.42), (55, 0.37), (25, 0.35)),
    ),
    4: ReportTest(
        "Three shapes, with noise",
        shapes,
        noise=0.2,
        segments=4,
        affinity_sigmas=((100, 5), (50, 4), (15, 3)),
        normalized_sigmas=((25, 0.35), (25, 0.4), (35, 0.5)),
    ),
}

_PUBLISHED = EXPERIMENTS[4].grid[1][0]
FOURTH_TEST_SOLUTIONS: dict[str, SpectralCut] = {
    "Recursive, at the report's σ's": replace(_PUBLISHED, recursive=True, split="least-ncut"),
    "The report's method, narrower σ's": replace(_PUBLISHED, sigma_distance=5, sigma_intensity=0.2),
    "Everything automatic": NormalizedCut(segments=4),
}


def across_sigma(method: type[SpectralCut], segments: int, varied: str) -> list[SpectralCut]:
    """Three settings that differ only in one σ: a narrow, a moderate and a wide one."""
    if varied == "distance":
        return [method(segments, sigma, 0.3) for sigma in (2, 10, 50)]
    return [method(segments, 5, sigma) for sigma in (0.01, 0.2, 1)]


@dataclass(frozen=True)
class Finding:
    claim: str  # The report's, in our words.
    reproduces: bool
    evidence: str


FINDINGS = {
    "stripes": Finding(
        "On clean stripes the normalized cut is easier to tune.",
        True,
        "It is exact at all three settings; the affinity cut fails at σ distance 10.",
    ),
    "noise": Finding(
        "The affinity cut copes with noise well, and the normalized cut better.",
        True,
        "On test 2 their best settings reach an ARI of about 0.8 and 0.9.",
    ),
    "narrowing": Finding(
        "The normalized cut separates the shapes as σ distance shrinks.",
        True,
        "On test 3 it joins shapes at 300 and 55, and is exact at 25.",
    ),
    "impossible": Finding(
        "The affinity cut seems unable to separate the shapes from each other at all.",
        False,
        "With splits by least Ncut, it separates them at two of its three settings.",
    ),
    "background": Finding(
        "With noise, the affinity cut still separates shapes from background.",
        False,
        "Not at σ's of 15 and 3. It does at 15 and 0.3, which is probably what was meant.",
    ),
    "unsolved": Finding(
        "The published settings do not solve test 4.",
        True,
        "They lose a shape, but the recursive cut finds all three at the same σ's.",
    ),
    "sum": Finding(
        "A sum of affinities might separate the shapes better than a product.",
        False,
        "On test 3 the sum fails at every published setting, even where the product is exact.",
    ),
}
