"""A folder of pictures, scribbles and true masks, matched by their names."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from segmentation.errors import SegmentationError

# What file managers leave behind, besides hidden files.
CLUTTER = ("thumbs.db", "desktop.ini")


@dataclass(frozen=True)
class Entry:
    """The files of one name in one subfolder. There should be exactly one."""

    folder: Path
    files: tuple[Path, ...]

    def only_file(self) -> Path:
        if not self.files:
            raise SegmentationError(f"{self.folder} has no file of this name. Add one.")
        if len(self.files) > 1:
            names = " and ".join(file.name for file in self.files)
            raise SegmentationError(f"{self.folder} has {names}. Keep one of them.")
        return self.files[0]


@dataclass(frozen=True)
class Case:
    name: str
    image: Entry
    scribbles: Entry
    truth: Entry


def find_cases(folder: Path, images: str, scribbles: str | None, truth: str) -> list[Case]:
    """One case for each name in any of the subfolders, so that a missing file gets noticed."""
    if not folder.is_dir():
        raise SegmentationError(f"There is no folder {folder}.")
    subfolders = images, scribbles, truth
    listings = [{} if name is None else _files_by_name(folder, name) for name in subfolders]
    if not listings[0]:
        raise SegmentationError(f"{folder / images} is empty. Put the pictures there.")
    return [
        Case(
            name,
            *(
                Entry(folder / (subfolder or ""), tuple(listing.get(name, ())))
                for subfolder, listing in zip(subfolders, listings, strict=True)
            ),
        )
        for name in sorted(set().union(*listings))
    ]


def _files_by_name(folder: Path, subfolder: str) -> dict[str, list[Path]]:
    try:
        paths = sorted((folder / subfolder).iterdir())
    except OSError as error:
        others = ", ".join(sorted(path.name for path in folder.glob("*/"))) or "none"
        raise SegmentationError(
            f"Cannot read {folder / subfolder}: {error.strerror}. Name the subfolders with "
            f"--images, --scribbles and --truth. Those in {folder} are: {others:.200}."
        ) from error
    files = defaultdict(list)
    for path in paths:
        if not (path.name.startswith(".") or path.name.lower() in CLUTTER or path.is_dir()):
            files[path.stem].append(path.absolute())  # A worker may be in another folder.
    return files
