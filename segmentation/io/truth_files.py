"""Reading true masks."""

from dataclasses import replace
from typing import Any

import numpy as np

from segmentation.arrays import Bytes
from segmentation.errors import SegmentationError
from segmentation.imaging.truth import IGNORED, INSIDE, LAST_LABEL, OUTSIDE, VOID
from segmentation.io.decoding import PictureSource, decode
from segmentation.io.labels.meanings import Classes, UnclearLabels, named_labels
from segmentation.io.labels.numbers import grey_numbers, label_numbers
from segmentation.io.labels.surveying import rgba_of, survey
from segmentation.io.labels.swatches import (
    BLACK,
    MID_GREY,
    TRANSPARENT,
    VOC_COLOURS,
    WHITE,
    Key,
    Survey,
    survey_of,
)
from segmentation.io.pictures import notes_on, warn_of
from segmentation.limits import MAX_CLASSES
from segmentation.scribbles import BACKGROUND, FOREGROUND, UNMARKED

# Black, mid-grey and white, as 8 bits, 16 bits and floats store them.
TRIMAPS: tuple[set[Any], ...] = ({0, 128, 255}, {0, 32768, 65535}, {0, 32896, 65535}, {0, 0.5, 1})
FULL_SCALE = (255, 65535)


def read_truth(
    source: PictureSource, classes: Classes | None = None, keep_classes: bool = False
) -> Bytes:
    """Read a true mask: white, coloured or numbered on black, or opaque on transparent.

    Parameters
    ----------
    source : path, bytes, binary file or PIL.Image.Image
    classes : dict, optional
        The class of each value or (r, g, b) colour in the file: 1 for the object, 2 for the
        background and 0 to ignore. What it does not name is ignored, or is the background if it
        names none. A file that follows no convention needs this, and is refused with a list of
        what it holds.
    keep_classes : bool, optional
        Return the file's class numbers, and not one object against its background.

    Returns
    -------
    truth : (H, W) ndarray of uint8
        255 object, 0 background and 128 ignored. With `keep_classes`, 1, 2, 3, … and 0 ignored.

    Examples
    --------
    >>> from PIL import Image
    >>> voc = Image.fromarray(np.uint8([[0, 7, 15, 255]]))
    >>> read_truth(voc)
    array([[  0, 255, 255, 128]], dtype=uint8)
    >>> read_truth(voc, keep_classes=True)
    array([[ 0,  7, 15,  0]], dtype=uint8)
    """
    found = survey_truth(source)
    warn_of(found.notes)
    return paint_truth(found, classes, keep_classes)


def paint_truth(found: Survey, classes: Classes | None, keep_classes: bool = False) -> Bytes:
    if keep_classes:
        return found.paint(class_labels(found) if classes is None else named_labels(found, classes))
    labels = truth_labels(found) if classes is None else _named_sides(found, classes)
    return found.paint(as_levels(labels))


def as_levels(labels: list[int]) -> list[int]:
    """From the labels of scribbles to the levels of a two-class true mask."""
    return [{UNMARKED: IGNORED, FOREGROUND: INSIDE}.get(label, OUTSIDE) for label in labels]


def survey_truth(source: PictureSource) -> Survey:
    raster = decode(source, "true mask")
    found = survey(raster)
    is_drawn = found and (found.is_exact or _is_black_and_white(found))
    if not is_drawn and (alpha := rgba_of(raster)[..., 3]).min() == 0:  # A cut-out.
        is_opaque = (alpha > alpha.max() // 2).view(np.uint8)
        found = survey_of([TRANSPARENT, 255], [BLACK, WHITE], is_opaque, is_exact=False)
    if found:
        return replace(found, notes=notes_on(raster, "true mask"))
    raise SegmentationError(
        "The true mask is not black and white, nor a few distinct colours. Save it as a PNG "
        "with the object white (255), the background black (0) and pixels to ignore grey (128)."
    )


def _is_black_and_white(found: Survey) -> bool:
    return {0, 255} <= set(found.keys) <= {0, 128, 255, TRANSPARENT}


def truth_labels(found: Survey) -> list[int]:
    """Each swatch as FOREGROUND, BACKGROUND or UNMARKED (ignored), if a convention fits."""
    keys = found.keys
    if {(255, 0), (0, 255)} <= {(swatch.key, swatch.palette_index) for swatch in found.swatches}:
        raise UnclearLabels(
            "The true mask stores white as 0 and black as 255, so either may be the object.",
            found,
        )
    is_opaque = TRANSPARENT in keys and not _is_black_and_white(found)
    ground = {TRANSPARENT} if is_opaque else {TRANSPARENT, 0} & set(keys)
    if ground or keys in ([1], [255], [65535]):
        marks = [key for key in keys if key not in ground]
        ignored = _ignored(found, marks) if len(marks) > 1 else None
        meanings = dict.fromkeys(ground, BACKGROUND) | {ignored: UNMARKED}
        return [meanings.get(key, FOREGROUND) for key in keys]
    # A table of label colours, as in ImageJ, need not start with black.
    if 0 in (numbers := label_numbers(found, VOID) or []):
        return [{0: BACKGROUND, VOID: UNMARKED}.get(number, FOREGROUND) for number in numbers]
    raise UnclearLabels(
        "The true mask is not black and white: it has no black.", found, _sides(found)
    )


def _ignored(found: Survey, marks: list[Any]) -> Any:
    """Which of several marks, if any, stands for pixels to ignore. The others are objects."""
    if any(isinstance(key, tuple) for key in marks):
        for swatch in found.swatches:
            is_void = swatch.palette_index == VOID and label_numbers(found, LAST_LABEL)
            if is_void or swatch.colour == VOC_COLOURS[VOID]:
                return swatch.key
        is_voc = {swatch.colour for swatch in found.swatches} <= set(VOC_COLOURS)
        return None if is_voc else MID_GREY[0]
    for levels in TRIMAPS:
        if {0, *marks} == levels:
            return sorted(levels)[1]
    numbers = grey_numbers(found)
    is_like_a_trimap = len(marks) == 2 and min(marks) == MID_GREY[0]
    if numbers and max(numbers) not in FULL_SCALE and not is_like_a_trimap:
        return None
    if numbers and sorted(numbers)[-2] <= LAST_LABEL:
        return max(numbers)
    raise UnclearLabels(
        "The true mask has greys that may be objects or pixels to ignore.", found, _sides(found)
    )


def _sides(found: Survey) -> list[Key]:
    """A guess at the object and its background, for an example: the two commonest swatches."""
    first, *others = found.keys
    return [255, 0] if {0, 255} <= set(found.keys) else [*others[:1], first]


def _named_sides(found: Survey, classes: Classes) -> list[int]:
    labels = named_labels(found, classes)
    if max(classes.values()) > FOREGROUND:
        return labels
    is_named = named_labels(found, dict.fromkeys(classes, FOREGROUND))
    if all(is_named) and UNMARKED in labels:
        raise SegmentationError(
            "The classes leave the true mask no background. Give it class 2: 0 means ignored."
        )
    return [label if named else BACKGROUND for label, named in zip(labels, is_named, strict=True)]


def class_labels(found: Survey) -> list[int]:
    """Each swatch's class number, and 0 for pixels to ignore."""
    colours = [swatch.colour for swatch in found.swatches]
    numbers = label_numbers(found, VOID - 1)
    if numbers is None and set(colours) <= set(VOC_COLOURS):
        numbers = [VOC_COLOURS.index(colour) for colour in colours]
    # White beside large numbers, or alone on black, is a class or an object, and not void.
    others = [number for number in numbers or () if number not in (0, VOID)]
    if numbers is None or (VOID in numbers and not 0 < max(others, default=0) <= LAST_LABEL):
        raise UnclearLabels(
            "The true mask does not hold class numbers.", found, found.keys[:MAX_CLASSES]
        )
    return [number % VOID for number in numbers]
