"""Answers as a file of numbers and text, which can be read without running or unpickling anything.

docs/homework.md describes the format. `starter/write_answers.m` writes it too.
"""

import io
import json
import math
import warnings
import zipfile
from typing import IO, Any

import numpy as np
from scipy.io import loadmat
from scipy.io.matlab import matfile_version

from segmentation.errors import SegmentationError
from segmentation.homework.answers import Answer, Answers
from segmentation.homework.exercises import EXERCISES
from segmentation.io.files import explaining_failures
from segmentation.limits import MAX_ANSWER_NUMBERS, MAX_ANSWERS_FILE_BYTES

VERSION = 1
NOT_ANSWERS = (
    "This is not an answers file. Hand in the answers.npz that the notebook writes, or the "
    "answers.mat that write_answers writes."
)
TOO_LARGE = f"The file is over {MAX_ANSWERS_FILE_BYTES // 2**20} MB. {NOT_ANSWERS}"


def encode_answers(answers: Answers) -> bytes:
    entries: list[dict[str, Any]] = []
    numbers: list[np.ndarray] = [np.empty(0)]
    for name, each_case in answers.items():
        for answer in each_case:
            problem, outputs = (answer, ()) if isinstance(answer, str) else ("", answer)
            shapes = [each.shape for each in outputs]
            entries.append({"name": name, "problem": problem, "shapes": shapes})
            numbers += [each.ravel(order="F") for each in outputs]
    file = io.BytesIO()
    contents = json.dumps({"version": VERSION, "answers": entries})
    np.savez_compressed(file, contents=[contents], numbers=np.concatenate(numbers))
    return file.getvalue()


def read_limited(file: IO[bytes]) -> bytes:
    """Enough to hold any answers file, and one byte more to show that a file is too large."""
    return file.read(MAX_ANSWERS_FILE_BYTES + 1)


def decode_answers(content: bytes) -> Answers:
    if len(content) > MAX_ANSWERS_FILE_BYTES:
        raise SegmentationError(TOO_LARGE)
    with explaining_failures("answers file"):
        arrays = _open(content)
        if "contents" not in arrays or "numbers" not in arrays:
            raise SegmentationError(NOT_ANSWERS)
        contents = json.loads(arrays["contents"].item())
        if contents["version"] != VERSION:
            raise SegmentationError(
                "The answers file comes from a newer Segmentation Lab. Update this one."
            )
        if not isinstance(arrays["numbers"], np.ndarray):
            raise SegmentationError(NOT_ANSWERS)
        return _unpack(contents["answers"], arrays["numbers"].astype(float).ravel())


def _open(content: bytes) -> Any:
    file = io.BytesIO(content)
    if content.startswith(b"PK"):
        with zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_ANSWERS_FILE_BYTES:
                raise SegmentationError(TOO_LARGE)
        return np.load(io.BytesIO(content), allow_pickle=False)
    # SciPy reads version 4 in pure Python. Its reader of later versions can crash on a bad file.
    if len(content) < 20 or 0 not in content[:4] or matfile_version(file)[0] != 0:
        raise SegmentationError(NOT_ANSWERS)
    with warnings.catch_warnings(action="ignore"):
        return loadmat(file)


def _unpack(entries: list[dict[str, Any]], numbers: np.ndarray) -> Answers:
    answers: Answers = {}
    for entry in entries:
        outputs = []
        for shape in entry["shapes"]:
            size = math.prod(shape)
            if (
                size > MAX_ANSWER_NUMBERS
                or max(shape, default=0) > MAX_ANSWER_NUMBERS
                or min(shape, default=0) < 0
            ):
                raise ValueError("an array is too large")
            outputs.append(numbers[:size].reshape(shape, order="F"))
            numbers = numbers[size:]
        answer: Answer = _printable(entry["problem"]) or tuple(outputs)
        if not isinstance(answer, str) and len(answer) != len(EXERCISES[entry["name"]].outputs):
            raise ValueError("an array is missing")
        answers.setdefault(entry["name"], []).append(answer)
    # A file from another release may answer fewer cases or more. It is marked on those in common.
    return {name: each[: len(EXERCISES[name].cases)] for name, each in answers.items()}


def _printable(text: str) -> str:
    """One line, with nothing that a terminal would take as a command."""
    return "".join(letter if letter.isprintable() else " " for letter in text[:600])
