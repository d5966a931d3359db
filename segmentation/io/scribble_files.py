"""Scribbles as files: pictures of class numbers, or of red and blue strokes."""

from dataclasses import replace

from numpy.typing import ArrayLike
from PIL import Image

from segmentation.arrays import Bytes, Pixels
from segmentation.errors import SegmentationError
from segmentation.imaging.images import check_pixels, to_rgb_bytes
from segmentation.imaging.rasters import Raster, as_shown
from segmentation.imaging.resizing import check_size
from segmentation.io.decoding import PictureSource, decode
from segmentation.io.files import encode_png
from segmentation.io.labels.conventions import SCRIBBLES, labels_by, may_be_opencvs, number
from segmentation.io.labels.meanings import Classes, UnclearLabels, named_labels
from segmentation.io.labels.soft_edges import is_copy, soft_survey
from segmentation.io.labels.surveying import rgba_of, survey
from segmentation.io.labels.swatches import SCRIBBLE_COLOURS, Survey
from segmentation.io.pictures import notes_on, warn_of
from segmentation.limits import MAX_CLASSES
from segmentation.scribbles import BACKGROUND


def read_scribbles(
    source: PictureSource, classes: Classes | None = None, picture: ArrayLike | None = None
) -> Bytes:
    """Read scribbles: class numbers, or red and blue strokes on a plain ground.

    Parameters
    ----------
    source : path, bytes, binary file or PIL.Image.Image
    classes : dict, optional
        The class of each value or (r, g, b) colour in the file; all else is unmarked. A file that
        follows no convention needs this, and is refused with a list of what it holds.
    picture : (H, W) or (H, W, 3) array_like, optional
        The picture. With it, the strokes may have been painted on a copy of the picture.

    Returns
    -------
    scribbles : (H, W) ndarray of uint8
        0 unmarked, 1 foreground, 2 background, and 3 to 8 for further classes.

    Examples
    --------
    >>> import numpy as np
    >>> from PIL import Image
    >>> trimap = Image.fromarray(np.uint8([[0, 128, 255]]))
    >>> read_scribbles(trimap, classes={255: 1, 0: 2})
    array([[2, 0, 1]], dtype=uint8)
    """
    found = survey_scribbles(source, picture)
    warn_of(found.notes)
    return found.paint(scribble_labels(found, classes))


def survey_scribbles(source: PictureSource, picture: ArrayLike | None) -> Survey:
    raster = decode(source, "scribble file")
    if picture is None:
        found = survey(raster)
        advice = "If they are painted on a copy of the picture, pass that as picture=image."
    else:
        found = _survey_beside(raster, check_pixels(picture))
        advice = "Or paint with an opaque brush on an unchanged copy, and save as a PNG."
    if not found:
        raise SegmentationError(
            "The scribble file is not a few distinct colours on a plain ground or on the picture. "
            f"Save the strokes alone as a PNG, on a transparent, white or black ground. {advice}"
        )
    return replace(found, notes=notes_on(raster, "scribble file"))


def _survey_beside(raster: Raster, pixels: Pixels) -> Survey | None:
    check_size(raster.samples.shape, pixels.shape, "scribbles")
    if raster.palette is None and raster.samples.max() <= MAX_CLASSES:
        return survey(raster)  # Class numbers, which spares the comparison.
    file, picture = (rgba_of(Raster(to_rgb_bytes(each))) for each in (as_shown(raster), pixels))
    return soft_survey(file, picture) if is_copy(file, picture) else survey(raster)


def scribble_labels(found: Survey, classes: Classes | None = None) -> list[int]:
    """Each swatch's label, as the user has named it or by the convention that fits."""
    if classes is not None:
        return named_labels(found, classes)
    if labels := labels_by(SCRIBBLES, found):
        return labels
    if may_be_opencvs(found, number(found)):
        raise UnclearLabels(
            "The scribble file may be a mask from OpenCV's grabCut, in which 0 is background, "
            "1 foreground, 2 probably background and 3 probably foreground.",
            found,
            likely=[min({1, 3} & set(found.keys)), min({0, 2} & set(found.keys), default=0)],
        )
    raise UnclearLabels(
        f"The scribble file holds neither the numbers 0 to {MAX_CLASSES} nor red and blue "
        "strokes alone on a plain ground, so it is unclear which strokes are foreground.",
        found,
    )


def encode_scribbles(scribbles: Bytes) -> bytes:
    """A PNG that reads the same either way: its indices are the classes, shown in their colours."""
    picture = Image.fromarray(scribbles)
    colours = SCRIBBLE_COLOURS[: max(BACKGROUND, int(scribbles.max())) + 1]
    picture.putpalette(
        [level for n, colour in enumerate(colours) for level in (*colour, 255 * (n > 0))], "RGBA"
    )
    return encode_png(picture)
