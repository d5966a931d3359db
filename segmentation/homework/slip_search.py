"""Find the slip, or the two slips, whose imitation gives exactly a student's answers."""

from collections import defaultdict
from functools import cache
from itertools import combinations, product

import numpy as np
from numpy.linalg import LinAlgError

from segmentation.arrays import Floats, Mask
from segmentation.homework.exercise import Exercise, Slip, WrongShape

Slips = tuple[Slip, ...]


def find_slips(exercise: Exercise, got: dict[int, Floats]) -> Slips:
    """The fewest slips that explain the standardised answers, which are given by case number."""
    largest = max(got)
    for count in 1, 2:
        # One table of every imitation of the largest case leaves few suspects for the others.
        table = _table(exercise, count, largest)
        if len(got[largest]) not in table:
            continue
        suspects, rows = table[len(got[largest])]
        for row in np.flatnonzero(agree(exercise, got[largest], rows)):
            if all(_explains(exercise, suspects[row], case, got[case]) for case in got):
                return suspects[row]
    return ()


def agree(exercise: Exercise, got: Floats, rows: Floats) -> Mask | np.bool:
    """Whether `got` equals a vector, or each row of a matrix, to the exercise's tolerance."""
    tolerances = exercise.relative_tolerance, exercise.absolute_tolerance
    return np.isclose(got, rows, *tolerances, equal_nan=True).all(axis=-1)


def _explains(exercise: Exercise, slips: Slips, case: int, got: Floats) -> bool:
    imitations = _imitations(exercise, slips, case)
    return any(each.shape == got.shape and agree(exercise, got, each) for each in imitations)


@cache
def _table(exercise: Exercise, count: int, case: int) -> dict[int, tuple[list[Slips], Floats]]:
    """For each length of answer, the imitations as rows, and the slips behind each row."""
    by_length = defaultdict(list)
    for slips in combinations(exercise.slips, count):
        if count == 1 or slips[0].keywords.isdisjoint(slips[1].keywords):
            for imitation in _imitations(exercise, slips, case):
                by_length[len(imitation)].append((slips, imitation))
    return {
        length: ([slips for slips, _ in rows], np.array([row for _, row in rows]))
        for length, rows in by_length.items()
    }


@cache
def _imitations(exercise: Exercise, slips: Slips, case: int) -> list[Floats]:
    arguments, found = exercise.cases[case].arguments, []
    for forms in product(*(slip.forms for slip in slips)):
        changes = {keyword: value for form in forms for keyword, value in form.items()}
        try:
            with np.errstate(all="ignore"):
                outputs = exercise.as_outputs(exercise.imitate(*arguments, **changes))
                found.append(exercise.standardise(outputs, *arguments))
        except (WrongShape, LinAlgError):
            continue  # A student with these slips would have no answer to compare either.
    return found
