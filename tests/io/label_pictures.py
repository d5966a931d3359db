"""Generated label files, as paint programs and labelling tools save them."""

import io

import numpy as np
import tifffile
from PIL import Image, ImageDraw

from segmentation.io.labels.swatches import VOC_COLOURS

SHAPE = 120, 160
_Y, _X = np.mgrid[: SHAPE[0], : SHAPE[1]]
RADIUS = np.hypot(_Y - 60, _X - 80)
DISC, RIM = RADIUS < 35, (RADIUS >= 35) & (RADIUS < 37)
HALVES = DISC * (1 + (_X > 80))
PATHS = [(60, 50), (80, 68), (100, 55)], [(10, 10), (70, 16), (150, 8), (146, 100)]
RED_AND_BLUE = (255, 0, 0), (0, 0, 255)


def covers(width, is_soft=True, paths=PATHS):
    """How much of each pixel each stroke covers, from drawing it eight times as large."""
    layers = []
    for path in paths:
        large = Image.new("L", (8 * SHAPE[1], 8 * SHAPE[0]))
        points = [(8 * x + 3, 8 * y + 3) for x, y in path]
        ImageDraw.Draw(large).line(points, 255, round(8 * width), joint="curve")
        cover = np.asarray(large.reduce(8)) / 255
        layers.append(cover if is_soft else 1.0 * (cover >= 0.5))
    return layers


def labels_of(layers):
    return sum(n * (cover >= 0.5) for n, cover in enumerate(layers, 1)).astype(np.uint8)


def paint(ground, layers, brushes=RED_AND_BLUE, opacity=1.0):
    """Strokes over a colour, over a picture, or over transparency (None)."""
    if ground is None:
        rgba = np.zeros((*SHAPE, 4))
        for cover, brush in zip(layers, brushes, strict=True):
            rgba[cover > 0, :3] = brush
            rgba[..., 3] += 255 * opacity * cover
        return rgba.round().astype(np.uint8)
    pixels = np.zeros((*SHAPE, 3)) + ground
    for cover, brush in zip(layers, brushes, strict=True):
        pixels += opacity * cover[..., None] * (brush - pixels)
    return pixels.round().astype(np.uint8)


def indexed(indices, colours=VOC_COLOURS):
    picture = Image.fromarray(indices.astype(np.uint8))
    picture.putpalette(np.uint8(colours).tobytes())
    return picture


def tiff(array, **options):
    file = io.BytesIO()
    tifffile.imwrite(file, array, **options)
    return file.getvalue()


SEEDS = labels_of(covers(5))
