"""The mask of least energy. The graphs are so small that every mask can be tried."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from segmentation.arrays import Floats, Integers, Mask
from segmentation.homework.exercise import (
    Case,
    Exercise,
    Outputs,
    Slip,
    WrongShape,
    fixed_numbers,
    unchanged,
)
from segmentation.homework.exercises import neighbour_pairs

MASK = "Your mask must hold only true (foreground) and false (background)."


def energy(
    masks: Mask, q1: Floats, q2: Floats, pairs: Integers, r: Floats, is_cut: Callable = np.not_equal
) -> Floats:
    """Of one mask, or of each row of masks."""
    boundary = is_cut(masks[..., pairs[:, 0]], masks[..., pairs[:, 1]])
    return np.where(masks, q1, q2).sum(axis=-1) + boundary @ r


@cache
def _all_masks(pixels: int) -> Mask:
    return (np.arange(2**pixels)[:, None] >> np.arange(pixels)) % 2 == 1


def imitate(
    q1: Floats,
    q2: Floats,
    pairs: Integers,
    r: Floats,
    costs: Callable = unchanged,
    weights: Callable = unchanged,
    is_cut: Callable = np.not_equal,
    finish: Callable = unchanged,
) -> Mask:
    masks = _all_masks(len(q1))
    q1, q2 = costs(np.array([q1, q2]))
    return finish(masks[energy(masks, q1, q2, pairs, weights(r), is_cut).argmin()])


def standardise(outputs: Outputs, q1: Floats, q2: Floats, pairs: Integers, r: Floats) -> Floats:
    """1 for foreground. Every mask of least energy becomes the first of them."""
    labels = outputs[0].ravel()
    if len(labels) != len(q1):
        raise WrongShape(f"Your mask has the shape {outputs[0].shape}. It must be {q1.shape}.")
    if set(labels) == {1, 2}:
        raise WrongShape(f"You return the labels 1 and 2, which are both true. {MASK}", "labels")
    if not set(labels) <= {0, 1}:
        raise WrongShape(MASK)
    mask, best = labels == 1, imitate(q1, q2, pairs, r)
    mine, least = energy(np.array([mask, best]), q1, q2, pairs, r)
    return (best if mine < least + 1e-6 else mask).astype(float)


LOCAL_MINIMUM = Slip(
    "local-minimum",
    "No single pixel can improve your mask, but a group of pixels can. Changing one pixel at a "
    "time gets stuck. A maximum flow finds the least energy.",
)


def classify(got: Floats, _: Floats, *graph: Any) -> Slip | None:
    mask = got == 1
    one_flipped = mask ^ np.eye(len(mask), dtype=bool)
    is_stuck = energy(one_flipped, *graph).min() > energy(mask, *graph) - 1e-6
    return LOCAL_MINIMUM if is_stuck else None


def contrast(got: Floats, right: Floats, *graph: Any) -> str:
    yours, least = energy(np.array([got, right]) == 1, *graph)
    return f"Your mask's energy is {yours:g}, and the least is {least:g}."


PAYS = "A pair with different labels pays its r exactly once."
SLIPS = (
    Slip(
        "inverted-mask",
        "Your foreground and background are swapped. A foreground pixel pays q₁, so it is the "
        "cut edge that gives the label.",
        finish=np.logical_not,
    ),
    Slip(
        "one-label",
        "All your pixels have one label. Run the maximum flow before you read the labels.",
        finish=[np.ones_like, np.zeros_like],
    ),
    Slip(
        "pairs-ignored",
        f"You give each pixel its cheaper label, and ignore r. {PAYS}",
        weights=np.zeros_like,
    ),
    Slip("pairs-counted-twice", f"Your masks are the best for 2r. {PAYS}", weights=lambda r: 2 * r),
    Slip("pairs-halved", f"Your masks are the best for r / 2. {PAYS}", weights=lambda r: r / 2),
    Slip(
        "equal-weights",
        f"All your pairs pay the same. {PAYS}",
        weights=[np.ones_like, lambda r: np.full_like(r, r.mean())],
    ),
    Slip(
        "one-way-edges",
        "Your edges between neighbours carry flow one way only. Give both directions the weight r.",
        is_cut=[np.greater, np.less],
    ),
    Slip(
        "equal-labels-pay", f"Your pairs pay when their labels are equal. {PAYS}", is_cut=np.equal
    ),
    Slip(
        "negative-costs-removed",
        "You clip negative costs or drop their sign. To make them capacities, subtract "
        "min(q₁, q₂) from both of a pixel's costs.",
        costs=[lambda q: q.clip(0), abs],
    ),
    Slip(
        "costs-shifted-apart",
        "You shift q₁ and q₂ by different amounts. Subtract the same number from both.",
        costs=lambda q: q - q.min(axis=1, keepdims=True),
    ),
    Slip(
        "one-cost",
        "You use only one of q₁ and q₂. Each pixel needs an edge to both terminals.",
        costs=[lambda q: q * [[1], [0]], lambda q: q * [[0], [1]]],
    ),
    Slip(
        "greatest-energy",
        "Your masks have the greatest energy, not the least.",
        costs=np.negative,
        weights=np.negative,
    ),
)
WHOLE_NUMBERS = Slip(
    "whole-capacities",
    "Your function fails when the costs are small fractions. If your solver needs whole numbers, "
    "multiply by 1000 before you round.",
)
INFINITY = Slip(
    "infinite-costs",
    "Your function fails when a cost is ∞. Replace ∞ by a number above the sum of all the others.",
)


def _graph(seed: int, height: int, width: int, neighbourhood: int) -> tuple[np.ndarray, ...]:
    pairs = np.unique(neighbour_pairs.solve(height, width, neighbourhood), axis=0)
    q1, q2 = (100 * fixed_numbers(seed, 2, height * width)).round() - 40
    r = np.ceil(120 / neighbourhood * fixed_numbers(seed + 1000, len(pairs)))
    return q1, q2, pairs, r


_ROW = np.array([[0, 1], [1, 2], [2, 3]])
CUT = Exercise(
    "cut",
    ("q1", "q2", "pairs", "r"),
    ("mask",),
    cases=(
        Case((np.array([1.0, 6, 2, 9]), np.array([8.0, 4, 7, 1]), _ROW, np.array([3.0, 2, 1]))),
        Case(
            (
                np.array([0.1, 0.45, 0.2, 0.4]),
                np.array([0.4, 0.35, 0.45, 0.1]),
                _ROW,
                np.array([0.15, 0.1, 0.05]),
            ),
            WHOLE_NUMBERS,
        ),
        Case(
            (np.array([9, 3, 1, np.inf]), np.array([np.inf, 1, 2, 8]), _ROW, np.array([3.0, 4, 1])),
            INFINITY,
        ),
        # In these graphs nearly every slip changes the mask, and none leaves a tie.
        *(Case(_graph(seed, 2, 4, 4)) for seed in (1, 69, 497)),
        *(Case(_graph(seed, 2, 5, 8)) for seed in (481, 520, 579)),
    ),
    solve=imitate,  # Trying every mask is the definition.
    imitate=imitate,
    slips=SLIPS,
    standardise=standardise,
    classify=classify,
    contrast=contrast,
    per_pixel_arguments=2,
)
