"""Cues from a network's features: one vector for each patch of the picture."""

import numpy as np

from segmentation.arrays import Floats
from segmentation.methods.guided_cut.cues.seeds import Seeds
from segmentation.methods.guided_cut.cues.walker import Links, compare_pairs

REACH = 4  # In patches. Long links let a walk step over a fence or a strap.
TEMPERATURE = 0.035  # A link weakens by a factor of e each time that the cosine falls this much.


def centre_features(features: Floats) -> Floats:
    """Unit vectors without the part that all patches share, which tells none of them apart."""
    centred = features - features.mean(axis=(0, 1))
    return centred / (np.linalg.norm(centred, axis=2, keepdims=True) + 1e-9)


def patch_match(features: Floats, seeds: Seeds) -> Floats:
    """The best cosine with a foreground patch, less the best with a background patch."""
    flat = features.reshape(seeds.distance.size, -1)
    to_foreground, to_background = (
        (flat @ features[side].T).max(axis=1) for side in (seeds.foreground, seeds.background)
    )
    return 5 * (to_foreground - to_background).reshape(features.shape[:2])


def patch_links(features: Floats) -> Links:
    steps = [
        (dy, dx)
        for dy in range(REACH + 1)
        for dx in range(-REACH, REACH + 1)
        if (dy, dx) > (0, 0) and dy**2 + dx**2 <= REACH**2 + 1
    ]
    cosines = compare_pairs(features, steps, np.vecdot)
    # The floor keeps every patch connected, and so the walker's equations solvable.
    return {
        step: np.exp(np.maximum((cosine.astype(float) - 1) / TEMPERATURE, -14))
        for step, cosine in cosines.items()
    }
