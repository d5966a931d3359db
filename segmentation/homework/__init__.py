"""Check a student's ten functions, and explain their mistakes. See docs/homework.md."""

import os
from typing import Any

from segmentation.homework.answer_files import decode_answers, encode_answers, read_limited
from segmentation.homework.answers import collect_answers
from segmentation.homework.diagnosis import diagnose
from segmentation.homework.report import Report, Result
from segmentation.io.files import explaining_failures, write_atomically

__all__ = ["Report", "Result", "check", "check_file", "save_answers"]


def check(solution: Any) -> Report:
    """Test each of a student's functions alone.

    Parameters
    ----------
    solution
        A module, a dictionary such as `globals()`, or any object with some of the ten functions.

    Returns
    -------
    Report
        A `Result` under each function's name. It prints as text, and is a table in Jupyter.

    Examples
    --------
    >>> report = check({"histogram_probability": lambda values, pdf: pdf[0] + 0 * values})
    >>> report["histogram_probability"].passed
    False
    """
    return diagnose(collect_answers(solution))


def save_answers(solution: Any, path: str | os.PathLike[str] = "answers.npz") -> None:
    """Write what the functions return for the checker's inputs. The file holds no code."""
    write_atomically(path, encode_answers(collect_answers(solution)))


def check_file(path: str | os.PathLike[str]) -> Report:
    """The same report as `check` gives, from an answers file (.npz or .mat)."""
    with explaining_failures("answers file"), open(path, "rb") as file:  # noqa: PTH123
        content = read_limited(file)
    return diagnose(decode_answers(content))
