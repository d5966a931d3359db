"""The list of neighbouring pixels."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np

from segmentation.arrays import Floats, Integers
from segmentation.graph.weights import neighbour_pairs
from segmentation.homework.exercise import Case, Exercise, Outputs, Slip, WrongShape, unchanged

# As (rows down, columns to the right).
RIGHT, DOWN, DOWN_RIGHT, DOWN_LEFT = (0, 1), (1, 0), (1, 1), (1, -1)
STRAIGHT, DIAGONAL = (RIGHT, DOWN), (DOWN_RIGHT, DOWN_LEFT)


def solve(height: int, width: int, neighbourhood: int) -> Integers:
    return neighbour_pairs(height, width, neighbourhood)


def imitate(
    height: int,
    width: int,
    neighbourhood: int,
    steps_for_4: tuple = STRAIGHT,
    steps_for_8: tuple = STRAIGHT + DIAGONAL,
    starts: Callable = lambda y, x, height, width: y >= 0,
    column: Callable = lambda x, width: (x, (x >= 0) & (x < width)),
    row: Callable = lambda y, height: (y, y < height),
    number: Callable = lambda y, x, height, width: y * width + x,
    first_number: int = 0,
    repeat: Callable = unchanged,
) -> Integers:
    y, x = np.divmod(np.arange(height * width), width)
    found = []
    for dy, dx in steps_for_4 if neighbourhood == 4 else steps_for_8:
        (to_y, has_row), (to_x, has_column) = row(y + dy, height), column(x + dx, width)
        pairs = np.column_stack([number(y, x, height, width), number(to_y, to_x, height, width)])
        if column in RUNNING_ON:  # Such code checks only that the number is in the picture.
            has_row = pairs[:, 1] < height * width
        found.append(pairs[has_row & has_column & starts(y, x, height, width)])
    return repeat(np.concatenate(found)) + first_number


def standardise(outputs: Outputs, *_: Any) -> Floats:
    pairs = outputs[0]
    if pairs.ndim == 2 and pairs.shape[0] == 2 != pairs.shape[1]:
        raise WrongShape("Your array is (2, P). Give each pair a row: (P, 2).", "transposed")
    if pairs.shape[1:] in ((4,), (2, 2)):
        raise WrongShape(
            "You give rows and columns. Give each pixel one number, row by row.", "coordinates"
        )
    if pairs.size and pairs.shape[1:] != (2,):
        raise WrongShape(f"You return an array of shape {pairs.shape}. It must be (P, 2).")
    pairs = np.sort(pairs.reshape(-1, 2), axis=1)
    return pairs[np.lexsort(pairs.T[::-1])].ravel()


ONCE = "List each pair once, in either direction."
REPEATED = Slip("repeated-pairs", f"Some of your pairs occur more than once. {ONCE}")
MISSING = Slip(
    "missing-pairs", "Your pairs are neighbours, but some are missing. Check the borders."
)
EXTRA = Slip("extra-pairs", "You have every pair, but also some that are not neighbours.")


def _counted(pairs: Floats) -> Counter[str]:
    return Counter(f"({t:g}, {s:g})" for t, s in pairs.reshape(-1, 2))


def contrast(got: Floats, right: Floats, *_: Any) -> str:
    yours, ours = _counted(got), _counted(right)
    lists = {"Missing": ours - yours, "Too many": yours - ours}
    return " ".join(
        f"{title}: {', '.join(list(pairs)[:12])}." for title, pairs in lists.items() if pairs
    )


def classify(got: Floats, right: Floats, *_: Any) -> Slip | None:
    yours, ours = _counted(got), _counted(right)
    if yours.keys() == ours.keys():
        return REPEATED
    if yours and yours.keys() < ours.keys():
        return MISSING
    return EXTRA if yours.keys() > ours.keys() else None


RUNNING_ON = [
    lambda x, width: (x, x == x),
    lambda x, width: (x, x >= 0),
    lambda x, width: (x, x < width),
]
AROUND = [lambda x, size: (x % size, x == x), lambda x, size: (x % size, x < size)]
BORDER = "A pixel at the border has fewer neighbours."
EIGHT = "The 8-neighbourhood adds both diagonals to the four straight neighbours."
SLIPS = (
    Slip(
        "both-directions",
        f"You list every pair twice, as (t, s) and as (s, t). {ONCE}",
        repeat=lambda pairs: np.concatenate([pairs, pairs]),
    ),
    Slip(
        "wraps-around",
        f"Your pairs wrap around the picture, as np.roll does. {BORDER}",
        column=AROUND[0],
        row=AROUND[0],
    ),
    Slip(
        "wraps-sideways",
        f"You join the left and right borders. {BORDER}",
        column=[*AROUND, *RUNNING_ON, lambda x, width: (x, x < width), lambda x, _: (x, x >= 0)],
    ),
    Slip("wraps-downwards", f"You join the top and bottom borders. {BORDER}", row=AROUND[0]),
    Slip(
        "below-the-picture",
        f"Some of your pairs leave the last row. {BORDER}",
        row=lambda y, _: (y, y == y),
    ),
    Slip(
        "missing-diagonal",
        f"You have only one of the two diagonals. {EIGHT}",
        steps_for_8=[(*STRAIGHT, DOWN_RIGHT), (*STRAIGHT, DOWN_LEFT)],
    ),
    Slip(
        "one-diagonal-twice",
        f"You have one diagonal twice, and lack the other. {EIGHT}",
        steps_for_8=[(*STRAIGHT, step, step) for step in DIAGONAL],
    ),
    Slip("no-diagonals", f"You have no diagonal pairs. {EIGHT}", steps_for_8=STRAIGHT),
    Slip("only-diagonals", f"You have only diagonal pairs. {EIGHT}", steps_for_8=DIAGONAL),
    Slip(
        "always-diagonals",
        "The 4-neighbourhood has no diagonal pairs.",
        steps_for_4=STRAIGHT + DIAGONAL,
    ),
    Slip(
        "paired-with-itself",
        "You pair each pixel with itself. Leave out the step (0, 0).",
        steps_for_4=((0, 0), *STRAIGHT),
        steps_for_8=((0, 0), *STRAIGHT, *DIAGONAL),
    ),
    Slip(
        "loops-end-early",
        "Your loops skip the last row or column, whose pixels have neighbours too.",
        starts=[
            lambda y, x, height, width: (y < height - 1) & (x < width - 1),
            lambda y, x, height, width: y < height - 1,
            lambda y, x, height, width: x < width - 1,
        ],
    ),
    Slip(
        "column-major",
        "You number the pixels column by column, or swap the height and the width. "
        "Number them row by row.",
        number=lambda y, x, height, width: x * height + y,
    ),
    Slip(
        "height-for-width",
        "Your numbers use the height as the length of a row. A row has `width` pixels.",
        number=[lambda y, x, height, _: y * height + x, lambda y, x, _, width: x * width + y],
    ),
    Slip(
        "numbers-off-by-one",
        "All your pixel numbers are off by one. They start at 0 in Python, and at 1 in MATLAB.",
        first_number=[1, -1],
    ),
)

ONE_LINE = Slip("single-line", "Your function fails on a picture of a single row or column.")
NEIGHBOUR_PAIRS = Exercise(
    "neighbour_pairs",
    ("height", "width", "neighbourhood"),
    ("pairs",),
    cases=(
        Case((2, 3, 4)),
        Case((2, 3, 8)),
        Case((1, 4, 8), ONE_LINE),
        Case((4, 1, 4), ONE_LINE),
        Case((3, 3, 8)),
        Case((4, 3, 4)),
        Case((4, 5, 8)),
    ),
    solve=solve,
    imitate=imitate,
    slips=SLIPS,
    standardise=standardise,
    classify=classify,
    contrast=contrast,
)
