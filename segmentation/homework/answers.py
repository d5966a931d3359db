"""Run a student's functions on the checker's inputs. Only the student's own computer does this."""

import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping, Set
from copy import deepcopy
from typing import Any

import numpy as np
from scipy import sparse

from segmentation.arrays import Floats
from segmentation.homework.exercise import Exercise, Outputs
from segmentation.homework.exercises import EXERCISES
from segmentation.limits import MAX_ANSWER_NUMBERS

# What a function returned for one case, or a sentence on why there is nothing to compare.
Answer = Outputs | str
# One answer for each case, under the name of each function that the student has begun.
Answers = dict[str, list[Answer]]

NOT_DONE = "Not done yet."


def collect_answers(solution: Any) -> Answers:
    answers = {}
    for name, exercise in EXERCISES.items():
        is_mapping = isinstance(solution, Mapping)
        function = solution.get(name) if is_mapping else getattr(solution, name, None)
        if callable(function):
            answers[name] = [_answer(function, exercise, case.arguments) for case in exercise.cases]
    return answers


def _answer(function: Callable, exercise: Exercise, arguments: tuple) -> Answer:
    answer = _call(function, exercise, arguments)
    if isinstance(answer, str) and (count := exercise.per_pixel_arguments):
        # Code that is written for arrays in the picture's shape is just as right.
        pictures = tuple(each.reshape(2, -1) for each in arguments[:count])
        second_try = _call(function, exercise, pictures + arguments[count:])
        if not isinstance(second_try, str):
            return second_try
    return answer


def _call(function: Callable, exercise: Exercise, arguments: tuple) -> Answer:
    try:
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            returned = function(*deepcopy(arguments))  # The function may write into them.
            if isinstance(returned, Iterator | Set):
                returned = list(returned)
    except NotImplementedError:
        return NOT_DONE
    except (Exception, SystemExit) as error:
        return _explain(error)
    if returned is None:
        return "Your function returns nothing. Does it end with `return`?"
    wanted = ", ".join(exercise.outputs)
    try:
        values = list(returned) if len(exercise.outputs) > 1 else [returned]
        outputs = tuple(_as_array(value) for value in values)
    except (TypeError, ValueError, OverflowError):
        return (
            f"Your function must return {wanted}, as arrays of numbers with rows of equal length. "
            f"Its {type(returned).__name__} is not of that kind."
        )
    if len(outputs) != len(exercise.outputs):
        return f"Your function must return {len(exercise.outputs)} arrays: {wanted}."
    if sum(each.size for each in outputs) > MAX_ANSWER_NUMBERS:
        shapes = ", ".join(str(each.shape) for each in outputs[:3])
        return f"Your function returns far too many numbers, in the shape {shapes}."
    if any(abs(each.imag).max(initial=0) > 1e-9 for each in outputs):
        return "Your function returns complex numbers. Look for the root of a negative number."
    return tuple(each.real for each in outputs)


def _as_array(value: Any) -> Floats:
    array = np.asarray(value.toarray() if sparse.issparse(value) else value)
    return array.astype(complex if np.iscomplexobj(array) else float)


def _explain(error: BaseException) -> str:
    """The error, and the student's own line from which it came."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if frame.filename == frames[0].filename and frame.line]
    place = f" It came from line {own[-1].lineno}: {own[-1].line}" if own else ""
    return f"Your function raised {type(error).__name__}: {str(error).rstrip('. '):.300}.{place}"
