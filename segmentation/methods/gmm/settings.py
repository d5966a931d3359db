"""The settings of the colour mixtures."""

from dataclasses import dataclass

from segmentation.methods.histogram.settings import KEEP_SCRIBBLES
from segmentation.settings import Parameter, Settings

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
    "The most rounds that k-means may take. It stops sooner once its centres barely move, "
    "although some colours may still be changing cluster.",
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


@dataclass(frozen=True)
class GMM(Settings):
    """Label each pixel by the Gaussian mixture in which its colour is likeliest.

    Parameters
    ----------
    k : int
        How many Gaussians describe each class.
    kmeans_iter : int
        The most rounds that k-means may take. It stops sooner once its centres barely move.
    seed : int
        Fixes where k-means starts.
    keep_scribbles : bool
        Give scribbled pixels their own class, even where their value suggests another.

    Examples
    --------
    >>> segment([[0.1, 0.1, 0.9, 0.9]], [[1, 0, 0, 2]], GMM(k=1)).labels.tolist()
    [[1, 1, 2, 2]]
    """

    name = "gmm"
    title = "Colour mixtures"

    k: int = K.field()
    kmeans_iter: int = KMEANS_ITER.field()
    seed: int = SEED.field()
    keep_scribbles: bool = KEEP_SCRIBBLES.field()
