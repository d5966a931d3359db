"""The four experiments of Bronson's "Normalized Graph Cuts for Segmentation" (2010)."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from segmentation.arrays import Floats, Integers
from segmentation.imaging.region_metrics import adjusted_rand_index, worst_region_iou
from segmentation.methods.partitioning import partition
from segmentation.methods.spectral.settings import AffinityCut, NormalizedCut, SpectralCut
from segmentation.methods.spectral.steps import Partition
from segmentation.spectral.synthetic import SIDE, add_noise, shapes, stripes

Sigmas = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Experiment:
    title: str
    layout: Callable[[int], tuple[Floats, Integers]]
    noise: float
    segments: int
    affinity_sigmas: Sigmas  # (distance, intensity), as published.
    normalized_sigmas: Sigmas
    notice: str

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


@dataclass(frozen=True)
class Cell:
    result: Partition
    ari: float
    worst_iou: float


def run_cell(image: Floats, truth: Integers, settings: SpectralCut) -> Cell:
    result = partition(image, settings)
    labels = result.labels
    return Cell(result, adjusted_rand_index(labels, truth), worst_region_iou(labels, truth))


EXPERIMENTS = {
    1: Experiment(
        "Three intensities",
        stripes,
        noise=0.0,
        segments=3,
        affinity_sigmas=((10, 0.5), (20, 0.5), (40, 0.5)),
        normalized_sigmas=((3, 0.01), (5, 0.01), (7, 0.01)),
        notice="The affinity cut needs a σ distance nearly as wide as the picture; the normalized "
        "cut finds the stripes at all three of its settings.",
    ),
    2: Experiment(
        "Three intensities, with noise",
        stripes,
        noise=0.2,
        segments=3,
        affinity_sigmas=((60, 0.5), (30, 0.5), (30, 0.4)),
        normalized_sigmas=((1, 0.03), (3, 0.03), (5, 0.03)),
        notice="Both methods mislabel pixels that noise makes look like another stripe. With both "
        "σ's narrow, the normalized cut spends a segment on a few outliers.",
    ),
    3: Experiment(
        "Three shapes",
        shapes,
        noise=0.0,
        segments=4,
        affinity_sigmas=((100, 0.5), (50, 0.4), (15, 0.3)),
        normalized_sigmas=((300, 0.42), (55, 0.37), (25, 0.35)),
        notice="Only distance tells the shapes apart. The affinity cut divides the background "
        "instead, and so does the normalized cut until its σ's are narrow enough.",
    ),
    4: Experiment(
        "Three shapes, with noise",
        shapes,
        noise=0.2,
        segments=4,
        affinity_sigmas=((100, 5), (50, 4), (15, 3)),
        normalized_sigmas=((25, 0.35), (25, 0.4), (35, 0.5)),
        notice="No published setting finds all three shapes reliably: noise links them to the "
        "background. The affinity cut's σ intensity of 5, 4 and 3 may be a slip for 0.5, 0.4, 0.3.",
    ),
}

_PUBLISHED = EXPERIMENTS[4].grid[1][0]
FOURTH_TEST_SOLUTIONS: dict[str, SpectralCut] = {
    "Recursive, at the report's σ's": replace(_PUBLISHED, recursive=True, split="least-ncut"),
    "The report's method, narrower σ's": replace(_PUBLISHED, sigma_distance=5, sigma_intensity=0.2),
    "Everything automatic": NormalizedCut(segments=4),
}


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
        "The affinity cut stands noise well, and the normalized cut better.",
        True,
        "On test 2 their best settings reach an ARI of about 0.8 and 0.9.",
    ),
    "narrowing": Finding(
        "The normalized cut parts the shapes as σ distance shrinks.",
        True,
        "On test 3 it joins shapes at 300 and 55, and is exact at 25.",
    ),
    "impossible": Finding(
        "The affinity cut can part shapes from background, but apparently not from each other.",
        False,
        "True of the published cells, but choosing splits by least Ncut parts them at (50, 0.4).",
    ),
    "background": Finding(
        "With noise, the affinity cut still parts shapes from background.",
        False,
        "Not at (15, 3). It does at (15, 0.3), which is probably what was meant.",
    ),
    "unsolved": Finding(
        "The published settings do not solve test 4.",
        True,
        "They lose a shape, but the recursive cut finds all three at the same σ's.",
    ),
    "sum": Finding(
        "A sum of affinities might part the shapes better than a product.",
        False,
        "On test 3 the sum fails at every published setting, even where the product is exact.",
    ),
}
