"""Settings of the two methods that partition a picture without scribbles."""

from dataclasses import dataclass
from typing import ClassVar

from segmentation.settings import Parameter, Settings

SEGMENTS = Parameter(
    "segments",
    "Segments",
    "How many parts the picture is cut into.",
    default=4,
    limits=(1, 64),
    stops=(2, 3, 4, 5, 6, 7, 8, 10, 12, 16),
)
SIGMA_DISTANCE = Parameter(
    "sigma_distance",
    "σ distance",
    "How far apart, in pixels, two pixels can lie and still attract each other.",
    default=None,
    limits=(1e-6, 1e9),
    stops=(0.5, 1, 1.5, 2, 3, 5, 7, 10, 15, 20, 25, 30, 35, 40, 50, 55, 60, 100, 300),
)
SIGMA_INTENSITY = Parameter(
    "sigma_intensity",
    "σ intensity",
    "How unlike two pixels can look and still attract each other; black to white is 1.",
    default=None,
    limits=(1e-6, 1e6),
    stops=(0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.35, 0.37, 0.4, 0.42, 0.5, 3, 4, 5),
)
FEATURES = Parameter(
    "compare_by",
    "Compare by",
    "What makes two pixels look alike.",
    default=None,
    choices=("intensity", "colour", "texture", "colour+texture"),
)
COMBINE = Parameter(
    "combine",
    "Combine by",
    "A product links pixels that are near and alike; a sum, those that are near or alike.",
    default="product",
    choices=("product", "sum"),
)
THRESHOLD = Parameter(
    "threshold",
    "Threshold",
    "Where an eigenvector is cut: between its two means, at zero, at its median, or at least Ncut.",
    default=None,
    choices=("two-means", "zero", "median", "best-ncut"),
)
SPLIT = Parameter(
    "split",
    "Choose splits by",
    "Which split comes next: the one that fits its eigenvector best, or the one of least Ncut.",
    default=None,
    choices=("squared-error", "least-ncut"),
)
RECURSIVE = Parameter(
    "recursive",
    "Recursive",
    "Solve again inside each segment, instead of using the whole picture's vectors throughout.",
    default=False,
    choices=(False, True),
)
GRAPH = Parameter(
    "graph",
    "Graph",
    "Link all pairs of pixels (small pictures), all pairs of superpixels, or nearby pixels (slow).",
    default=None,
    choices=("all-pairs", "superpixels", "pixels"),
)


@dataclass(frozen=True)
class SpectralCut(Settings):
    """What both methods can be told. None leaves a choice to the method."""

    is_normalized: ClassVar[bool]  # Whether it solves (D − W) y = λ D y, and not W y = λ y.

    segments: int = SEGMENTS.field()
    sigma_distance: float | None = SIGMA_DISTANCE.field()
    sigma_intensity: float | None = SIGMA_INTENSITY.field()
    features: str | None = FEATURES.field()
    combine: str = COMBINE.field()
    threshold: str | None = THRESHOLD.field()
    split: str | None = SPLIT.field()
    recursive: bool = RECURSIVE.field()
    graph: str | None = GRAPH.field()


@dataclass(frozen=True)
class AffinityCut(SpectralCut):
    """Cut by the eigenvectors of the affinity matrix W that have the largest eigenvalues.

    Parameters
    ----------
    segments, sigma_distance, sigma_intensity, features, combine, threshold, split, recursive, graph
        As for `NormalizedCut`.

    Examples
    --------
    >>> partition([[0.1, 0.1, 0.1, 0.9, 0.9]], AffinityCut(segments=2)).labels.tolist()
    [[0, 0, 0, 1, 1]]
    """

    name = "affinity"
    title = "Affinity cut"
    is_normalized = False


@dataclass(frozen=True)
class NormalizedCut(SpectralCut):
    """Cut by the solutions of (D − W) y = λ D y that have the smallest eigenvalues.

    Parameters
    ----------
    segments : int
        How many parts the picture is cut into.
    sigma_distance, sigma_intensity : float, optional
        How far apart in pixels, and how unlike (black to white is 1), two pixels can be and still
        attract each other. None, here and below, leaves the choice to the method.
    features : {"intensity", "colour", "texture", "colour+texture"}, optional
        What makes two pixels look alike.
    combine : {"product", "sum"}
        Link the pixels that are near and alike, or those that are near or alike.
    threshold : {"two-means", "zero", "median", "best-ncut"}, optional
        Where an eigenvector is cut in two.
    split : {"squared-error", "least-ncut"}, optional
        How the next split is chosen.
    recursive : bool
        Solve again inside each segment.
    graph : {"all-pairs", "superpixels", "pixels"}, optional
        Link all pairs of pixels, all pairs of superpixels, or nearby pixels.

    Examples
    --------
    >>> partition([[0.1, 0.1, 0.1, 0.9, 0.9]], NormalizedCut(segments=2)).labels.tolist()
    [[0, 0, 0, 1, 1]]
    """

    name = "normalized"
    title = "Normalized cut"
    is_normalized = True
