"""The course that this server offers: its samples, its lesson and each step's experiment."""

import hashlib
import json
import os
import sys
import threading
from functools import cache, lru_cache, partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from segmentation.errors import SegmentationError
from segmentation.lessons.courses import LESSON_FILE, Course, read_course, read_lesson
from segmentation.lessons.lesson_files import Lesson, Link
from segmentation.locations import APP_FOLDER
from segmentation.methods.registry import method_of
from segmentation.projects.encoding import Files
from segmentation.projects.experiment import Experiment
from segmentation.projects.project import Project
from segmentation.projects.project_files import load_project
from segmentation.ui.state.cache import shared
from segmentation.ui.state.links import linked_experiment
from segmentation.ui.state.page_parameters import with_every_value
from segmentation.ui.state.records import start_record
from segmentation.ui.state.samples import SAMPLES, GalleryItem
from segmentation.ui.state.step_links import STEP_PAGES, Address, read_link
from segmentation.ui.state.uploads import experiment_to_open
from segmentation.workflows.samples import Sample

COURSE_VARIABLE = "SEGMENTATION_COURSE"
BUILT_IN_COURSE = APP_FOLDER / "assets" / "course"
BUILT_IN_SAMPLES = frozenset(SAMPLES)
# A project's picture is a sample under this prefix, so that all visitors share one copy.
PROJECT = "project:"

_decoding = threading.RLock()  # One at a time, since a photograph can take hundreds of megabytes.


class View(NamedTuple):
    """What a step's link opens."""

    page: str
    experiment: Experiment
    fingerprint: str  # It changes when the lecturer changes the experiment.
    problems: list[str]


@cache
def served_course() -> Course:
    """The first call, at start-up, puts the course's pictures among the samples."""
    folder = Path(os.environ.get(COURSE_VARIABLE) or BUILT_IN_COURSE)
    course = read_course(folder, BUILT_IN_SAMPLES, _announce)
    for name in course.pictures:
        SAMPLES[name] = GalleryItem(name, partial(_picture, course, name))
    try:
        steps = _lesson_of(course).steps
    except SegmentationError as error:
        _announce(str(error))
        return course
    for link in filter(None, (step.link for step in steps)):
        try:
            named = read_link(link.target)
            problems = named.problems if isinstance(named, Address) else _offer(course, named)
        except SegmentationError as error:
            problems = [str(error)]
        for problem in problems:
            _announce(at_line(link, problem))
    return course


def _offer(course: Course, project: str) -> list[str]:
    """Only the projects that the lesson names are served. The folder may hold private ones."""
    if project not in course.projects:
        return [f"The course has no project file {project:.80}."]
    load = partial(_project_sample, course.projects[project])
    SAMPLES[PROJECT + project] = GalleryItem(PurePosixPath(project).stem, load, is_listed=False)
    return []


def served_lesson() -> Lesson:
    """The course's own, or else the built-in one. A change to the file shows at once."""
    return _lesson_of(served_course())


def at_line(link: Link, problem: object) -> str:
    return f"{LESSON_FILE}, line {link.line}: {problem}"


@shared
def view_of(target: str) -> View:
    named = read_link(target)
    if isinstance(named, Address):
        experiment, problems = linked_experiment(named.query)
        page, problems = named.page, named.problems + problems
    elif PROJECT + named in SAMPLES:
        project, problems = _project(served_course().projects[named]), []
        experiment = with_every_value(experiment_to_open(project, named))
        experiment = experiment.changed(sample=experiment.sample or PROJECT + named)
        page = project.page if project.page in STEP_PAGES else method_of(project.settings).page
    else:
        raise SegmentationError(
            f"The course has no project file {named:.80}. If this link is new, start the app again."
        )
    record = json.dumps([page, start_record(experiment, "", Files())], sort_keys=True)
    return View(str(page), experiment, hashlib.sha256(record.encode()).hexdigest()[:16], problems)


def _lesson_of(course: Course) -> Lesson:
    path = course.folder / LESSON_FILE
    path = path if path.is_file() else BUILT_IN_COURSE / LESSON_FILE
    return _lesson(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=1)
def _lesson(path: Path, changed_at: int) -> Lesson:
    return read_lesson(path)


def _picture(course: Course, name: str) -> Sample:
    with _decoding:
        return course.load(name)


@shared
def _project(path: Path) -> Project:
    with _decoding:
        try:
            return load_project(path)
        except SegmentationError as error:
            raise SegmentationError(served_course().report(path, error)) from error


def _project_sample(path: Path) -> Sample:
    project = _project(path)
    return Sample(project.pixels, project.scribbles, project.truth)


def _announce(problem: str) -> None:
    print(f"In the course, {problem}", file=sys.stderr)
