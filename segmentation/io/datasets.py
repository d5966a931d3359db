"""A folder of pictures, scribbles and true masks, matched by their names."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from segmentation.errors import SegmentationError

EXTENSIONS = "jpe?g|jpe|jfif|mpo|a?png|webp|hei[cf]|hif|avif|tiff?|btf|bmp|dib|gif|p[bfgnp]m"
# Words that say what a file is, and not which picture it belongs to.
ROLES = (
    "images?|img|photo|masks?|cp_masks|gt|(ground)?_?truth|labels?|(simple )?seg(mentation)?|"
    f"anno(tations?)?|scribbles?|strokes|seeds|trimap|alpha|ome|{EXTENSIONS}"
)
AFFIXES = re.compile(rf"^(({ROLES})[-_. ]+)+|([-_. ]+({ROLES}))+$")
# Ways to compare two names, from the strictest.
LIKENESSES: tuple[Callable[[str], str], ...] = (
    str,
    str.casefold,
    lambda name: AFFIXES.sub("", name.casefold()),
)


@dataclass(frozen=True)
class Entry:
    """The files of one name in one subfolder. There should be exactly one."""

    folder: Path
    files: tuple[Path, ...]

    def only_file(self) -> Path:
        if not self.files:
            raise SegmentationError(
                f"{self.folder} has no file of this name in a picture format. Add one."
            )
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


def composed(name: str) -> str:
    """macOS may store é as e and an accent, and other systems store it as one character."""
    return unicodedata.normalize("NFC", name)


def find_cases(folder: Path, images: str, scribbles: str | None, truth: str | None) -> list[Case]:
    """One case for each name in any of the subfolders, so that a missing file gets noticed."""
    if not folder.is_dir():
        raise SegmentationError(f"There is no folder {folder}.")
    pictures = _files_by_name(folder, images)
    if not pictures:
        raise SegmentationError(f"{folder / images} has no pictures. Put them there.")
    listings = [pictures] + [
        {} if subfolder is None else _paired(_files_by_name(folder, subfolder), pictures)
        for subfolder in (scribbles, truth)
    ]
    return [
        Case(
            name,
            *(
                Entry(folder / (subfolder or ""), tuple(listing.get(name, ())))
                for subfolder, listing in zip((images, scribbles, truth), listings, strict=True)
            ),
        )
        for name in sorted(set().union(*listings))
    ]


def _paired(files: dict[str, list[Path]], pictures: Iterable[str]) -> dict[str, list[Path]]:
    """The files under their pictures' names. Those that fit no one picture keep their own."""
    left = dict(files)
    paired: dict[str, list[Path]] = {}
    for likeness in LIKENESSES:
        owners = defaultdict(list)
        for picture in pictures:
            if picture not in paired:
                owners[likeness(picture)].append(picture)
        for name in list(left):
            if len(candidates := owners[likeness(name)]) == 1:
                paired.setdefault(candidates[0], []).extend(left.pop(name))
    return left | paired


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
    for path in filter(_is_picture, paths):
        files[composed(path.stem)].append(path.absolute())  # A worker may be in another folder.
    return files


def _is_picture(path: Path) -> bool:
    """Hidden files and side files, such as labelme's JSON or a backup, are passed over."""
    is_named_so = re.fullmatch(EXTENSIONS, path.suffix[1:].lower())
    return bool(is_named_so) and not (path.name.startswith(".") or path.is_dir())
