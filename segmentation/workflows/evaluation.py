"""Scoring methods against the true masks of a folder of pictures."""

import os
import signal
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from joblib import Parallel, delayed
from tqdm import tqdm

from segmentation.arrays import Bytes, Mask
from segmentation.boxes import Box
from segmentation.errors import SegmentationError
from segmentation.imaging.metrics import boundary_f_score, class_scores, error_rate, iou
from segmentation.imaging.resizing import working_shape
from segmentation.io.box_files import read_boxes
from segmentation.io.case_files import CaseFiles
from segmentation.io.datasets import Case, composed, find_cases
from segmentation.io.labels.meanings import Classes, checked_classes
from segmentation.limits import MAX_DABS
from segmentation.methods.registry import method_of
from segmentation.methods.segmenting import segment
from segmentation.methods.warm_up import warm_up
from segmentation.scribbles import BACKGROUND
from segmentation.settings import Settings
from segmentation.workflows.simulated_user import Effort, simulate_corrections


class Score(NamedTuple):
    """With more than two classes, `iou` and `boundary_f` are the means over the classes."""

    name: str
    settings: Settings
    iou: float
    boundary_f: float
    error_rate: float
    seconds: float
    class_ious: dict[int, float] | None = None  # Only with more than two classes.
    effort: Effort | None = None  # Only if corrections were simulated.


@dataclass(frozen=True)
class Evaluation:
    scores: tuple[Score, ...]
    problems: tuple[str, ...]  # One line for each thing that could not be scored.
    notes: tuple[str, ...] = ()  # About files that were scored all the same.
    was_interrupted: bool = False


@dataclass(frozen=True)
class Job:
    """What is the same for every picture."""

    methods: tuple[Settings, ...]
    max_side: int | None
    boxes: dict[str, Box] | None
    classes: Classes | None
    truth_classes: Classes | None
    dabs: int = 0


def evaluate(
    folder: str | os.PathLike[str],
    methods: Sequence[Settings],
    *,
    images: str = "images",
    scribbles: str = "scribbles",
    truth: str = "truth",
    boxes: str | os.PathLike[str] | None = None,
    classes: Classes | None = None,
    truth_classes: Classes | None = None,
    max_side: int | None = None,
    jobs: int | None = None,
    dabs: int = 0,
) -> Evaluation:
    """Score every method on every picture. After Ctrl-C, return the scores that are finished.

    With `boxes`, GrabCut starts from its box alone. `classes` goes to `read_scribbles`, and
    `truth_classes` to `read_truth`. A simulated user then corrects each result up to `dabs` times.
    """
    if jobs == 0:
        raise SegmentationError(
            "jobs must not be 0. Give a number of workers, or -1 for all cores."
        )
    if type(dabs) is not int or not 0 <= dabs <= MAX_DABS:
        raise SegmentationError(f"dabs must be a whole number from 0 to {MAX_DABS}.")
    working_shape((1, 1), max_side)  # A bad argument is one mistake, not one for each picture.
    for named in classes, truth_classes:
        if named is not None:
            checked_classes(named)
    needs_scribbles = boxes is None or not all(map(_starts_from_box, methods))
    cases = find_cases(Path(folder), images, scribbles if needs_scribbles else None, truth)
    names = {case.name for case in cases}
    box_of, problems = (None, []) if boxes is None else read_boxes(Path(boxes), names)
    job = Job(tuple(dict.fromkeys(methods)), max_side, box_of, classes, truth_classes, dabs)
    for settings in job.methods:
        warm_up(settings)  # Here first, so that the workers find the code and the model on disk.

    finished: dict[str, Evaluation] = {}
    # One picture at a time and in any order, so that no finished one is held back at Ctrl-C.
    in_parallel = Parallel(
        n_jobs=jobs,
        batch_size=1,
        return_as="generator_unordered",
        # Ctrl-C reaches the workers too, and one that is still starting would print a traceback.
        initializer=signal.signal,
        initargs=(signal.SIGINT, signal.SIG_IGN),
    )
    with suppress(KeyboardInterrupt):
        outcomes = in_parallel(delayed(_named_outcome)(case, job) for case in cases)
        for name, outcome in tqdm(outcomes, "Scoring", total=len(cases), unit="picture"):
            finished[name] = outcome
    if was_interrupted := len(finished) < len(cases):
        problems.append(f"Interrupted after {len(finished)} of {len(cases)} pictures.")
    in_order = [finished[name] for name in sorted(finished)]
    return Evaluation(
        tuple(score for each in in_order for score in each.scores),
        (*problems, *(problem for each in in_order for problem in each.problems)),
        tuple(note for each in in_order for note in each.notes),
        was_interrupted,
    )


def _named_outcome(case: Case, job: Job) -> tuple[str, Evaluation]:
    return case.name, score_case(case, job)


def score_case(case: Case, job: Job) -> Evaluation:
    files = CaseFiles(case, job.classes, job.truth_classes)
    scores, problems = [], []
    for settings in job.methods:
        try:
            scores.append(_score(files, settings, job))
        except SegmentationError as error:
            problems.append(f"{case.name}: {error}")
        except MemoryError:
            problems.append(f"{case.name}: There is not enough memory. Use fewer --jobs.")
    notes = tuple(f"{case.name}: {note}" for note in files.notes)
    return Evaluation(tuple(scores), tuple(dict.fromkeys(problems)), notes)


def _score(files: CaseFiles, settings: Settings, job: Job) -> Score:
    pixels = files.pixels
    if job.boxes is not None and _starts_from_box(settings):
        strokes, box = None, _find_box(files.case, job.boxes)
    else:
        strokes, box = files.scribbles, None
    has_many_classes = strokes is not None and strokes.max() > BACKGROUND
    truth = files.truth(keep_classes=has_many_classes)
    warm_up(settings)
    start = time.perf_counter()
    result = segment(pixels, strokes, settings, job.max_side, box=box)
    mask, seconds = result.mask, time.perf_counter() - start
    if has_many_classes:
        ious, boundary_f, errors = class_scores(result.labels, truth)
        return Score(
            files.case.name, settings, fmean(ious.values()), boundary_f, errors, seconds, ious
        )
    measures = iou(mask, truth), boundary_f_score(mask, truth), error_rate(mask, truth)

    def solve(scribbles: Bytes) -> Mask:
        nonlocal result
        result = segment(pixels, scribbles, settings, job.max_side, previous=result)
        return result.mask

    effort = simulate_corrections(mask, strokes, truth, solve, job.dabs) if job.dabs else None
    return Score(files.case.name, settings, *measures, seconds, effort=effort)


def _starts_from_box(settings: Settings) -> bool:
    return not method_of(settings).needs_scribbles


def _find_box(case: Case, box_of: dict[str, Box]) -> Box:
    if box := box_of.get(case.name) or box_of.get(composed(case.image.only_file().name)):
        return box
    raise SegmentationError("The box file has no box for this picture. Add a row for it.")
