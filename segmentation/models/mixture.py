"""The density of a class's colours, as a mixture of K Gaussians.

    p(x) = Σₖ φₖ N(x; μₖ, Σₖ)

Suppose that we knew which Gaussian had produced each scribbled colour. The likelihood would then
split into one factor for each Gaussian, and be largest at that Gaussian's share φₖ of the colours,
their mean μₖ and their covariance Σₖ. We do not know it, so k-means supplies a guess.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import logsumexp

from segmentation.arrays import Floats, Integers
from segmentation.fast.mixtures import negative_log_densities
from segmentation.imaging.images import with_channels
from segmentation.models.clustering import cluster_colours

# Added to each Σ's diagonal: a flat or grey scribble would otherwise make it singular.
REGULARISATION = 1e-6


def log_gaussian(colours: Floats, mean: Floats, covariance: Floats) -> Floats:
    """log N(x; μ, Σ) for (N, D) colours x.

    N(x; μ, Σ) = (2π)^(−D/2) |Σ|^(−1/2) exp(−½ (x − μ)ᵀ Σ⁻¹ (x − μ))
    """
    offsets = colours - mean
    squared_distances = np.einsum("nd,nd->n", offsets @ np.linalg.inv(covariance), offsets)
    log_determinant = np.linalg.slogdet(covariance)[1]
    return -(len(mean) * np.log(2 * np.pi) + log_determinant + squared_distances) / 2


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
        """log p(x) = log Σₖ φₖ N(x; μₖ, Σₖ) for (N, channels) colours x.

        Far from every mean, each term would underflow to 0. So we keep to logarithms, and
        `logsumexp` takes the largest term out before it adds them.
        """
        terms = [
            np.log(phi) + log_gaussian(colours, mu, sigma)
            for phi, mu, sigma in zip(self.weights, self.means, self.covariances, strict=True)
        ]
        return logsumexp(terms, axis=0)


def fit_mixture(colours: Floats, k: int, kmeans_iter: int, seed: int) -> Mixture:
    """Cluster the (N, channels) colours, then describe each cluster by one Gaussian."""
    return estimate_mixture(colours, cluster_colours(colours, k, kmeans_iter, seed))


def estimate_mixture(
    colours: Floats, clusters: Integers, regularisation: float = REGULARISATION
) -> Mixture:
    """The maximum-likelihood φ, μ and Σ of each cluster Cₖ that has any colours.

    φₖ = the share of the colours that are in Cₖ
    μₖ = the mean of x over Cₖ
    Σₖ = the mean of (x − μₖ)(x − μₖ)ᵀ over Cₖ
    """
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
    """q_y(t) = −log p_y(x_t) for each pixel t and each class's mixture: (H, W, classes).

    These are the values of `-mixture.log_density(colours)`, from a compiled loop.
    """
    colours = with_channels(image)
    parameters = [(each.weights, each.means, each.covariances) for each in mixtures]
    costs = negative_log_densities(colours.reshape(-1, colours.shape[2]), parameters)
    return costs.reshape(*colours.shape[:2], -1)
