"""How much of a picture each class covers, and in how many regions."""

import csv
import io
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from segmentation.arrays import Bytes
from segmentation.imaging.metrics import region_count
from segmentation.io.files import spreadsheet_text


class ClassArea(NamedTuple):
    label: int
    name: str
    pixels: int
    share: float  # Of the picture, from 0 to 1.
    regions: int  # Pixels that touch at a side or a corner belong to one region.


def class_areas(labels: Bytes, names: Sequence[str]) -> list[ClassArea]:
    """One entry for each of the names, which belong to the labels 1, 2, …."""
    areas = []
    for label, name in enumerate(names, 1):
        pixels = int(np.count_nonzero(members := labels == label))
        areas.append(ClassArea(label, name, pixels, pixels / labels.size, region_count(members)))
    return areas


def encode_areas(areas: Sequence[ClassArea]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(ClassArea._fields)
    for label, name, pixels, share, regions in areas:
        writer.writerow([label, spreadsheet_text(name), pixels, f"{share:.6f}", regions])
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles accents.
