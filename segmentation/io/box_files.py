"""Boxes as a CSV file with the columns name, x0, y0, x1 and y1."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from charset_normalizer import from_bytes

from segmentation.boxes import Box, check_box
from segmentation.errors import SegmentationError
from segmentation.io.files import explaining_failures

COLUMNS = ("name", "x0", "y0", "x1", "y1")
# Spreadsheets write 12 as 12.0 or 12,00 too. But 1,000 and 1.000 could be either 1 or 1000.
WHOLE_NUMBER = re.compile(r"([+-]?\d{1,9})(?:[.,]0{1,2})?")


def read_boxes(path: Path) -> tuple[dict[str, Box], list[str]]:
    """Each name's box, and what is wrong with the rows that give none."""
    boxes: dict[str, Box] = {}
    problems = []
    with explaining_failures("box file"):
        rows = list(_rows(path))
    for line, (name, *sides) in rows:
        try:
            if not name:
                raise SegmentationError("The name is empty. Give the picture's file name.")
            box = check_box([_whole_number(side) for side in sides])
            if boxes.setdefault(name, box) != box:
                raise SegmentationError(f"{name} already has another box. Keep one of them.")
        except SegmentationError as error:
            problems.append(f"{path.name}, line {line}: {error}")
    return boxes, problems


def _rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """The line number and the five cells of each row under the header that is not empty."""
    lines = str(from_bytes(path.read_bytes()).best() or "").splitlines()
    for delimiter in ",;\t|":
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        for row in reader:
            header = [cell.strip().lower() for cell in row]
            if set(COLUMNS) <= set(header):
                for values in reader:
                    cells = dict(zip(header, map(str.strip, values), strict=False))
                    if any(cells.values()):
                        yield reader.line_num, [cells.get(column, "") for column in COLUMNS]
                return
    raise SegmentationError(f"{path} has no header. Start it with the line {','.join(COLUMNS)}")


def _whole_number(text: str) -> int:
    if not (match := WHOLE_NUMBER.fullmatch(text)):
        raise SegmentationError(
            f"{text!r:.40} is not a number of pixels. Write digits, as in 1200."
        )
    return int(match[1])
