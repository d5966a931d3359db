"""The energy of a labelling y: what each pixel t pays for its label, plus the edges that are cut.

    E(y)   = Σₜ q_yₜ(t)  +  Σ r(t, s) over the neighbours with yₜ ≠ yₛ
    q_y(t) = −log p_y(x_t), or ∞ if t is scribbled as another class

The logarithm rises with p, so the likeliest class is the cheapest. It also turns the product of
the pixels' probabilities into a sum, which the edges of a cut can add up.

A labelling is an (H, W) array of the classes 1, 2, …, or a mask that is True for class 1.
"""

import numpy as np

from segmentation.arrays import STEPS, Bytes, Floats, Mask
from segmentation.imaging.neighbours import pair_windows
from segmentation.scribbles import BACKGROUND, FOREGROUND, UNMARKED


def unary_costs(costs: Floats, scribbles: Bytes) -> Floats:
    """q_y(t): the (…, classes) `costs` −log p_y, with ∞ for each label that a scribble forbids."""
    marks, classes = scribbles[..., np.newaxis], np.arange(1, costs.shape[-1] + 1)
    return np.where((marks == UNMARKED) | (marks == classes), costs, np.inf)


def likeliest_class(costs: Floats) -> Bytes:
    """yₜ = argmax p_y(x_t), which is the class of least cost. A tie goes to the later class."""
    # A loop over the classes is several times quicker than `argmin` along so short an axis.
    labels, least = np.ones(costs.shape[:-1], np.uint8), costs[..., 0]
    for y in range(2, costs.shape[-1] + 1):
        is_cheapest_so_far = costs[..., y - 1] <= least
        # y is larger than every label so far, so this sets it there, and is quicker than `where`.
        labels = np.maximum(labels, np.uint8(y) * is_cheapest_so_far)
        if y < costs.shape[-1]:
            least = np.minimum(least, costs[..., y - 1])
    return labels


def label_costs(labels: Bytes | Mask, costs: Floats) -> Floats:
    """q_yₜ(t): each pixel's cost for the label that it has."""
    if labels.dtype == bool:
        return np.where(labels, costs[..., 0], costs[..., 1])
    return np.take_along_axis(costs, labels[..., np.newaxis] - 1, axis=2)[..., 0]


def data_energy(labels: Bytes | Mask, costs: Floats) -> float:
    """Σₜ q_yₜ(t)"""
    return float(label_costs(labels, costs).sum())


def smoothness_energy(labels: Bytes | Mask, weights: Floats) -> float:
    """Σ r(t, s) over the neighbours whose labels differ."""
    total = 0.0
    for step, r in zip(STEPS, weights, strict=False):
        t, s = pair_windows(labels.shape, step)
        total += float(r[t][labels[t] != labels[s]].sum(dtype=np.float64))
    return total


def total_energy(labels: Bytes | Mask, costs: Floats, weights: Floats) -> float:
    """E(y)"""
    return data_energy(labels, costs) + smoothness_energy(labels, weights)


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
