"""Each pixel's costs for the two labels."""

from collections.abc import Callable

import numpy as np

from segmentation.arrays import Bytes, Floats
from segmentation.graph.energy import unary_costs
from segmentation.homework.exercise import Case, Exercise, Outputs, Slip, WrongShape, unchanged

# A float's −log p is at most 745, and eight neighbours can add 347 at the recommended λ's.
HUGE = 1100
# No two finite costs in the cases differ by this much.
NOTICEABLE = 12


def solve(p1: Floats, p2: Floats, scribbles: Bytes) -> Outputs:
    return tuple(unary_costs(-np.log(np.column_stack([p1, p2])), scribbles).T)


def imitate(
    p1: Floats,
    p2: Floats,
    scribbles: Bytes,
    densities: Callable = unchanged,
    logarithm: Callable = np.log,
    sign: int = -1,
    finish: Callable = unchanged,
    forbidden_at: tuple = (2, 1),
    penalty: float = np.inf,
) -> Outputs:
    costs = finish(sign * logarithm(densities(np.array([p1, p2]))))
    return tuple(np.where([np.isin(scribbles, codes) for codes in forbidden_at], penalty, costs))


def standardise(outputs: Outputs, p1: Floats, p2: Floats, scribbles: Bytes) -> Floats:
    """The costs of unmarked pixels. For scribbled ones, only how firmly a label is forced."""
    if any(each.size != len(p1) for each in outputs):
        shapes = " and ".join(str(each.shape) for each in outputs)
        raise WrongShape(f"Your q1 and q2 have the shapes {shapes}. Each must be {p1.shape}.")
    costs = np.array([each.ravel() for each in outputs])
    free, marked = costs[:, scribbles == 0], costs[:, scribbles != 0]

    # Costs are often shifted so that none is negative, which changes no cut.
    right = np.array(solve(p1, p2, scribbles))[:, scribbles == 0]
    if any(np.allclose(free, right - shift, atol=1e-4) for shift in (right.min(0), right.min())):
        free = right

    lead = marked[1] - marked[0]
    firmness = np.sign(lead) * np.digitize(abs(lead), [NOTICEABLE, HUGE])
    firmness[np.isneginf(marked).any(axis=0)] *= 10
    return np.append(free, firmness)


COST = "The cost is q = −ln p."
FORBIDDEN = "On a foreground scribble (1), q₂ is ∞. On a background scribble (2), q₁ is ∞."
WRONG_SCRIBBLES = Slip("scribble-costs", f"Only your scribbled pixels are wrong. {FORBIDDEN}")
ZERO_TIMES_INFINITY = Slip(
    "zero-times-infinity",
    "Your costs hold NaN, which 0 · ∞ and ∞ − ∞ give. Assign ∞ to the scribbled pixels instead.",
)
WRONG_COLOURS = Slip("colour-costs", f"Only your unmarked pixels are wrong. {COST}")


def classify(got: Floats, right: Floats, p1: Floats, p2: Floats, scribbles: Bytes) -> Slip | None:
    if np.isnan(got).any():
        return ZERO_TIMES_INFINITY
    agree, marked = np.isclose(got, right, atol=2e-4), np.count_nonzero(scribbles)
    if agree[:-marked].all():
        return WRONG_SCRIBBLES
    return WRONG_COLOURS if agree[-marked:].all() else None


SLIPS = (
    Slip("log-base-10", f"You take the logarithm to base 10. {COST}", logarithm=np.log10),
    Slip("log-base-2", f"You take the logarithm to base 2. {COST}", logarithm=np.log2),
    Slip("missing-minus", f"Your costs lack the minus, so a likely colour is dear. {COST}", sign=1),
    Slip(
        "missing-logarithm",
        f"You do not take the logarithm. {COST}",
        logarithm=[unchanged, np.negative, lambda p: p - 1, lambda p: -1 / p],
    ),
    Slip(
        "large-epsilon",
        f"You add so much to p that the costs change. {COST}",
        logarithm=[lambda p, size=size: np.log(p + size) for size in (1e-4, 1e-3, 1e-2, 0.1, 1)],
    ),
    Slip("swapped-densities", "Your q₁ comes from p₂, and your q₂ from p₁.", densities=np.flipud),
    Slip(
        "one-density",
        "Both your costs come from one density. q₁ comes from p₁, and q₂ from p₂.",
        densities=[lambda p: p[[0, 0]], lambda p: p[[1, 1]], lambda p: np.array([p[0], 1 - p[0]])],
    ),
    Slip(
        "normalised-densities",
        f"You divide the densities by a sum. Use them as they are. {COST}",
        densities=[lambda p: p / p.sum(axis=0), lambda p: p / p.sum(axis=1, keepdims=True)],
    ),
    Slip(
        "negative-costs-removed",
        "You clip negative costs or drop their sign. A density above 1 rightly costs less than 0.",
        finish=[lambda q: q.clip(0), abs],
    ),
    Slip(
        "whole-costs",
        "Your costs are whole numbers. Keep them in an array of floats.",
        finish=[np.trunc, np.round],
    ),
    Slip(
        "swapped-constraints",
        f"You forbid the scribble's own label. {FORBIDDEN}",
        forbidden_at=(1, 2),
    ),
    Slip("missing-constraints", f"The scribbles force nothing. {FORBIDDEN}", forbidden_at=(-1, -1)),
    Slip(
        "one-constraint",
        f"Only one kind of scribble forces its label. {FORBIDDEN}",
        forbidden_at=[(2, -1), (-1, 1)],
    ),
    Slip(
        "scribble-codes",
        f"You forbid labels at unmarked pixels, which have the code 0. {FORBIDDEN}",
        forbidden_at=[(0, 1), (1, 0), (2, 0), (0, 2), ((0, 2), 1), (2, (0, 1)), ((0, 2), (0, 1))],
    ),
    Slip(
        "swapped-outputs",
        "You return q₂ first. Return q₁, the cost of being foreground, and then q₂.",
        densities=np.flipud,
        forbidden_at=(1, 2),
    ),
    Slip(
        "weak-constraints",
        "A forbidden label costs too little, so colours and neighbours can overrule a scribble. "
        "Use ∞, or a huge number such as 10⁹.",
        penalty=100,
    ),
    Slip(
        "minus-infinity", f"You use −∞, which leaves no least energy. {FORBIDDEN}", penalty=-np.inf
    ),
)

UNARY_COSTS = Exercise(
    "unary_costs",
    ("p1", "p2", "scribbles"),
    ("q1", "q2"),
    cases=(
        Case(
            (np.array([0.5, 4.0, 0.2, 0.8]), np.array([0.1, 0.3, 0.6, 0.4]), np.array([0, 0, 1, 2]))
        ),
        Case(
            (
                np.array([0.3, 0.05, 12.0, 2.5, 0.7, 0.9, 0.02, 1.5]),
                np.array([1.8, 0.6, 0.04, 0.2, 3.0, 0.15, 0.4, 6.0]),
                np.array([0, 1, 0, 2, 2, 1, 0, 0]),
            )
        ),
    ),
    solve=solve,
    imitate=imitate,
    slips=SLIPS,
    standardise=standardise,
    classify=classify,
    absolute_tolerance=1e-4,  # Leaves room for a small number added to p.
    per_pixel_arguments=3,
)
