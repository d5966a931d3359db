"""The files that students start from."""

import tomllib
from importlib.resources import files
from pathlib import Path

from segmentation.errors import SegmentationError
from segmentation.homework.starter.matlab import matlab_files
from segmentation.homework.starter.notebook import notebook
from segmentation.io.files import write_atomically

FOLDER = files(__name__)
TASKS = tomllib.loads((FOLDER / "tasks.toml").read_text("utf-8"))


def starter_files() -> dict[str, bytes]:
    given = {
        name: (FOLDER / name).read_text("utf-8") for name in ("write_answers.m", "source_side.m")
    }
    texts = {
        "README.txt": (FOLDER / "README.txt").read_text("utf-8"),
        "homework.ipynb": notebook(TASKS),
        **{f"matlab/{name}": text for name, text in (matlab_files(TASKS) | given).items()},
    }
    return {name: text.encode() for name, text in texts.items()}


def write_starter(folder: Path) -> list[str]:
    """Write the files that are not there yet, and return the names of those left as they were."""
    kept = []
    for name, content in starter_files().items():
        if (folder / name).exists():  # It may hold a student's work.
            kept.append(name)
            continue
        try:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SegmentationError(f"Cannot make {error.filename}: {error.strerror}.") from error
        write_atomically(folder / name, content)
    return kept
