"""Masks and scribbles drawn for the eye, as pictures rather than charts."""

import numpy as np
from matplotlib.colors import to_rgba_array
from PIL import Image
from scipy.ndimage import binary_dilation

from segmentation.arrays import Bytes, Floats, Integers, Mask, Pixels
from segmentation.class_colours import CLASS_COLOURS
from segmentation.figures.style import BLUE, INK, RED, YELLOW
from segmentation.imaging.images import to_bytes, to_grey, to_rgb_bytes
from segmentation.io.segment_files import SEGMENT_COLOURS
from segmentation.scribbles import BACKGROUND, FOREGROUND

CLEAR, RED_STROKE, BLUE_STROKE, DIMMED, BOUNDARY, STROKE_OUTLINE = range(6)
_PALETTE = to_bytes(to_rgba_array(["none", RED, BLUE, "#0a1a3aa6", YELLOW, "white"]))
# Outlines round the specks of a noisy mask would hide the picture, so such a mask gets none.
MOST_OUTLINED = 0.07


def overlay(scribbles: Bytes, mask: Mask | None) -> Image.Image:
    """A transparent layer: the background dimmed, the boundary yellow, the strokes outlined."""
    layer = np.zeros_like(scribbles)
    if mask is not None:
        layer += ~mask * np.uint8(DIMMED)
        outline = binary_dilation(mask, iterations=2 if max(mask.shape) > 400 else 1) & ~mask
        if np.count_nonzero(outline) < MOST_OUTLINED * mask.size:
            layer[outline] = BOUNDARY
    layer[binary_dilation(scribbles > 0)] = STROKE_OUTLINE
    layer[scribbles == FOREGROUND], layer[scribbles == BACKGROUND] = RED_STROKE, BLUE_STROKE
    picture = Image.fromarray(layer)
    picture.putpalette(_PALETTE.tobytes(), "RGBA")
    return picture


def overlaid(image: Pixels, scribbles: Bytes, mask: Mask | None) -> Bytes:
    picture, layer = Image.fromarray(to_rgb_bytes(image)), overlay(scribbles, mask).convert("RGBA")
    return np.asarray(Image.composite(layer.convert("RGB"), picture, layer))


def on_chequerboard(image: Pixels, mask: Mask) -> Bytes:
    """The foreground alone, on the pattern that editors use for transparency."""
    rows, columns = (np.arange(length) // 12 % 2 == 0 for length in mask.shape)
    board = Image.fromarray((rows[:, np.newaxis] ^ columns) * np.uint8(35) + np.uint8(210))
    picture = Image.fromarray(to_rgb_bytes(image))
    return np.asarray(Image.composite(picture, board.convert("RGB"), Image.fromarray(mask)))


def highlighted(image: Pixels, where: Mask) -> Bytes:
    picture = to_rgb_bytes(image) // 2
    picture[where] = _PALETTE[BOUNDARY, :3]
    return picture


def error_map(labels: Bytes, true_labels: Bytes) -> Bytes:
    """A wrong label has its class's colour. The rest is white for class 1, and otherwise dark."""
    colours = to_bytes(to_rgba_array([INK, "white", *CLASS_COLOURS]))[:, :3]
    is_wrong = (labels != true_labels) & (true_labels > 0)
    return colours.take(np.where(is_wrong, labels + 1, labels == FOREGROUND), axis=0)


def coloured_segments(labels: Integers, image: Floats | None = None) -> Bytes:
    """One colour for each segment, over the picture if it is given."""
    colours = SEGMENT_COLOURS.take(labels, axis=0)
    if image is None:
        return colours
    # A grey picture shows through without muddying the colours.
    shaded = colours // 2 + to_bytes(to_grey(image))[..., np.newaxis] // 2
    shaded[1:][labels[1:] != labels[:-1]] = shaded[:, 1:][labels[:, 1:] != labels[:, :-1]] = 255
    return shaded
