"""The experiments of Colour mixtures."""

import itertools

from segmentation.lessons.kmeans_steps import cluster_scribbles
from segmentation.methods.gmm.settings import GMM
from segmentation.methods.histogram.settings import Histogram
from segmentation.ui.chapters.claims import mask_of, score
from segmentation.ui.chapters.try_it import TryIt
from segmentation.ui.state.document import Document


def _distances(tried: Document, iterations: int, seed: int) -> list[float]:
    return [each.squared_error for each in cluster_scribbles(tried.scene, 5, iterations, seed)]


def _settles(tried: Document) -> bool:
    steps = [_distances(tried, iterations, 0) for iterations in (1, 2, 5, 100)]
    return all(a[n] > b[n] for a, b in itertools.pairwise(steps) for n in (0, 1))


def _depends_on_the_seed(tried: Document) -> bool:
    ends = {round(_distances(tried, 100, seed)[0], 4) for seed in range(5)}
    return len(ends) > 1 and (mask_of(tried, GMM) != mask_of(tried, GMM, seed=1)).any()


COLOUR_HELPS = TryIt(
    "The disc that grey could not find",
    "These two colours have the same intensity, so the histograms failed. In the RGB cube they "
    "are two separate clouds, and the mask is right. Drag the view to turn it.",
    lambda tried: score(tried, GMM) > 0.99 and score(tried, Histogram) < 0.3,
    {"k": 1},
    sample="equal-grey",
)
ONE_IS_TOO_FEW = TryIt(
    "One Gaussian for two colours",
    "Each class has two colours, and its one ellipsoid stretches over both. It also covers a "
    "colour of the other class, so whole stripes are wrong. Drag K to 2, and the mask is right.",
    lambda tried: score(tried, GMM) < 0.5 and score(tried, GMM, k=2) > 0.99,
    {"k": 1},
    sample="k-too-small",
)
SETTLING = TryIt(
    "Watch k-means settle",
    "This is the result of one iteration. Drag *k-means iterations* up, or press its Play button. "
    "The centres move, and the mean squared distance falls until they stop.",
    _settles,
    {"kmeans_iter": 1},
    sample="raccoon",
    figure="kmeans",
)
ANOTHER_SEED = TryIt(
    "Another random start",
    "Drag *Seed* through its values. Different starts end in different clusters, with different "
    "mean squared distances. So k-means does not always find the best clusters.",
    _depends_on_the_seed,
    sample="rocket",
    figure="kmeans",
)
TWINS = TryIt(
    "Two discs of one colour",
    "Only the left disc is wanted, and the right one has a blue stroke. Most of the right disc is "
    "foreground all the same, because it has the same colour.",
    lambda tried: mask_of(tried, GMM)[60:100, 150:195].mean() > 0.6,
    sample="same-colour",
)
