"""The density of a class's intensities, as a smoothed and normalised histogram."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d

from segmentation.arrays import Floats, Integers
from segmentation.compiling import formula, kernel

# An empty bin would cost −log 0 = ∞, which only a scribble may.
LEAST_PROBABILITY = 1e-12


@dataclass(frozen=True, eq=False)
class IntensityDensity:
    counts: Integers  # (bins,) samples in each bin
    pdf: Floats  # (bins,) the counts smoothed, summing to 1

    @property
    def centres(self) -> Floats:
        return np.linspace(0, 1, len(self.pdf))

    @property
    def bin_costs(self) -> Floats:
        return -np.log(np.maximum(self.pdf, LEAST_PROBABILITY))


def fit_histogram(intensities: Floats, bins: int, sigma: float) -> IntensityDensity:
    """Count, smooth, normalise."""
    counts = np.bincount(bin_indices(np.ravel(intensities), bins), minlength=bins)
    smoothed = smooth(counts, sigma)
    return IntensityDensity(counts, pdf=smoothed / smoothed.sum())


def smooth(counts: Integers, sigma: float) -> Floats:
    """Convolve with a Gaussian whose size is the smallest odd number ≥ 5σ, padding with zeros."""
    # Rounding keeps σ = 1.4000000000000001 at size 7.
    radius = math.ceil(round(5 * sigma, 9)) // 2
    if radius == 0:
        return counts.astype(float)
    return gaussian_filter1d(counts.astype(float), sigma, mode="constant", radius=radius)


@formula
def nearest_bin(intensity: float, bins: int) -> int:
    """The centres are linspace(0, 1, bins). Halfway between two, the lower one wins."""
    return min(max(math.ceil(intensity * (bins - 1) - 0.5), 0), bins - 1)


@kernel
def bin_indices(intensities: Floats, bins: int) -> Integers:
    indices = np.empty(len(intensities), np.int32)
    for pixel in range(len(intensities)):
        indices[pixel] = nearest_bin(intensities[pixel], bins)
    return indices


def histogram_costs(grey: Floats, densities: tuple[IntensityDensity, ...]) -> Floats:
    """−log p of each pixel under each density: (H, W, classes)."""
    table = np.column_stack([density.bin_costs for density in densities])
    return table.take(bin_indices(grey.ravel(), len(table)), axis=0).reshape(*grey.shape, -1)
