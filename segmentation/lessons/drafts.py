"""A lesson that someone is building, and the course folder that it becomes.

Each step is a file of its own, so two tabs never overwrite each other's steps.
"""

import io
import json
import re
import secrets
import time
import zipfile
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path, PurePosixPath

from segmentation.errors import SegmentationError
from segmentation.io.files import write_atomically, zip_files
from segmentation.lessons.courses import LESSON_FILE
from segmentation.lessons.lesson_files import parse_lesson


@dataclass(frozen=True)
class DraftStep:
    id: str
    position: float
    title: str
    address: str | None = None  # If there is none, the experiment is the project file <id>.zip.
    upload: str | None = None  # The picture's name, if it is not one of the built-in samples.
    text: str = ""
    answer: str = ""

    def markdown(self, link: str) -> str:
        parts = [
            f"## {' '.join(self.title.split()) or 'Step'}",
            f"[The experiment]({link})",
            self.text,
        ]
        if self.answer.strip():
            parts += ["<details><summary>Answer</summary>", self.answer, "</details>"]
        return "\n\n".join(part.strip() for part in parts if part.strip()) + "\n\n"


@dataclass(frozen=True)
class Draft:
    folder: Path

    def steps(self) -> list[DraftStep]:
        found = []
        for path in self.folder.glob("*.json"):
            with suppress(OSError, ValueError, TypeError):  # Another tab may just have deleted it.
                found.append(DraftStep(**json.loads(path.read_bytes())))
        return sorted(found, key=lambda step: step.position)

    def add(self, title: str, view: str | bytes, upload: str | None = None) -> None:
        """`view` is an address, or the content of a project file."""
        step = DraftStep(secrets.token_hex(8), time.time(), title, upload=upload)
        if isinstance(view, bytes):
            write_atomically(self._project(step), view)
        self._save(replace(step, address=view if isinstance(view, str) else None))

    def change(self, step_id: str, **parts: str | float) -> None:
        for step in self.steps():
            if step.id == step_id:
                self._save(replace(step, **parts))  # type: ignore[arg-type]

    def swap(self, first: DraftStep, second: DraftStep) -> None:
        self.change(first.id, position=second.position)
        self.change(second.id, position=first.position)

    def remove(self, step: DraftStep) -> None:
        (self.folder / f"{step.id}.json").unlink(missing_ok=True)
        self._project(step).unlink(missing_ok=True)

    def encode(self) -> bytes:
        """The course's folder as a zip."""
        if not (steps := self.steps()):
            raise SegmentationError("The lesson has no steps yet.")
        members: dict[str, bytes] = {}
        text = "# Lesson\n\n"
        for number, step in enumerate(steps, 1):
            if problem := problem_in(step):
                raise SegmentationError(f"Step {number}: {problem}")
            # Students' work names this file, so its name must not depend on the steps' order.
            link = step.address or f"steps/{step.id}.zip"
            text += step.markdown(link)
            if not step.address:
                members[link] = self._project(step).read_bytes()
                if step.upload:
                    members |= _gallery_files(step.upload, members[link], members)
        return zip_files({LESSON_FILE: text.encode(), **members})

    def _save(self, step: DraftStep) -> None:
        write_atomically(self.folder / f"{step.id}.json", json.dumps(asdict(step)).encode())

    def _project(self, step: DraftStep) -> Path:
        return self.folder / f"{step.id}.zip"


def problem_in(step: DraftStep) -> str | None:
    """Why a step's text would not come back as one step, if it would not."""
    count = len(parse_lesson(step.markdown("/") + "## Next").steps)
    if count > 2:
        return "A line that begins with ## would start another step. Use ### instead."
    return "A block of code is not closed. End it with ```." if count < 2 else None


def _gallery_files(title: str, project: bytes, members: dict[str, bytes]) -> dict[str, bytes]:
    """The project's picture and marks as files of the course, if it is not there already."""
    with zipfile.ZipFile(io.BytesIO(project)) as archive:
        names = archive.namelist()
        if "image.png" not in names or archive.read("image.png") in members.values():
            return {}
        stem = re.sub(r"[^\w-]+", "-", PurePosixPath(title).stem).strip("-")[:60] or "picture"
        while f"images/{stem}.png".casefold() in map(str.casefold, members):
            stem += "-2"
        folders = {"image.png": "images", "scribbles.png": "scribbles", "truth.png": "truth"}
        return {
            f"{folders[name]}/{stem}.png": archive.read(name) for name in folders if name in names
        }
