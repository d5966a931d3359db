"""Scribbles as files: pictures of class numbers, or of red and blue strokes."""

import colorsys
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from segmentation.arrays import Bytes
from segmentation.errors import SegmentationError
from segmentation.imaging.images import check_pixels, to_rgb_bytes
from segmentation.imaging.rasters import Raster, as_shown
from segmentation.imaging.resizing import check_size
from segmentation.io.decoding import PictureSource, decode
from segmentation.io.files import encode_png
from segmentation.io.labels.meanings import Classes, UnclearLabels, named_labels
from segmentation.io.labels.numbers import SCRIBBLE_COLOURS, has_own_palette, label_numbers
from segmentation.io.labels.painted_copies import is_copy, painted_survey
from segmentation.io.labels.surveying import survey
from segmentation.io.labels.swatches import TRANSPARENT, Survey, Swatch
from segmentation.io.pictures import notes_on, warn_of
from segmentation.limits import MAX_CLASSES
from segmentation.scribbles import BACKGROUND, FOREGROUND, UNMARKED

# In degrees. Paint programs' blues lean far towards cyan, but a red that leans as far is orange.
HUES = {FOREGROUND: (-25, 18), BACKGROUND: (-170, -98)}
# In 8-bit levels: how far a ground may be from black or white, and a stroke must be from grey.
NOISE = 32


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
    on_copy = None if picture is None else _strokes_on_copy(raster, check_pixels(picture))
    if found := on_copy or survey(raster):
        return replace(found, notes=notes_on(raster, "scribble file"))
    raise SegmentationError(
        "The scribble file does not consist of a few distinct colours. Save the strokes alone as "
        "a PNG, on a transparent, white or black ground. "
        + (
            "If they are painted on a copy of the picture, pass that as picture=image."
            if picture is None
            else "Or paint them with an opaque brush on an unchanged copy of the picture."
        )
    )


def _strokes_on_copy(raster: Raster, pixels: np.ndarray) -> Survey | None:
    check_size(raster.samples.shape, pixels.shape, "scribbles")
    if raster.palette is None and raster.samples.max() <= MAX_CLASSES:
        return None  # Class numbers, which spares the comparison.
    file, picture = to_rgb_bytes(as_shown(raster)), to_rgb_bytes(pixels)
    if not is_copy(file, picture):
        return None
    if found := painted_survey(file, picture):
        return found
    raise SegmentationError(
        "The scribble file is a copy of the picture, but differs from it by more than strokes of "
        "a few colours. Paint with an opaque brush and save as a PNG, or save the strokes alone."
    )


def scribble_labels(found: Survey, classes: Classes | None = None) -> list[int]:
    """Each swatch's label, as the user has named it or by the convention that fits."""
    if classes is not None:
        return named_labels(found, classes)
    brushes = [_brush(swatch) for swatch in found.swatches]
    if not has_own_palette(found) and _are_strokes(found, brushes):
        return [brush or UNMARKED for brush in brushes]
    numbers = label_numbers(found, MAX_CLASSES)
    if numbers is None or max(numbers) > MAX_CLASSES:
        raise UnclearLabels(
            f"The scribble file holds neither the numbers 0 to {MAX_CLASSES} nor red and blue "
            "strokes alone on a plain ground, so it is unclear which strokes are foreground.",
            found,
        )
    if _may_be_opencvs(found, numbers):
        raise UnclearLabels(
            "The scribble file may be a mask from OpenCV's grabCut, in which 0 is background, "
            "1 foreground, 2 probably background and 3 probably foreground.",
            found,
            likely=[1 if 1 in numbers else 3, 0 if 0 in numbers else 2],
        )
    return numbers


def _brush(swatch: Swatch) -> int | None:
    hue = 360 * colorsys.rgb_to_hsv(*swatch.colour)[0]
    tint = max(swatch.colour) - min(swatch.colour)
    from_ground = min(max(swatch.colour), 255 - min(swatch.colour))
    for label, (low, high) in HUES.items():
        if (hue - low) % 360 <= high - low and tint > max(NOISE, from_ground / 3):
            return label
    return None


def _are_strokes(found: Survey, brushes: list[int | None]) -> bool:
    """Whether the swatches are reds and blues on at most one ground."""
    rest = [swatch for swatch, brush in zip(found.swatches, brushes, strict=True) if not brush]
    is_clear = all(swatch.key == TRANSPARENT for swatch in rest)
    levels = [level for swatch in rest if swatch.key != TRANSPARENT for level in swatch.colour]
    is_plain = is_clear or (
        TRANSPARENT not in found.keys and (max(levels) <= NOISE or min(levels) >= 255 - NOISE)
    )
    if len(rest) == len(brushes):  # A blank file; near-black values are numbers, not a ground.
        return is_plain and len(rest) == 1 and rest[0].key not in range(1, NOISE + 1)
    # A stroke that lies on a second shade of the other brush lies on an object, in a picture.
    has_shades = len(brushes) - len(rest) > 2
    reds, blues = ([brush == label for brush in brushes] for label in HUES)
    return is_plain and (is_clear or not (has_shades and found.touch(reds, blues)))


def _may_be_opencvs(found: Survey, numbers: list[int]) -> bool:
    """Its values run to 3, and mark most of the picture or else the whole of a box."""
    if max(numbers) != 3 or has_own_palette(found):
        return False
    marked = found.paint(numbers) > 0
    y, x = np.flatnonzero(marked.any(axis=1)), np.flatnonzero(marked.any(axis=0))
    fills_a_box = marked[y[0] : y[-1] + 1, x[0] : x[-1] + 1].all()
    return bool(marked.mean() > 0.5 or (fills_a_box and FOREGROUND not in numbers))


def encode_scribbles(scribbles: Bytes) -> bytes:
    """A PNG that reads the same either way: its indices are the classes, shown in their colours."""
    picture = Image.fromarray(scribbles)
    colours = SCRIBBLE_COLOURS[: max(BACKGROUND, int(scribbles.max())) + 1]
    picture.putpalette(
        [level for n, colour in enumerate(colours) for level in (*colour, 255 * (n > 0))], "RGBA"
    )
    return encode_png(picture)
