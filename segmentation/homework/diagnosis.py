"""Compare answers with the right ones, and say what went wrong."""

import re
import warnings
from functools import cache

import numpy as np

from segmentation.arrays import Floats
from segmentation.homework.answers import NOT_DONE, Answer, Answers
from segmentation.homework.exercise import Exercise, Outputs, Slip, WrongShape
from segmentation.homework.exercises import EXERCISES
from segmentation.homework.report import Example, Report, Result
from segmentation.homework.slip_search import agree, find_slips


def diagnose(answers: Answers) -> Report:
    # Wrong answers and their imitations overflow, and take the means of nothing.
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        return Report(
            {name: _result(each, answers.get(name, [])) for name, each in EXERCISES.items()}
        )


def _result(exercise: Exercise, answers: list[Answer]) -> Result:
    if all(isinstance(answer, str) and answer == NOT_DONE for answer in answers):
        return Result(passed=False, finding=NOT_DONE, attempted=False)
    cases = exercise.cases
    got = [_standardised(exercise, case, answer) for case, answer in enumerate(answers)]
    failed = [case for case, each in enumerate(got) if not _is_right(exercise, case, each)]
    traps = {case: trap for case in failed if (trap := cases[case].trap)}
    if not any(cases[case].required for case in failed):
        advice = [trap.message for trap in traps.values()]
        return Result(
            True, " ".join(["Correct.", *["A hint, which costs no mark:"][: len(advice)], *advice])
        )

    ordinary = [case for case in failed if case not in traps]
    shown = (ordinary or [case for case in failed if cases[case].required])[0]
    slips, is_exact = _slips(exercise, got, ordinary) if ordinary else ((traps[shown],), False)
    findings, names = [slip.message for slip in slips], [slip.name for slip in slips]
    first, contrast = got[shown], ""
    if isinstance(first, WrongShape):
        findings.append(str(first))
        names += [first.slip_name] if first.slip_name and not slips else []
    else:
        right = _right_vector(exercise, shown)
        contrast = exercise.contrast(first, right, *cases[shown].arguments)
        if not slips:
            findings.append(_plain_finding(first, right))
    if len(slips) == 2:
        findings = [
            "There are two slips.",
            "First: " + findings[0],
            "Second: " + findings[1],
            *findings[2:],
        ]
    answer = answers[shown]
    outputs = None if isinstance(answer, str) else answer
    example = Example(exercise, cases[shown].arguments, _right(exercise, shown), outputs, contrast)
    return Result(False, " ".join(findings), tuple(names), example, is_explained=is_exact)


def _slips(
    exercise: Exercise, got: list[Floats | WrongShape], failed: list[int]
) -> tuple[tuple[Slip, ...], bool]:
    """The slips behind the ordinary cases that failed, and whether they give just those answers."""
    vectors = {
        case: each
        for case, each in enumerate(got)
        if not exercise.cases[case].trap and not isinstance(each, WrongShape)
    }
    wrong = [case for case in failed if case in vectors]
    if not wrong:
        problem = str(got[failed[0]])
        known = [slip for pattern, slip in exercise.symptoms.items() if re.search(pattern, problem)]
        return tuple(known[:1]), False
    if slips := find_slips(exercise, vectors):
        return slips, True
    kinds = [
        exercise.classify(
            vectors[case], _right_vector(exercise, case), *exercise.cases[case].arguments
        )
        for case in wrong
    ]
    return ((kinds[-1],) if kinds[-1] and all(kinds) else ()), False


def _plain_finding(got: Floats, right: Floats) -> str:
    if np.isnan(got).any():
        return "Your answer holds NaN. Look for 0 / 0, ∞ − ∞, or the mean of an empty array."
    if len(got) != len(right):
        return "Your answer has the wrong shape."
    return "Your answer is wrong, and matches no known slip."


def _standardised(exercise: Exercise, case: int, answer: Answer) -> Floats | WrongShape:
    if isinstance(answer, str):
        return WrongShape(answer)
    try:
        return exercise.standardise(answer, *exercise.cases[case].arguments)
    except WrongShape as problem:
        return problem


def _is_right(exercise: Exercise, case: int, got: Floats | WrongShape) -> bool:
    right = _right_vector(exercise, case)
    return (
        not isinstance(got, WrongShape)
        and got.shape == right.shape
        and bool(agree(exercise, got, right))
    )


@cache
def _right(exercise: Exercise, case: int) -> Outputs:
    return exercise.as_outputs(exercise.solve(*exercise.cases[case].arguments))


@cache
def _right_vector(exercise: Exercise, case: int) -> Floats:
    return exercise.standardise(_right(exercise, case), *exercise.cases[case].arguments)
