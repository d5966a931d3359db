"""The price r(t, s) of giving two neighbours different labels."""

from collections.abc import Callable
from functools import partial

import numpy as np

from segmentation.arrays import Floats, Integers
from segmentation.graph.weights import pair_costs
from segmentation.homework.exercise import (
    Case,
    Exercise,
    Slip,
    as_vector,
    classify_numbers,
    fixed_numbers,
    unchanged,
)
from segmentation.homework.exercises import neighbour_pairs
from segmentation.homework.exercises.neighbour_pairs import DIAGONAL, STRAIGHT
from segmentation.imaging.images import GREY_WEIGHTS


def solve(image: Floats, pairs: Integers, lambda1: float, lambda2: float) -> Floats:
    return pair_costs(image, pairs, lambda1, lambda2)


def _squared(delta: Floats) -> Floats:
    return (delta**2).sum(axis=1)


def _length(delta: Floats) -> Floats:
    return np.sqrt(_squared(delta))


def imitate(
    image: Floats,
    pairs: Integers,
    lambda1: float,
    lambda2: float,
    order: Callable = unchanged,
    difference: Callable = _squared,
    difference_in_beta: Callable = _squared,
    average: Callable = lambda squares, *_: squares.mean(),
    ratio: Callable = lambda squares, beta: squares / (2 * beta),
    falloff: Callable = lambda ratio: np.exp(-ratio),
    place: Callable = lambda pairs, height, width: np.divmod(pairs, width),
    distance: Callable = np.hypot,
    lambdas: Callable = lambda first, second: (first, second),
    combine: Callable = lambda first, second, d, alike: first + second / d * alike,
) -> Floats:
    colours = order(image).reshape(-1, 3)
    delta = colours[pairs[:, 0]] - colours[pairs[:, 1]]
    dy, dx = (abs(each[:, 0] - each[:, 1]) for each in place(pairs, *image.shape[:2]))
    beta = average(difference_in_beta(delta), image, dy + dx == 1)
    alike = falloff(ratio(difference(delta), beta))
    return combine(*lambdas(lambda1, lambda2), distance(dy, dx), alike)


def _everywhere(name: str, finding: str, difference: Callable) -> Slip:
    return Slip(name, f"{finding} {SQUARED}", difference=difference, difference_in_beta=difference)


def _mean_over(steps: tuple, wraps: bool, _: Floats, image: Floats, *__: Floats) -> float:
    ground = image if wraps else np.pad(image, ((0, 1), (0, 1), (0, 0)), constant_values=np.nan)
    return float(np.nanmean([(ground - np.roll(ground, step, (0, 1))) ** 2 for step in steps])) * 3


def _by_column(pairs: Integers, height: int, _: int) -> tuple[Integers, Integers]:
    return np.divmod(pairs, height)


FORMULA = "The formula is λ₁ + (λ₂ / d) · exp(−‖Δx‖² / 2β)."
SQUARED = "‖Δx‖² is the sum of the three channels' squared differences."
BETA = "β is the mean of ‖Δx‖² over the given pairs."
DISTANCE = "d is 1 for straight neighbours, and √2 for diagonal ones."
ROWS = "Pixels are numbered row by row."
SLIPS = (
    Slip(
        "beta-without-2", "Your weights match exp(−‖Δx‖² / β). The formula has 2β.", ratio=np.divide
    ),
    Slip(
        "beta-multiplied",
        f"You multiply by β, or your β is a reciprocal. Put 2β in brackets. {FORMULA}",
        ratio=[lambda s, beta: s / 2 * beta, np.multiply, lambda s, beta: s * 2 * beta],
    ),
    Slip(
        "beta-squared",
        f"You square β, which is already a mean of squares. {FORMULA}",
        ratio=lambda s, b: s / (2 * b**2),
    ),
    Slip(
        "beta-doubled",
        f"Your weights match exp(−‖Δx‖² / 4β). {BETA}",
        ratio=lambda s, b: s / (4 * b),
    ),
    Slip("beta-as-sum", f"Your β is a sum. {BETA}", average=lambda squares, *_: squares.sum()),
    Slip(
        "beta-per-pixel",
        f"Your β divides by the number of pixels. {BETA}",
        average=lambda squares, image, _: squares.sum() / image[..., 0].size,
    ),
    Slip(
        "beta-without-diagonals",
        f"Your β leaves out the diagonal pairs. {BETA}",
        average=lambda squares, _, straight: squares[straight].mean(),
    ),
    Slip(
        "beta-for-each-pair",
        f"Your β varies from pair to pair. It is one number: {BETA}",
        average=[
            unchanged,
            lambda s, _, straight: np.where(straight, s[straight].mean(), s[~straight].mean()),
        ],
    ),
    Slip(
        "beta-from-the-picture",
        f"Your β comes from other pairs, such as the wrapping ones of np.roll. {BETA}",
        average=[
            partial(_mean_over, steps, wraps)
            for steps in (STRAIGHT[:1], STRAIGHT, STRAIGHT + DIAGONAL)
            for wraps in (True, False)
        ],
    ),
    Slip("beta-constant", f"Your β is a constant. {BETA}", average=[lambda *_: 1, lambda *_: 0.5]),
    Slip(
        "beta-statistic",
        f"Your β is another statistic, such as a median or a variance. {BETA}",
        average=[
            lambda squares, *_: np.median(squares),
            lambda squares, *_: squares.max(),
            lambda squares, *_: squares.var(),
            lambda squares, *_: squares.std(),
            lambda squares, *_: np.sqrt(squares).mean() ** 2,
            lambda squares, *_: np.sqrt(squares.mean()),
            lambda squares, *_: squares.sum() / (len(squares) - 1),
            lambda _, image, straight: image.var(),
        ],
    ),
    _everywhere("colour-not-squared", "You use the colours' distance without its square.", _length),
    Slip(
        "exponent-not-squared",
        f"Your exponent has ‖Δx‖ without its square. {FORMULA}",
        difference=_length,
    ),
    Slip(
        "beta-not-squared",
        f"Your β averages ‖Δx‖ without its square. {BETA}",
        difference_in_beta=_length,
    ),
    Slip(
        "beta-over-channels",
        f"Your β also averages over the channels. {BETA}",
        difference_in_beta=lambda d: _squared(d) / 3,
    ),
    Slip(
        "exponent-over-channels",
        f"Your exponent averages over the channels. {SQUARED}",
        difference=lambda d: _squared(d) / 3,
    ),
    _everywhere("squared-twice", "You square the squared distance.", lambda d: _squared(d) ** 2),
    _everywhere("absolute-differences", "You add absolute differences.", lambda d: abs(d).sum(1)),
    _everywhere("squared-absolute-sum", "You add, and then square.", lambda d: abs(d).sum(1) ** 2),
    _everywhere("square-of-sum", "You add or average the channels first.", lambda d: d.sum(1) ** 2),
    _everywhere("grey-difference", "You compare grey values.", lambda d: (d @ GREY_WEIGHTS) ** 2),
    _everywhere("one-channel", "You compare only the red channel.", lambda d: d[:, 0] ** 2),
    Slip("missing-minus", f"Your exponent lacks the minus. {FORMULA}", falloff=np.exp),
    Slip(
        "missing-exponential",
        f"Your weights lack the exponential, or rise with the difference. {FORMULA}",
        falloff=[np.ones_like, unchanged, np.negative, lambda ratio: 1 - np.exp(-ratio)],
    ),
    Slip("missing-distance", f"You do not divide by d. {DISTANCE}", distance=lambda *_: 1),
    Slip(
        "distance-squared",
        f"Your diagonal d is 2. {DISTANCE}",
        distance=[np.add, lambda y, x: y**2 + x**2],
    ),
    Slip(
        "distance-multiplied",
        f"You multiply by d. {FORMULA}",
        distance=lambda y, x: 1 / np.hypot(y, x),
    ),
    Slip(
        "distance-of-numbers",
        f"Your d is the difference of the pixels' numbers. {DISTANCE}",
        place=lambda pairs, *_: (pairs, 0 * pairs),
    ),
    Slip(
        "height-for-width",
        f"You find rows and columns from the height, not the width. {ROWS}",
        place=_by_column,
    ),
    Slip(
        "column-major",
        f"You read the picture column by column. {ROWS}",
        order=lambda image: image.swapaxes(0, 1),
        place=[_by_column, lambda pairs, _, width: np.divmod(pairs, width)],
    ),
    Slip("swapped-lambdas", f"You swap λ₁ and λ₂. {FORMULA}", lambdas=lambda a, b: (b, a)),
    Slip("missing-lambda1", f"You leave out λ₁. {FORMULA}", lambdas=lambda _, b: (0, b)),
    Slip(
        "missing-lambda2",
        f"You leave out λ₂. {FORMULA}",
        lambdas=[lambda a, _: (a, 1), lambda a, _: (a, a)],
    ),
    Slip(
        "fixed-lambdas",
        "You always use 5 and 45. Use the λ's that are given.",
        lambdas=lambda *_: (5, 45),
    ),
    Slip(
        "lambda1-over-distance",
        f"You divide λ₁ by d too. {FORMULA}",
        combine=lambda a, b, d, alike: (a + b * alike) / d,
    ),
    Slip(
        "brackets",
        f"Your terms are right, but are put together wrongly. {FORMULA}",
        combine=[
            lambda a, b, d, alike: (a + b / d) * alike,
            lambda a, b, d, alike: (a + b) / d * alike,
            lambda a, b, d, alike: a * b / d * alike,
            lambda a, b, d, alike: a + b * alike ** (1 / d),
            lambda a, b, d, alike: a - b / d * alike,
        ],
    ),
)


def _picture(seed: int, height: int, width: int, neighbourhood: int) -> tuple[Floats, Integers]:
    pairs = np.unique(neighbour_pairs.solve(height, width, neighbourhood), axis=0)
    return fixed_numbers(seed, height, width, 3), np.random.RandomState(seed).permutation(pairs)


_IMAGE, _PAIRS = _picture(1, 2, 3, 8)
CONSTANT = Slip(
    "constant-picture",
    "In a picture of one colour β is 0. The app then takes the exponential as 1.",
)
BACKWARDS = Slip(
    "backward-pairs", "Your function fails if a pair names its larger pixel number first."
)
PAIR_COSTS = Exercise(
    "pair_costs",
    ("image", "pairs", "lambda1", "lambda2"),
    ("r",),
    cases=(
        Case((*_picture(1, 2, 3, 4), 5.0, 45.0)),
        Case((_IMAGE, _PAIRS, 5.0, 45.0)),
        Case((*_picture(2, 3, 3, 8), 1.0, 10.0)),
        Case((*_picture(3, 5, 3, 4), 0.5, 20.0)),
        Case((*_picture(4, 3, 5, 8), 2.0, 30.0)),
        Case((np.full((2, 3, 3), 0.5), _PAIRS, 5.0, 45.0), CONSTANT, required=False),
        Case((_IMAGE, _PAIRS[:, ::-1], 5.0, 45.0), BACKWARDS, required=False),
    ),
    solve=solve,
    imitate=imitate,
    slips=SLIPS,
    standardise=as_vector,
    classify=classify_numbers,
    relative_tolerance=5e-4,
)
