"""The energy of a labelling: what each pixel pays for its label, plus the edges that are cut."""

import numpy as np

from segmentation.arrays import Bytes, Floats, Mask
from segmentation.graph.weights import STEPS
from segmentation.imaging.neighbours import pair_windows
from segmentation.scribbles import BACKGROUND, FOREGROUND


def data_energy(mask: Mask, costs: Floats) -> float:
    """Σ q_y(t): each pixel's cost for the label that it has."""
    return float(np.where(mask, costs[..., 0], costs[..., 1]).sum())


def smoothness_energy(mask: Mask, weights: Floats) -> float:
    """Σ r(t, s) over the neighbours whose labels differ."""
    total = 0.0
    for step, pair_weights in zip(STEPS, weights, strict=False):
        here, there = pair_windows(mask.shape, step)
        total += float(pair_weights[here][mask[here] != mask[there]].sum(dtype=np.float64))
    return total


def foreground_preference(costs: Floats, scribbles: Bytes) -> Floats:
    """q₂ − q₁: what a pixel saves by being foreground. A scribble makes it infinite.

    Adding one number to both of a pixel's costs changes every labelling's energy alike, so only
    this difference matters, and negative costs (densities above 1) do no harm.
    """
    preference = np.empty(scribbles.shape, np.float32)
    np.subtract(costs[..., 1], costs[..., 0], out=preference)
    preference[scribbles == FOREGROUND] = np.inf
    preference[scribbles == BACKGROUND] = -np.inf
    return preference
