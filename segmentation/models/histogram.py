"""The density of a class's intensities, as a smoothed and normalised histogram.

    p = (counts ∗ G_σ) / Σ (counts ∗ G_σ)

A stroke covers few pixels, so many bins are empty by chance. Convolving (∗) with the Gaussian G_σ
lets each sample also speak for the bins near its own.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d

from segmentation.arrays import Floats, Integers
from segmentation.imaging.images import to_grey

# An empty bin would cost −log 0 = ∞, which only a scribble may.
LEAST_PROBABILITY = 1e-12


@dataclass(frozen=True, eq=False)
class IntensityDensity:
    counts: Integers  # (bins,) samples in each bin
    pdf: Floats  # (bins,) the counts smoothed, summing to 1
    is_grey = True  # It sees a colour's intensity alone.

    @property
    def centres(self) -> Floats:
        return np.linspace(0, 1, len(self.pdf))

    @property
    def bin_costs(self) -> Floats:
        return -np.log(np.maximum(self.pdf, LEAST_PROBABILITY))

    def arrays(self) -> dict[str, np.ndarray]:
        return {"counts": self.counts, "pdf": self.pdf}


def fit_histogram(samples: Floats, bins: int, sigma: float) -> IntensityDensity:
    """Count the samples (N intensities, or (N, 3) colours), smooth the counts and normalise."""
    intensities = to_grey(samples[np.newaxis])[0] if samples.shape[1:] == (3,) else samples.ravel()
    counts = np.bincount(nearest_bin(intensities, bins), minlength=bins)
    # This first division cancels in the second. It only makes equal proportions tie exactly.
    smoothed = smooth(counts / counts.sum(), sigma)
    return IntensityDensity(counts, pdf=smoothed / smoothed.sum())


def nearest_bin(intensities: Floats, bins: int) -> Integers:
    """The bin of each intensity x. Halfway between two centres, the lower one wins.

    Bin b has its centre at b / (bins − 1), so the nearest is x (bins − 1), rounded.
    """
    return np.ceil(intensities * (bins - 1) - 0.5).astype(np.intp).clip(0, bins - 1)


def smooth(counts: Floats, sigma: float) -> Floats:
    """Convolve with G_σ(i) = exp(−i² / 2σ²), scaled to sum to 1, padding with zeros.

    The filter's size is the smallest odd number ≥ 5σ.
    """
    # Rounding keeps σ = 1.4000000000000001 at size 7.
    radius = math.ceil(round(5 * sigma, 9)) // 2
    if radius == 0:
        return counts
    return gaussian_filter1d(counts, sigma, mode="constant", radius=radius)


def histogram_costs(image: Floats, *densities: IntensityDensity) -> Floats:
    """q_y(t) = −log p_y(x_t) for each pixel t and each class's density: (H, W, classes)."""
    table = np.column_stack([density.bin_costs for density in densities])
    return table.take(nearest_bin(to_grey(image), len(table)), axis=0)
