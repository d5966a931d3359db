"""Reading true masks."""

from dataclasses import replace

import numpy as np

from segmentation.arrays import Bytes
from segmentation.errors import SegmentationError
from segmentation.imaging.truth import IGNORED, INSIDE, OUTSIDE, VOID
from segmentation.io.decoding import PictureSource, decode
from segmentation.io.labels.conventions import BLACK_AND_WHITE, TRUE_CLASSES, TRUE_MASKS, labels_by
from segmentation.io.labels.meanings import Classes, UnclearLabels, named_labels
from segmentation.io.labels.surveying import rgba_of, survey
from segmentation.io.labels.swatches import BLACK, TRANSPARENT, WHITE, Survey, Swatch, survey_of
from segmentation.io.pictures import notes_on, warn_of
from segmentation.limits import MAX_CLASSES
from segmentation.scribbles import BACKGROUND, FOREGROUND, UNMARKED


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
    is_drawn = found and (found.is_exact or {0, 255} <= set(found.keys) <= set(BLACK_AND_WHITE))
    if not is_drawn and (alpha := rgba_of(raster)[..., 3]).min() == 0:  # A cut-out.
        is_opaque = (alpha > alpha.max() // 2).view(np.uint8)
        found = survey_of([Swatch(TRANSPARENT, BLACK), Swatch(255, WHITE)], is_opaque, False)
    if found:
        return replace(found, notes=notes_on(raster, "true mask"))
    raise SegmentationError(
        "The true mask is not black and white, nor a few distinct colours. Save it as a PNG "
        "with the object white (255), the background black (0) and pixels to ignore grey (128)."
    )


def truth_labels(found: Survey) -> list[int]:
    """Each swatch as FOREGROUND, BACKGROUND or UNMARKED (ignored), if a convention fits."""
    if {(255, 0), (0, 255)} <= {(swatch.key, swatch.palette_index) for swatch in found.swatches}:
        raise UnclearLabels(
            "The true mask stores white as 0 and black as 255, so either may be the object.", found
        )
    if labels := labels_by(TRUE_MASKS, found):
        return labels
    raise UnclearLabels(
        "The true mask is not black and white: it has no black, or it has greys that may be "
        "objects or pixels to ignore.",
        found,
        likely=[255, 0] if {0, 255} <= set(found.keys) else found.keys[1::-1],
    )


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
    if numbers := labels_by(TRUE_CLASSES, found):
        return [number % VOID for number in numbers]
    raise UnclearLabels(
        "The true mask does not hold class numbers.", found, found.keys[:MAX_CLASSES]
    )
