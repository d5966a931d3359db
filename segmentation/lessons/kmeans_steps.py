"""k-means stopped after each of its iterations, to watch the clusters form."""

from typing import NamedTuple

from segmentation.arrays import Floats, Integers
from segmentation.models.clustering import run_kmeans
from segmentation.models.mixture import Mixture, estimate_mixture
from segmentation.scribbles import scribbled_colours
from segmentation.stages import Scene, stage


class Clustering(NamedTuple):
    colours: Floats  # (N, channels): one class's scribbled colours.
    clusters: Integers
    mixture: Mixture
    iterations: int  # How many were run: fewer than allowed, once the centres barely move.

    @property
    def squared_error(self) -> float:
        """What k-means lowers: the mean squared distance from a colour to its cluster's mean."""
        spreads = self.colours.var(axis=0).sum()
        centre = self.mixture.weights @ self.mixture.means
        return float(spreads - self.mixture.weights @ ((self.mixture.means - centre) ** 2).sum(1))


@stage
def cluster_scribbles(scene: Scene, k: int, iterations: int, seed: int) -> list[Clustering]:
    """Each scribbled class, exactly as `GMM(k, iterations, seed)` clusters them."""
    found = []
    for colours in scribbled_colours(scene.image, scene.scribbles):
        clusters, taken = run_kmeans(colours, k, iterations, seed)
        found.append(Clustering(colours, clusters, estimate_mixture(colours, clusters), taken))
    return found


@stage
def iterations_taken(scene: Scene, k: int, iterations: int, seed: int) -> int:
    return max(each.iterations for each in cluster_scribbles(scene, k, iterations, seed))
