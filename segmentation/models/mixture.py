"""The density of a class's colours, as a mixture of Gaussians."""

import math
from dataclasses import dataclass

import numpy as np

from segmentation.arrays import Floats, Integers
from segmentation.fast.compiling import exp_negative, formula, kernel, log_small
from segmentation.imaging.images import with_channels
from segmentation.models.clustering import cluster_colours

# Added to each Σ's diagonal: a flat or grey scribble would otherwise make it singular.
REGULARISATION = 1e-6
# Pixels are evaluated in batches that stay in the processor's fastest cache.
BATCH = 256


@dataclass(frozen=True, eq=False)
class Mixture:
    weights: Floats  # φ: (K,)
    means: Floats  # μ: (K, channels)
    covariances: Floats  # Σ: (K, channels, channels)

    @property
    def components(self) -> tuple["Mixture", ...]:
        """Each weighted Gaussian on its own."""
        return tuple(
            Mixture(self.weights[[k]], self.means[[k]], self.covariances[[k]])
            for k in range(len(self.weights))
        )

    def arrays(self) -> dict[str, np.ndarray]:
        return {"phi": self.weights, "mu": self.means, "Sigma": self.covariances}

    def log_density(self, colours: Floats) -> Floats:
        """log p(x) for (N, channels) colours."""
        return -mixture_costs(np.asarray(colours)[np.newaxis], (self,))[0, :, 0]


def fit_mixture(colours: Floats, k: int, kmeans_iter: int, seed: int) -> Mixture:
    """Cluster the (N, channels) colours, then describe each cluster by one Gaussian."""
    return estimate_mixture(colours, cluster_colours(colours, k, kmeans_iter, seed))


def estimate_mixture(
    colours: Floats, clusters: Integers, regularisation: float = REGULARISATION
) -> Mixture:
    """The maximum-likelihood φ, μ and Σ of each cluster that has any colours."""
    weights, means, covariances = [], [], []
    for cluster in np.flatnonzero(np.bincount(clusters)):
        members = colours.compress(clusters == cluster, axis=0)
        mean = members.mean(axis=0)
        offsets = members - mean
        weights.append(len(members) / len(colours))
        means.append(mean)
        covariances.append(offsets.T @ offsets / len(members))
    ridge = regularisation * np.eye(colours.shape[1])
    return Mixture(np.array(weights), np.array(means), np.array(covariances) + ridge)


def mixture_costs(image: Floats, mixtures: tuple[Mixture, ...]) -> Floats:
    """−log p of each pixel under each mixture: (H, W, classes)."""
    colours = np.ascontiguousarray(with_channels(image), np.float64)
    height, width, channels = colours.shape
    costs = np.empty((height * width, len(mixtures)))
    for column, mixture in enumerate(mixtures):
        # Grey is evaluated as a colour whose other two channels are always zero.
        means, precisions = np.zeros((len(mixture.means), 3)), np.zeros((len(mixture.means), 3, 3))
        means[:, :channels] = mixture.means
        precisions[:, :channels, :channels] = np.linalg.inv(mixture.covariances)
        log_peaks = (
            np.log(mixture.weights) - np.linalg.slogdet(math.tau * mixture.covariances)[1] / 2
        )
        _fill_costs(colours.reshape(-1, channels), log_peaks, means, precisions, costs, column)
    return costs.reshape(height, width, -1)


@formula
def log_gaussian(r: float, g: float, b: float, log_peak: float, precision: Floats) -> float:
    """log φN(x; μ, Σ), given x − μ = (r, g, b), its value at μ, and Σ⁻¹."""
    squares = precision[0, 0] * r * r + precision[1, 1] * g * g + precision[2, 2] * b * b
    products = precision[0, 1] * r * g + precision[0, 2] * r * b + precision[1, 2] * g * b
    return log_peak - squares / 2 - products


@kernel
def _fill_costs(
    colours: Floats,
    log_peaks: Floats,
    means: Floats,
    precisions: Floats,
    costs: Floats,
    column: int,
) -> None:
    """−log Σₖ exp(termₖ), with the largest term taken out so that the sum cannot underflow."""
    x, terms = np.zeros((3, BATCH)), np.empty((len(means), BATCH))
    largest, total = np.empty(BATCH), np.empty(BATCH)
    for start in range(0, len(colours), BATCH):
        batch, batch_costs = colours[start : start + BATCH], costs[start : start + BATCH]
        for channel in range(batch.shape[1]):
            for t in range(len(batch)):
                x[channel, t] = batch[t, channel]
        for t in range(BATCH):
            largest[t], total[t] = -np.inf, 0.0
        for k in range(len(means)):
            red, green, blue = means[k, 0], means[k, 1], means[k, 2]
            log_peak, precision = log_peaks[k], precisions[k]
            for t in range(BATCH):
                term = log_gaussian(
                    x[0, t] - red, x[1, t] - green, x[2, t] - blue, log_peak, precision
                )
                terms[k, t], largest[t] = term, max(largest[t], term)
        for k in range(len(means)):
            for t in range(BATCH):
                total[t] += exp_negative(terms[k, t] - largest[t])
        for t in range(BATCH):
            total[t] = -largest[t] - log_small(total[t])
        for t in range(len(batch)):
            batch_costs[t, column] = total[t]
