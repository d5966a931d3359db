"""Settings of the three textbook methods that work from scribbles."""

from dataclasses import dataclass

from segmentation.settings.parameter import Parameter, Settings

BINS = Parameter(
    "bins",
    "Bins",
    "How many intervals the intensities from 0 to 1 are sorted into.",
    default=64,
    limits=(2, 1024),
    stops=(2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256),
)
SIGMA = Parameter(
    "sigma",
    "Smoothing σ",
    "The width, in bins, of the Gaussian that smooths each histogram. 0 is no smoothing.",
    default=2.0,
    limits=(0.0, 50.0),
    stops=(0, 0.5, 1, 1.5, 2, 3, 4, 5, 6, 8, 10, 15, 20),
)
K = Parameter(
    "k",
    "Components K",
    "How many Gaussians describe the colours of each class.",
    default=5,
    limits=(1, 20),
    stops=tuple(range(1, 11)),
)
KMEANS_ITER = Parameter(
    "kmeans_iter",
    "k-means iterations",
    "The most rounds that k-means may take. It stops sooner once the clusters settle.",
    default=100,
    limits=(1, 1000),
    stops=(1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100),
)
SEED = Parameter(
    "seed",
    "Seed",
    "Fixes where k-means starts, so the same input always gives the same mask.",
    default=0,
    limits=(0, 2**32 - 1),
    stops=tuple(range(10)),
)
KEEP_SCRIBBLES = Parameter(
    "keep_scribbles",
    "Keep the scribbles",
    "Give scribbled pixels their own label, even where their value suggests the other.",
    default=False,
    choices=(False, True),
)
LAMBDA1 = Parameter(
    "lambda1",
    "λ₁, any boundary",
    "The price of separating any two neighbours. It makes boundaries short.",
    default=5.0,
    limits=(0.0, 1000.0),
    stops=(0, 0.1, 0.2, 0.5, 1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100),
)
LAMBDA2 = Parameter(
    "lambda2",
    "λ₂, similar colours",
    "The extra price of separating neighbours of similar colour. It pulls boundaries to edges.",
    default=45.0,
    limits=(0.0, 1000.0),
    stops=(0, 0.5, 1, 2, 5, 10, 15, 20, 30, 45, 60, 80, 100, 150, 200),
)
NEIGHBOURHOOD = Parameter(
    "neighbourhood",
    "Neighbourhood",
    "4 links each pixel across its sides; 8 adds the diagonals.",
    default=8,
    choices=(4, 8),
)
MODEL = Parameter(
    "model",
    "Costs from",
    "Colour mixtures (gmm) or intensity histograms.",
    default="gmm",
    choices=("gmm", "histogram"),
)
SOLVER = Parameter(
    "solver",
    "Solver",
    "Both find the exact minimum. grid is faster and can be interrupted.",
    default="grid",
    choices=("grid", "pymaxflow"),
)


@dataclass(frozen=True)
class Histogram(Settings):
    """Label each pixel by the smoothed histogram in which its intensity is likelier."""

    name = "histogram"
    title = "Histogram"

    bins: int = BINS.field()
    sigma: float = SIGMA.field()
    keep_scribbles: bool = KEEP_SCRIBBLES.field()


@dataclass(frozen=True)
class GMM(Settings):
    """Label each pixel by the Gaussian mixture in which its colour is likelier."""

    name = "gmm"
    title = "Colour mixtures"

    k: int = K.field()
    kmeans_iter: int = KMEANS_ITER.field()
    seed: int = SEED.field()
    keep_scribbles: bool = KEEP_SCRIBBLES.field()


@dataclass(frozen=True)
class GraphCut(Settings):
    """Label all pixels at once, trading their colour costs against the cost of the boundary."""

    name = "graphcut"
    title = "Graph cut"

    k: int = K.field()
    lambda1: float = LAMBDA1.field()
    lambda2: float = LAMBDA2.field()
    neighbourhood: int = NEIGHBOURHOOD.field()
    model: str = MODEL.field()
    kmeans_iter: int = KMEANS_ITER.field()
    seed: int = SEED.field()
    bins: int = BINS.field()
    sigma: float = SIGMA.field()
    solver: str = SOLVER.field()

    @property
    def per_pixel(self) -> Histogram | GMM:
        """The method that supplies the costs: this cut with λ₁ = λ₂ = 0."""
        if self.model == "histogram":
            return Histogram(self.bins, self.sigma, keep_scribbles=True)
        return GMM(self.k, self.kmeans_iter, self.seed, keep_scribbles=True)
