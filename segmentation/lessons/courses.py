"""A course: a folder with `images/`, `scribbles/`, `truth/` and `lesson.md`, each if it is wanted.

Reading a course only lists its files. A picture is decoded when someone opens it.
"""

import codecs
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from segmentation.arrays import Pixels
from segmentation.errors import SegmentationError
from segmentation.imaging.resizing import check_size
from segmentation.io.datasets import Case, composed, find_cases
from segmentation.io.decoding import DECODERS
from segmentation.io.files import explaining_failures
from segmentation.io.pictures import read_pixels
from segmentation.io.scribble_files import read_scribbles
from segmentation.io.truth_files import read_truth
from segmentation.lessons.lesson_files import Lesson, parse_lesson
from segmentation.limits import MAX_LESSON_BYTES
from segmentation.workflows.samples import Sample

LESSON_FILE = "lesson.md"


class CoursePicture(NamedTuple):
    image: Path
    scribbles: Path | None
    truth: Path | None


@dataclass(eq=False)
class Course:
    folder: Path
    announce: Callable[[str], object] = print
    pictures: dict[str, CoursePicture] = field(default_factory=dict)  # By their names in links.
    projects: dict[str, Path] = field(default_factory=dict)  # By their paths inside the folder.
    problems: list[str] = field(default_factory=list)

    def report(self, path: Path, problem: object) -> str:
        """Paths are given from the course's folder, because visitors see them too."""
        message = f"{path.relative_to(self.folder).as_posix()}: {problem}"
        message = message.replace(str(self.folder / "x")[:-1], "")
        if message not in self.problems:
            self.problems.append(message)
            self.announce(message)
        return message

    def load(self, name: str) -> Sample:
        """A bad scribble file or true mask is reported, and the picture opens without it."""
        image, scribbles, truth = self.pictures[name]
        try:
            pixels = read_pixels(image)
        except SegmentationError as error:
            raise SegmentationError(self.report(image, error)) from error

        def layer(path: Path | None, what: str, read: Callable[[Path], Pixels]) -> Pixels | None:
            if path is None:
                return None
            try:
                check_size((labels := read(path)).shape, pixels.shape, what)
            except SegmentationError as error:
                self.report(path, f"{error} The picture opens without it.")
                return None
            return labels

        strokes = layer(scribbles, "scribble file", lambda p: read_scribbles(p, picture=pixels))
        blank = np.zeros(pixels.shape[:2], np.uint8)
        mask = layer(truth, "true mask", read_truth)
        return Sample(pixels, blank if strokes is None else strokes, mask)


def read_course(
    folder: Path, taken: Collection[str], announce: Callable[[str], object] = print
) -> Course:
    """`taken` are the built-in samples' names, which keep their links."""
    if not folder.is_dir():
        raise SegmentationError(f"There is no folder {folder}. If the course is a zip, unpack it.")
    course = Course(folder.absolute(), announce)
    has = {
        name: name if (folder / name).is_dir() else None
        for name in ("images", "scribbles", "truth")
    }
    has_lesson = (folder / LESSON_FILE).is_file()
    if not (has["images"] or has_lesson):
        raise SegmentationError(
            f"{folder} is not a course: it has neither images/ nor {LESSON_FILE}."
        )
    cases = []
    try:
        if has["images"]:
            cases = find_cases(course.folder, "images", has["scribbles"], has["truth"])
    except SegmentationError as error:
        if not has_lesson:
            raise
        course.report(course.folder / "images", error)
    for case in cases:
        _add_pictures(course, case, taken, {each.name for each in cases})
    for path in course.folder.rglob("*.[zZ][iI][pP]"):
        course.projects[composed(path.relative_to(course.folder).as_posix())] = path
    return course


def _add_pictures(course: Course, case: Case, taken: Collection[str], stems: set[str]) -> None:
    if not case.image.files:
        for path in (*case.scribbles.files, *case.truth.files):
            course.report(path, "There is no picture of this name in images/.")
        return
    layers = []
    for entry in case.scribbles, case.truth:
        usable = [path for path in entry.files if _looks_like_a_picture(course, path)]
        for path in usable[1:]:
            course.report(
                path, f"It is not used, because {usable[0].name} is for the same picture."
            )
        layers.append(usable[0] if usable else None)
    for image in case.image.files:
        if not _looks_like_a_picture(course, image):
            continue
        name = case.name if len(case.image.files) == 1 else composed(image.name)
        while name in taken or (name != case.name and name in stems):
            name = f"course-{name}"
        if name != case.name:
            course.report(
                image, f"Another picture is called {case.name}, so links call this one {name}."
            )
        course.pictures[name] = CoursePicture(image, *layers)


def _looks_like_a_picture(course: Course, path: Path) -> bool:
    """By its first bytes. Damage further in shows when the picture is first opened."""
    try:
        with path.open("rb") as file:
            start = file.read(64)
    except OSError as error:
        course.report(path, f"It cannot be read: {error.strerror}.")
        return False
    is_known = any(re.match(signature, start, re.DOTALL) for signature in DECODERS)
    if not is_known:
        course.report(path, "It is damaged, or is not in a picture format. It is left out.")
    return is_known


def read_lesson(path: Path) -> Lesson:
    with explaining_failures("lesson"):
        if path.stat().st_size > MAX_LESSON_BYTES:
            raise SegmentationError(
                f"{path.name} is over the limit of {MAX_LESSON_BYTES // 2**10} kB."
            )
        content = path.read_bytes()
    try:
        is_utf_16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = content.decode("utf-16" if is_utf_16 else "utf-8-sig")
    except UnicodeDecodeError as error:  # Older encodings cannot be told apart reliably.
        line = content.count(b"\n", 0, error.start) + 1
        raise SegmentationError(
            f"{path.name}, line {line}: a letter is not in UTF-8. Save the file again as UTF-8."
        ) from None
    lesson = parse_lesson(text)
    if not lesson.steps:
        raise SegmentationError(
            f"{path.name} has no steps. Begin each with a line such as: ## The first step"
        )
    return lesson
