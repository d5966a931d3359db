"""Scoring methods against the true masks of a folder of pictures."""

import os
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from joblib import Parallel, delayed
from tqdm import tqdm

from segmentation.boxes import Box
from segmentation.errors import SegmentationError
from segmentation.imaging.metrics import boundary_f_score, error_rate, iou
from segmentation.imaging.resizing import working_shape
from segmentation.io.box_files import read_boxes
from segmentation.io.datasets import Case, find_cases
from segmentation.io.pictures import read_pixels
from segmentation.io.scribble_files import read_scribbles
from segmentation.io.truth_files import read_truth
from segmentation.methods.registry import method_of
from segmentation.methods.segmenting import segment
from segmentation.methods.warm_up import warm_up
from segmentation.scribbles import check_size
from segmentation.settings import Settings


class Score(NamedTuple):
    name: str
    settings: Settings
    iou: float
    boundary_f: float
    error_rate: float
    seconds: float


@dataclass(frozen=True)
class Evaluation:
    scores: tuple[Score, ...]
    problems: tuple[str, ...]  # One line for each thing that could not be scored.


def evaluate(
    folder: str | os.PathLike[str],
    methods: Sequence[Settings],
    *,
    images: str = "images",
    scribbles: str = "scribbles",
    truth: str = "truth",
    boxes: str | os.PathLike[str] | None = None,
    max_side: int | None = None,
    jobs: int | None = None,
) -> Evaluation:
    """Score every method on every picture. With `boxes`, GrabCut starts from its box alone."""
    if jobs == 0:
        raise SegmentationError(
            "jobs must not be 0. Give a number of workers, or -1 for all cores."
        )
    working_shape((1, 1), max_side)  # A bad max_side is one mistake, not one for each picture.
    box_of, problems = (None, []) if boxes is None else read_boxes(Path(boxes))
    needs_scribbles = box_of is None or not all(map(_takes_box, methods))
    cases = find_cases(Path(folder), images, scribbles if needs_scribbles else None, truth)
    methods = tuple(dict.fromkeys(methods))
    for settings in methods:
        warm_up(settings)  # Here first, so that the workers find the code and the model on disk.
    outcomes = Parallel(n_jobs=jobs, return_as="generator")(
        delayed(score_case)(case, methods, box_of, max_side) for case in cases
    )
    scores: list[Score] = []
    for outcome in tqdm(outcomes, "Scoring", total=len(cases), unit="picture"):
        scores += outcome.scores
        problems += outcome.problems
    return Evaluation(tuple(scores), tuple(problems))


def score_case(
    case: Case, methods: Sequence[Settings], box_of: dict[str, Box] | None, max_side: int | None
) -> Evaluation:
    try:
        pixels, truth = read_pixels(case.image.only_file()), read_truth(case.truth.only_file())
        check_size(truth.shape, pixels.shape, "true mask")
    except SegmentationError as error:
        return Evaluation((), (f"{case.name}: {error}",))
    scores, problems = [], []
    for settings in methods:
        try:
            if box_of is not None and _takes_box(settings):
                strokes, box = None, _find_box(case, box_of)
            else:
                strokes, box = read_scribbles(case.scribbles.only_file()), None
            warm_up(settings)
            start = time.perf_counter()
            mask = segment(pixels, strokes, settings, max_side, box=box).mask
            seconds = time.perf_counter() - start
        except SegmentationError as error:
            problems.append(f"{case.name}: {error}")
            continue
        measures = iou(mask, truth), boundary_f_score(mask, truth), error_rate(mask, truth)
        scores.append(Score(case.name, settings, *measures, seconds))
    return Evaluation(tuple(scores), tuple(dict.fromkeys(problems)))


def _takes_box(settings: Settings) -> bool:
    return "box" in method_of(settings).inputs


def _find_box(case: Case, box_of: dict[str, Box]) -> Box:
    if box := box_of.get(case.name) or box_of.get(case.image.only_file().name):
        return box
    raise SegmentationError("The box file has no box for this picture. Add a row for it.")
