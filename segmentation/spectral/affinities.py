"""How strongly two pixels attract each other, and how wide the Gaussians should be."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

from segmentation.arrays import Floats

# e⁻³⁰⁰ is as good as zero, and a product of two still avoids slow subnormal numbers.
LARGEST_EXPONENT = 300.0
LEAST_AUTOMATIC_SIGMA = 1e-3  # For a picture of one colour.


def gaussian(squared_difference: Floats, sigma: float) -> Floats:
    """exp(−Δ² / 2σ²)"""
    return np.exp(-np.minimum(squared_difference / (2 * sigma**2), LARGEST_EXPONENT))


@dataclass(frozen=True)
class Affinity:
    sigma_distance: float
    sigma_intensity: float
    combine: str = "product"
    # Every pair is a little alike. Without this, a photograph's odd specks are cut off first.
    floor: float = 0.0

    def __call__(self, squared_distance: Floats, squared_difference: Floats) -> Floats:
        near = gaussian(squared_distance, self.sigma_distance)
        alike = gaussian(squared_difference, self.sigma_intensity) + self.floor
        return near * alike if self.combine == "product" else (near + alike) / 2

    def of_all_pairs(self, positions: Floats, features: Floats) -> Floats:
        """The matrix of affinities between the rows of (N, 2) positions and (N, F) features."""
        return self(*(cdist(rows, rows, "sqeuclidean") for rows in (positions, features)))


def neighbour_sigma(features: Floats) -> float:
    """An automatic σ for (H, W, F) features: the RMS difference of neighbours, mostly noise.

    In a tiny picture edges inflate that difference, so a fifth of the features' range caps it.
    """
    steps = np.concatenate([(np.diff(features, axis=axis) ** 2).sum(2).ravel() for axis in (0, 1)])
    noise = np.sqrt(steps.sum() / max(len(steps), 1))
    extent = np.linalg.norm(np.ptp(features, axis=(0, 1)))
    return float(max(min(noise, extent / 5), LEAST_AUTOMATIC_SIGMA))


def superpixel_sigma(features: Floats) -> float:
    """An automatic σ for (N, F) means, which have little noise: fixed, or less in a dull picture."""
    extent = np.linalg.norm(np.ptp(features, axis=0))
    return float(max(min(0.042, extent / 25), LEAST_AUTOMATIC_SIGMA))
