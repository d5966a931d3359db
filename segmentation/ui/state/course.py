"""The course that this server offers: its samples, its lesson and each step's experiment."""

import hashlib
import json
import os
import sys
import threading
from functools import cache, lru_cache, partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from segmentation.errors import SegmentationError
from segmentation.io.datasets import composed
from segmentation.lessons.courses import LESSON_FILE, Course, read_course, read_lesson
from segmentation.lessons.lesson_files import Lesson, Link
from segmentation.locations import APP_FOLDER
from segmentation.methods.registry import method_of
from segmentation.projects.encoding import Files
from segmentation.projects.experiment import Experiment
from segmentation.projects.project import Project
from segmentation.projects.project_files import load_project
from segmentation.ui.navigation import TITLES
from segmentation.ui.state.cache import shared
from segmentation.ui.state.links import link_part, linked_experiment
from segmentation.ui.state.page_parameters import with_every_value
from segmentation.ui.state.records import start_record
from segmentation.ui.state.samples import SAMPLES, GalleryItem
from segmentation.ui.state.uploads import experiment_to_open
from segmentation.workflows.samples import Sample

COURSE_VARIABLE = "SEGMENTATION_COURSE"
BUILT_IN_COURSE = APP_FOLDER / "assets" / "course"
BUILT_IN_SAMPLES = frozenset(SAMPLES)
LESSON_PAGES = ("lesson", "build_a_lesson")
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
    for path in course.projects:
        load = partial(_project_sample, course.folder / path)
        SAMPLES[PROJECT + path] = GalleryItem(PurePosixPath(path).stem, load, is_listed=False)
    try:
        for link in filter(None, (step.link for step in _lesson_of(course).steps)):
            for problem in _problems_before_opening(link, course):
                _announce(at_line(link, problem))
    except SegmentationError as error:
        _announce(str(error))
    return course


def served_lesson() -> Lesson:
    """The course's own, or else the built-in one. A change to the file shows at once."""
    return _lesson_of(served_course())


def at_line(link: Link, problem: object) -> str:
    return f"{LESSON_FILE}, line {link.line}: {problem}"


@shared
def view_of(target: str) -> View:
    course = served_course()
    page, query = _address(target, course)
    if page:
        experiment, problems = linked_experiment(query)
    else:
        project, problems = _project(course.folder / query["project"]), []
        experiment = with_every_value(experiment_to_open(project, query["project"]))
        experiment = experiment.changed(sample=experiment.sample or PROJECT + query["project"])
        is_known = project.page in TITLES and project.page not in LESSON_PAGES
        page = str(project.page) if is_known else method_of(project.settings).page
    record = json.dumps([page, start_record(experiment, "", Files())], sort_keys=True)
    return View(
        page,
        experiment,
        hashlib.sha256(record.encode()).hexdigest()[:16],
        _unknown_settings(target) + problems,
    )


def _address(target: str, course: Course) -> tuple[str | None, dict[str, str]]:
    """A page and its query, or None and a project's path. Nothing is ever fetched."""
    try:
        address = urlsplit(target)
    except ValueError:
        raise SegmentationError(f"The link {target:.80} is not an address.") from None
    path, query = (
        PurePosixPath(composed(unquote(address.path).replace("\\", "/"))),
        dict(parse_qsl(address.query)),
    )
    if path.suffix.lower() == ".zip" and not address.netloc:
        if (name := path.as_posix().lstrip("/")) not in course.projects:
            raise SegmentationError(
                f"The course has no project file {name:.80}. "
                "If you have just added it, start the app again."
            )
        return None, {"project": name}
    page = path.name or "start"
    # An address copied from the app has a server's name, which may since have changed.
    is_elsewhere = address.scheme and not path.name and "sample" not in query
    if page not in TITLES or page in LESSON_PAGES or is_elsewhere:
        raise SegmentationError(
            f"The step's first link, {unquote(target):.80}, is neither a page of this app, such as "
            "/graph_cut?sample=coffee, nor a project file in the course's folder."
        )
    if "sample" in query:
        query["sample"] = composed(query["sample"])
        if query["sample"] not in SAMPLES:
            raise SegmentationError(f"There is no sample called {query['sample']:.80}.")
    return page, query


def _unknown_settings(target: str) -> list[str]:
    query = dict(parse_qsl(urlsplit(target).query))
    unknown = sorted(query.keys() - link_part(query).keys() - {"present"})
    return [f"There is no setting called {name:.40}." for name in unknown]


def _problems_before_opening(link: Link, course: Course) -> list[str]:
    """Those that can be found without decoding a picture."""
    try:
        _address(link.target, course)
    except SegmentationError as error:
        return [str(error)]
    return _unknown_settings(link.target)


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
