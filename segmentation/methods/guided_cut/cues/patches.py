"""Cues from DINOv2's features: one vector for each patch of the picture."""

import numpy as np

from segmentation.arrays import Floats
from segmentation.methods.guided_cut import constants
from segmentation.methods.guided_cut.cues.seeds import Seeds
from segmentation.methods.guided_cut.cues.walk_equations import Links
from segmentation.methods.guided_cut.cues.walker import compare_pairs


def centre_features(features: Floats) -> Floats:
    """Unit vectors without the part that all patches share, which tells none of them apart."""
    centred = features - features.mean(axis=(0, 1))
    return centred / (np.linalg.norm(centred, axis=2, keepdims=True) + 1e-9)


def linear_probe(features: Floats, seeds: Seeds) -> Floats:
    """Ridge regression from the scribbled patches' features to log-odds, applied to all patches."""
    marked = seeds.foreground ^ seeds.background
    samples, signs = features[marked], np.where(seeds.foreground[marked], 1, -1)
    penalty = constants.RIDGE * np.eye(features.shape[2])
    direction = np.linalg.solve(samples.T @ samples + penalty, samples.T @ signs)
    return constants.PROBE_ODDS * (features @ direction.astype(features.dtype))


def patch_links(features: Floats) -> Links:
    reach = constants.PATCH_REACH
    steps = [
        (dy, dx)
        for dy in range(reach + 1)
        for dx in range(-reach, reach + 1)
        if (dy, dx) > (0, 0) and dy**2 + dx**2 <= reach**2 + 1
    ]
    # The floor keeps every patch connected, and so the walker's equations solvable.
    return {
        step: np.exp((cosine - 1.0) / constants.TEMPERATURE, dtype=float)
        + constants.WEAKEST_PATCH_LINK
        for step, cosine in compare_pairs(features, steps, np.vecdot).items()
    }
