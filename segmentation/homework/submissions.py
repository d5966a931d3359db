"""Find each student's answers files among the folders and zips that a course site exports."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from segmentation.errors import SegmentationError
from segmentation.homework.answer_files import read_limited
from segmentation.io.files import explaining_failures
from segmentation.limits import MAX_INNER_ZIP_BYTES, MAX_ZIP_DEPTH

Parts = tuple[str, ...]  # A path that may lead into zips.

SUFFIXES = (".npz", ".mat")
# Such a file's name says nothing about its student. A browser adds the number.
USUAL_NAME = re.compile(r"answers( ?\(\d+\))?", re.IGNORECASE)
MOODLE_FOLDER = re.compile(r"(.+)_\d+_assignsubmission_.*")


class File(NamedTuple):
    parts: Parts
    content: bytes | None = None  # Only a possible answers file is read.
    problem: str = ""


class Submission(NamedTuple):
    student: str
    place: str
    files: list[File]  # Empty if the student's folder or zip holds no answers file.


def find_submissions(source: Path) -> list[Submission]:
    if not source.exists():
        raise SegmentationError(f"There is no folder or file {source}.")
    root = source if source.is_dir() else source.parent
    files = [
        file
        for path in (sorted(source.rglob("*")) if source.is_dir() else [source])
        if path.is_file()
        for file in _read(path.relative_to(root).parts, partial(path.open, "rb"), depth=0)
    ]
    return _by_student(files)


def _read(parts: Parts, opener: Callable[[], IO], depth: int) -> Iterator[File]:
    if any(part.startswith(".") or part == "__MACOSX" for part in parts):
        return
    suffix = PurePosixPath(parts[-1]).suffix.lower()
    if suffix not in (*SUFFIXES, ".zip"):
        yield File(parts)
        return
    try:
        with explaining_failures("zip" if suffix == ".zip" else "answers file"), opener() as file:
            if suffix == ".zip":
                yield from _read_zip(parts, file, depth)
            else:
                yield File(parts, read_limited(file))
    except SegmentationError as error:
        yield File(parts, problem=str(error))


def _read_zip(parts: Parts, file: IO[bytes], depth: int) -> Iterator[File]:
    """Nothing is unpacked to the disk, so a member's name can do no harm."""
    if depth >= MAX_ZIP_DEPTH:
        raise SegmentationError(f"Zips are opened only {MAX_ZIP_DEPTH} deep. Unpack this one.")
    if depth:  # Seeking in a packed member would unpack it again each time.
        file = io.BytesIO(content := file.read(MAX_INNER_ZIP_BYTES + 1))
        if len(content) > MAX_INNER_ZIP_BYTES:
            limit = MAX_INNER_ZIP_BYTES // 2**20
            raise SegmentationError(f"A zip inside a zip may have up to {limit} MB. Unpack it.")
    with zipfile.ZipFile(file) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        if not members:
            raise SegmentationError("The zip is empty.")
        for member in members:
            inner = [part for part in re.split(r"[/\\]", member.filename) if part.strip(".")]
            yield from _read(
                (*parts, *(inner or ["file"])), partial(archive.open, member), depth + 1
            )


def _by_student(files: list[File]) -> list[Submission]:
    """A student's place is the outermost folder, zip or file that holds nobody else's answers."""
    candidates = [file for file in files if file.content is not None or file.problem]
    homes = {_home(file.parts) for file in candidates}
    homes_within = defaultdict(set)
    for home in homes:
        for prefix in _prefixes(home):
            homes_within[prefix].add(home)
    for home in sorted(homes, key=len, reverse=True):
        # One more file beneath a student's answers is theirs too. Many more make it a class.
        if len(beneath := homes_within[home] - {home}) == 1:
            for prefix in _prefixes(home):
                homes_within[prefix] -= beneath

    def place_of(parts: Parts) -> Parts:
        prefixes = _prefixes(parts)
        named = [each for each in prefixes if MOODLE_FOLDER.fullmatch(each[-1])]
        return (named or [each for each in prefixes if len(homes_within[each]) <= 1] or [parts])[0]

    found: dict[Parts, list[File]] = defaultdict(list)
    for file in files:
        place = place_of(file.parts)
        if file.content is not None or file.problem:
            found[place].append(file)
        elif place != file.parts:  # A loose file of another kind is nobody's submission.
            found.setdefault(place, [])
    submissions = [
        Submission(_student(place), "/".join(place), each) for place, each in found.items()
    ]
    return sorted(submissions, key=lambda each: (each.student.casefold(), each.place))


def _home(parts: Parts) -> Parts:
    """The part of a file's path that can name its student."""
    is_anonymous = USUAL_NAME.fullmatch(PurePosixPath(parts[-1]).stem)
    return parts[:-1] if is_anonymous and len(parts) > 1 else parts


def _prefixes(parts: Parts) -> list[Parts]:
    return [parts[: end + 1] for end in range(len(parts))]


def _student(place: Parts) -> str:
    name = place[-1] if _home(place) == place else "/".join(place)
    if moodle := MOODLE_FOLDER.fullmatch(name):
        return moodle[1]
    name = re.sub(r"\.(npz|mat|zip)$", "", name, flags=re.IGNORECASE)
    return re.sub(r"(?<=.)[ _-]+answers$", "", name, flags=re.IGNORECASE)
