"""The settings of the graph cut."""

from dataclasses import dataclass

from segmentation.methods.gmm.settings import GMM, KMEANS_ITER, SEED, K
from segmentation.methods.histogram.settings import BINS, SIGMA, Histogram
from segmentation.settings import Parameter, Settings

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
class GraphCut(Settings):
    """Label all pixels at once, trading their colour costs against the cost of the boundary.

    For two classes it finds the least energy exactly. For more it uses α-expansion, whose steps are
    in `result.moves`. It never overrules a scribble.

    Parameters
    ----------
    k, kmeans_iter, seed : int
        As for `GMM`.
    lambda1 : float
        The price of separating any two neighbours.
    lambda2 : float
        The extra price of separating neighbours of similar colour.
    neighbourhood : {4, 8}
        4 links each pixel across its sides, and 8 adds the diagonals.
    model : {"gmm", "histogram"}
        Where the pixels' costs come from.
    bins, sigma : int, float
        As for `Histogram`, if that is the model.
    solver : {"grid", "pymaxflow"}
        Both find the minimum cut. "grid" is faster.

    Examples
    --------
    >>> segment([[0.1, 0.1, 0.9, 0.9]], [[1, 0, 0, 2]], GraphCut(k=1)).labels.tolist()
    [[1, 1, 2, 2]]
    """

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

    def unused_parameters(self) -> dict[str, str]:
        other = GMM if self.model == "histogram" else Histogram
        names = other.parameters().keys() & self.parameters().keys()
        return dict.fromkeys(sorted(names), f"model {other.name}")
