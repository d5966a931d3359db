"""The density of a class's intensities, as a smoothed and normalised histogram."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d

from segmentation.arrays import Floats, Integers
from segmentation.fast.compiling import formula, kernel
from segmentation.imaging.images import GREY_WEIGHTS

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

    def arrays(self) -> dict[str, np.ndarray]:
        return {"counts": self.counts, "pdf": self.pdf}


def fit_histogram(samples: Floats, bins: int, sigma: float) -> IntensityDensity:
    """Count the samples (intensities or colours), smooth the counts, and normalise them."""
    counts = np.bincount(bin_indices(samples, bins), minlength=bins)
    # Smoothing shares, not counts, makes equal proportions tie exactly.
    smoothed = smooth(counts / counts.sum(), sigma)
    return IntensityDensity(counts, pdf=smoothed / smoothed.sum())


def smooth(counts: Floats, sigma: float) -> Floats:
    """Convolve with a Gaussian whose size is the smallest odd number ≥ 5σ, padding with zeros."""
    # Rounding keeps σ = 1.4000000000000001 at size 7.
    radius = math.ceil(round(5 * sigma, 9)) // 2
    if radius == 0:
        return counts
    return gaussian_filter1d(counts, sigma, mode="constant", radius=radius)


@formula
def nearest_bin(intensity: float, bins: int) -> int:
    """The centres are linspace(0, 1, bins). Halfway between two, the lower one wins."""
    return min(max(math.ceil(intensity * (bins - 1) - 0.5), 0), bins - 1)


def bin_indices(colours: Floats, bins: int) -> Integers:
    """The bin of each of N intensities, or of the grey value of each of (N, 3) colours."""
    indices = np.empty(len(colours), np.uint16)
    _fill_indices(np.ascontiguousarray(colours, np.float64).ravel(), bins, indices)
    return indices


def histogram_costs(
    image: Floats, foreground: IntensityDensity, background: IntensityDensity
) -> Floats:
    """−log p₁ and −log p₂ of each pixel: (H, W, 2)."""
    table = np.column_stack([foreground.bin_costs, background.bin_costs])
    height, width = image.shape[:2]
    indices = bin_indices(image.reshape(height * width, -1), len(table))
    return _look_up(table, indices).reshape(height, width, -1)


@kernel
def _fill_indices(values: Floats, bins: int, indices: Integers) -> None:
    if len(values) == len(indices):
        for t in range(len(indices)):
            indices[t] = nearest_bin(values[t], bins)
    else:
        red, green, blue = GREY_WEIGHTS
        for t in range(len(indices)):
            grey = red * values[3 * t] + green * values[3 * t + 1] + blue * values[3 * t + 2]
            indices[t] = nearest_bin(grey, bins)


@kernel
def _look_up(table: Floats, indices: Integers) -> Floats:
    costs = np.empty((len(indices), 2))
    for t in range(len(indices)):
        costs[t, 0], costs[t, 1] = table[indices[t], 0], table[indices[t], 1]
    return costs
