"""The grabcut50 photographs with their scribbles and boxes, and harder cases made from them."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from segmentation.arrays import Bytes
from segmentation.boxes import Box
from segmentation.imaging.images import to_rgb_bytes
from segmentation.imaging.resizing import resize_labels
from segmentation.imaging.truth import INSIDE
from segmentation.io.box_files import read_boxes
from segmentation.io.datasets import find_cases
from segmentation.io.pictures import read_pixels
from segmentation.io.scribble_files import read_scribbles
from segmentation.io.truth_files import read_truth
from segmentation.scribbles import BACKGROUND, reduce_scribbles


class Photograph(NamedTuple):
    pixels: Bytes
    truth: Bytes
    scribbles: dict[str, Bytes]  # By the kind of scribbles.
    box: Box | None = None


def load_photographs(data: Path) -> list[Photograph]:
    folder = data / "grabcut50"
    boxes, _ = read_boxes(folder / "boxes.csv")
    photographs = []
    for case in find_cases(folder, "images", "scribbles-sparse", "truth"):
        sparse = read_scribbles(case.scribbles.only_file())
        scribbles = {
            "Sparse": sparse,
            "Detailed": read_scribbles(folder / "scribbles-detailed" / f"{case.name}.png"),
            "One background stroke": largest_background_stroke(sparse),
        }
        pixels = to_rgb_bytes(read_pixels(case.image.only_file()))
        truth = read_truth(case.truth.only_file())
        photographs.append(Photograph(pixels, truth, scribbles, boxes[case.name]))
    return photographs


def largest_background_stroke(scribbles: Bytes) -> Bytes:
    strokes, _ = ndimage.label(scribbles == BACKGROUND, np.ones((3, 3)))
    largest = 1 + np.bincount(strokes.ravel())[1:].argmax()
    return scribbles * ((strokes == 0) | (strokes == largest))


def small_in_clutter(photographs: list[Photograph]) -> list[Photograph]:
    """Shrink each object, with its sparse scribbles, and paste it into another photograph."""
    random = np.random.default_rng(0)
    collages = []
    for source, ground in zip(photographs, photographs[17:] + photographs[:17], strict=True):
        ground_shape = np.array(ground.truth.shape)
        scale = random.uniform(0.35, 0.7) * min(ground_shape / source.truth.shape)
        height, width = (round(scale * side) for side in source.truth.shape)
        top, left = random.integers(ground_shape - (height, width))
        window = np.s_[top : top + height, left : left + width]
        small, alpha = (
            Image.fromarray(layer).resize((width, height), Image.Resampling.BILINEAR)
            for layer in (source.pixels, (source.truth == INSIDE) * np.uint8(255))
        )
        collage = Image.fromarray(ground.pixels).copy()
        collage.paste(small, (left, top), alpha)
        truth, strokes = np.zeros_like(ground.truth), np.zeros_like(ground.truth)
        truth[window] = resize_labels(source.truth, (height, width))
        strokes[window] = reduce_scribbles(source.scribbles["Sparse"], (height, width))
        collages.append(Photograph(np.asarray(collage), truth, {"Small in clutter": strokes}))
    return collages
