"""Boxes as a CSV file with the columns name, x0, y0, x1 and y1."""

import csv
import io
import json
import re
from collections.abc import Collection, Iterator
from pathlib import Path, PureWindowsPath

from segmentation.boxes import Box, check_box
from segmentation.errors import SegmentationError
from segmentation.io.datasets import composed
from segmentation.io.files import explaining_failures

COLUMNS = ("name", "x0", "y0", "x1", "y1")
NUMBER = re.compile(r"[+-]?\d{1,9}([.,]\d+)?(e[+-]?\d{1,2})?", re.IGNORECASE)
MAY_BE_THOUSANDS = re.compile(r"[1-9]\d?[.,]\d{3}")  # 1,000 and 1.000 could be 1 or 1000.
# What Excel's plain "CSV" means on Windows and on a Mac, in various countries.
CODE_PAGES = (
    *(f"cp{number}" for number in (*range(1250, 1259), 437, 850, 874, 932, 936, 949, 950)),
    "mac_roman",
)


def read_boxes(path: Path, pictures: Collection[str] = ()) -> tuple[dict[str, Box], list[str]]:
    """Each name's box, and what is wrong with the rows that give none.

    A file that is not Unicode does not say its encoding, so the names of `pictures` decide it.
    """
    boxes: dict[str, Box] = {}
    problems = []
    with explaining_failures("box file"):
        content = path.read_bytes()
        try:
            text, is_unicode = content.decode(json.detect_encoding(content)), True
        except UnicodeError:
            text, is_unicode = content.decode("ascii", "surrogateescape"), False
        delimiter, rows = _table(text, path)
    # A mark is decimal if another number shows so. Between commas, the point always is.
    decimal_marks = {"."} if delimiter == "," else set()
    for _, (_, *sides) in rows:
        decimal_marks.update(*(side for side in sides if not MAY_BE_THOUSANDS.fullmatch(side)))
    for line, (name, *sides) in rows:
        try:
            if not name:
                raise SegmentationError("The name is empty. Give the picture's file name.")
            name = composed(name) if is_unicode or name.isascii() else _decoded(name, pictures)
            box = check_box([_number(side, decimal_marks) for side in sides])
            if boxes.setdefault(PureWindowsPath(name).name, box) != box:
                raise SegmentationError(f"{name} already has another box. Keep one of them.")
        except SegmentationError as error:
            problems.append(f"{path.name}, line {line}: {error}")
    return boxes, problems


def _table(text: str, path: Path) -> tuple[str, list[tuple[int, list[str]]]]:
    """The delimiter, and the line number and five cells of each row that is not empty."""
    for delimiter in ",;\t|" if "\0" not in text else "":
        lines = _lines(text, delimiter)
        for _, row in lines:
            header = [cell.lower() for cell in row]
            if set(COLUMNS) <= set(header):
                rows = (
                    (n, dict(zip(header, cells, strict=False))) for n, cells in lines if any(cells)
                )
                return delimiter, [(n, [row.get(name, "") for name in COLUMNS]) for n, row in rows]
    raise SegmentationError(
        f"{path} has no header. Save it as CSV, and start it with the line {','.join(COLUMNS)}"
    )


def _lines(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    return ((reader.line_num, [cell.strip() for cell in row]) for row in reader)


def _decoded(name: str, pictures: Collection[str]) -> str:
    stored = name.encode("ascii", "surrogateescape")
    readings = {PureWindowsPath(composed(stored.decode(page, "replace"))) for page in CODE_PAGES}
    known = [each.name for each in readings if each.name in pictures or each.stem in pictures]
    if len(known) != 1:
        raise SegmentationError(
            f"The file's encoding is not UTF-8, and it is unclear which picture "
            f"{stored.decode('ascii', 'replace')!r:.60} is. In Excel, save it as CSV UTF-8."
        )
    return known[0]


def _number(text: str, decimal_marks: set[str]) -> float:
    is_unclear = MAY_BE_THOUSANDS.fullmatch(text) and text[-4] not in decimal_marks
    if is_unclear or not NUMBER.fullmatch(text):
        raise SegmentationError(
            f"{text!r:.40} is not clearly a number of pixels. Write it as in 1200 or 35.4."
        )
    return float(text.replace(",", "."))
