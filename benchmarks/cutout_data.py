"""The photographs of grabcut50 and cluttered34, each with several ways to start a cut-out."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from segmentation.arrays import Bytes
from segmentation.boxes import Box
from segmentation.imaging.images import to_rgb_bytes
from segmentation.imaging.truth import INSIDE
from segmentation.imaging.windows import window_round
from segmentation.io.box_files import read_boxes
from segmentation.io.pictures import read_pixels
from segmentation.io.scribble_files import read_scribbles
from segmentation.io.truth_files import read_truth
from segmentation.scribbles import BACKGROUND

DATA_SETS = ("cluttered34", "grabcut50")
BOX_MARGIN = 10  # Round the truth, where a data set has no boxes.


class Photograph(NamedTuple):
    data_set: str
    name: str
    pixels: Bytes
    truth: Bytes
    scribbles: dict[str, Bytes]  # By the kind of scribbles.
    box: Box


def load_photographs(data: Path, *data_sets: str) -> list[Photograph]:
    return [
        load_photograph(data, data_set, path.stem)
        for data_set in data_sets or DATA_SETS
        for path in sorted((data / data_set / "images").iterdir())
    ]


def load_photograph(data: Path, data_set: str, name: str) -> Photograph:
    folder = data / data_set
    pixels = to_rgb_bytes(read_pixels(next((folder / "images").glob(f"{name}.*"))))
    truth = read_truth(folder / "truth" / f"{name}.png")
    sparse = read_scribbles(folder / "scribbles-sparse" / f"{name}.png")
    scribbles = {"Sparse": sparse, "One background stroke": largest_background_stroke(sparse)}
    if data_set == "grabcut50":
        scribbles["Detailed"] = read_scribbles(folder / "scribbles-detailed" / f"{name}.png")
        box = read_boxes(folder / "boxes.csv")[0][name]
    else:
        rows, columns = window_round(truth == INSIDE, BOX_MARGIN)
        box = columns.start, rows.start, columns.stop, rows.stop
    return Photograph(data_set, name, pixels, truth, scribbles, box)


def largest_background_stroke(scribbles: Bytes) -> Bytes:
    strokes, _ = ndimage.label(scribbles == BACKGROUND, np.ones((3, 3)))
    largest = 1 + np.bincount(strokes.ravel())[1:].argmax()
    return scribbles * ((strokes == 0) | (strokes == largest))
