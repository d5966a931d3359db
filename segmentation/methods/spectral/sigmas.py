"""How wide the two Gaussians are when the settings do not say."""

import numpy as np

from segmentation.arrays import Floats
from segmentation.imaging.resizing import Shape
from segmentation.methods.spectral.settings import SpectralCut
from segmentation.spectral.affinities import Affinity
from segmentation.spectral.superpixels import superpixel_spacing

FLOOR = 7e-4
LEAST_SIGMA = 1e-4  # For a picture of one colour.


def neighbour_difference(features: Floats) -> float:
    """The RMS difference between neighbours in (H, W, F) features, which is mostly noise."""
    steps = np.concatenate([(np.diff(features, axis=axis) ** 2).sum(2).ravel() for axis in (0, 1)])
    return float(np.sqrt(steps.sum() / max(len(steps), 1)))


def extent(features: Floats) -> float:
    """The diagonal of the box that holds all the features: 1 for black and white."""
    return float(np.linalg.norm([np.ptp(plane) for plane in np.moveaxis(features, -1, 0)]))


def automatic_sigmas(
    settings: SpectralCut, shape: Shape, working_shape: Shape, features: Floats
) -> tuple[float, float]:
    """σ for distance, in pixels of the picture of `shape`, and σ for the nodes' features."""
    if not settings.is_normalized:  # With narrow Gaussians it only finds small blobs.
        return float(max(shape[:2])), extent(features) / 5
    if settings.graph == "superpixels":  # Their means have little noise to adapt to.
        return 1.08 * superpixel_spacing(shape), min(0.042, extent(features) / 25)
    # Narrow enough to part shapes two pixels apart; a photograph's pixel graph needs more reach.
    reach = 1.2 if settings.graph == "all-pairs" else 3.0
    # In a tiny picture, edges inflate the neighbours' difference.
    sigma_intensity = min(1.15 * neighbour_difference(features), extent(features) / 5)
    return reach * max(shape[:2]) / max(working_shape[:2]), sigma_intensity


def choose_affinity(
    settings: SpectralCut, shape: Shape, working_shape: Shape, features: Floats
) -> Affinity:
    distance, intensity = automatic_sigmas(settings, shape, working_shape, features)
    return Affinity(
        settings.sigma_distance or distance,
        settings.sigma_intensity or max(intensity, LEAST_SIGMA),
        settings.combine,
        floor=0 if settings.graph == "all-pairs" else FLOOR,
    )
