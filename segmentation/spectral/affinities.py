"""How strongly two pixels attract each other."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

from segmentation.arrays import Floats

# e⁻¹⁵⁰ is as good as zero, and products of a few still avoid slow subnormal numbers.
LARGEST_EXPONENT = 150.0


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
