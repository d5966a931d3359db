"""The swatches of a label file that has soft edges or noise, or is painted on the picture.

Each pixel is taken to be the ground, partly covered by one ink:

    pixel = ground + cover × (ink − ground).

The ground is the file's commonest colour, or the picture. An ink shows its own colour at *cores*:
where the file is flat, along the ridge of a thin stroke, and on the shelf that a thin band makes
between two edges. So the cores give the inks, and each pixel gets the ink that half covers it.
"""

from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from PIL import Image, ImageFilter
from scipy import ndimage

from segmentation.arrays import Bytes, Floats, Mask, Pixels
from segmentation.imaging.truth import VOID
from segmentation.io.labels.swatches import (
    BLACK,
    MID_GREY,
    VOC_COLOURS,
    WHITE,
    Survey,
    Swatch,
    survey_of,
    swatch_of,
)
from segmentation.limits import MAX_CLASSES

# Differences in 8-bit levels, in the channel that differs most.
FLAT = 6  # Between neighbours in a flat patch.
NOISE = 16  # Between a pixel and the colour that it was given.
DISTINCT = 40  # Between two inks, or an ink and the ground.
EDGE = 9  # The side of the square of pixels over which an edge, or JPEG's ringing, spreads.
MOST_SHADED = 0.3  # The share of the cores inside a region that may differ from its colour.
THIN_COVER = 0.6  # A thin stroke shows this much of its ink, and a trimap's band less of white.
LANDMARKS = BLACK, MID_GREY, WHITE, VOC_COLOURS[VOID]


class Layers(NamedTuple):
    """Blurring removes noise, and undoes JPEG's smearing of colour more than of brightness."""

    file: Bytes
    ground: Bytes
    blurred_file: Bytes
    blurred_ground: Bytes

    def at(self, where: Any) -> "Layers":
        return Layers(*(layer[where] for layer in self))

    def blend(self, ink: Bytes) -> tuple[Floats, Floats]:
        """How much of each pixel the ink covers, and how far the pixel is from any blend of it."""
        cover = _project(self.file, self.ground, ink)[0]
        return cover, _project(self.blurred_file, self.blurred_ground, ink)[1]


def soft_survey(rgba: Bytes, picture: Bytes | None = None) -> Survey | None:
    """None if a few inks do not explain the file. A `picture` (RGBA) is listed as transparent."""
    # Colours that are multiplied by their opacity blend along straight lines.
    file = np.asarray(Image.fromarray(rgba).convert("RGBa"))
    plain = _commonest(file) if picture is None else np.zeros(4, np.uint8)
    ground = np.broadcast_to(plain if picture is None else picture, file.shape)
    layers = Layers(file, ground, _blurred(file), _blurred(ground))
    is_flat, is_core = _cores(layers)
    inks = _inks(layers, is_flat, is_core)
    if not inks and (file != ground).any():
        return None
    places, is_off = _assign(layers, inks)
    for region in places == 0, places > 0:  # A label has one colour, but a photograph is shaded.
        inside = is_core & ndimage.minimum_filter(region, EDGE)
        if is_off[inside].sum() > MOST_SHADED * inside.sum():
            return None
    swatches = [_swatch(colour) for colour in (plain, *(ink for ink, _ in inks))]
    return survey_of(swatches, places, is_exact=False)


def _cores(layers: Layers) -> tuple[Mask, Mask]:
    """The flat pixels, and all the cores."""
    is_flat = _difference(*extremes(layers.blurred_file, 3)) <= FLAT
    strength = _difference(layers.blurred_file, layers.blurred_ground)
    is_ridge = strength == ndimage.maximum_filter(strength, EDGE)
    slope = _difference(*extremes(layers.file, 2))
    is_shelf = (slope <= NOISE) & (ndimage.grey_closing(slope, 5) > 2 * DISTINCT)
    return is_flat, is_flat | is_ridge | is_shelf


def _inks(layers: Layers, is_flat: Mask, is_core: Mask) -> list[tuple[Bytes, Mask]]:
    """Each ink's colour and its cores, strongest first. Empty if a few inks do not explain them."""
    strength = _difference(layers.blurred_file, layers.blurred_ground)
    is_left = is_core & (strength > NOISE) & (_difference(layers.file, layers.ground) > DISTINCT)
    inks: list[tuple[Bytes, Mask]] = []
    while is_left.any():
        left, are_flat, strengths = layers.at(is_left), is_flat[is_left], strength[is_left]
        seed = left.blurred_file[np.argmax(strengths + np.uint16(256) * are_flat)]
        is_like = _difference(left.blurred_file, seed) <= DISTINCT
        ink = np.median(left.file[is_like], axis=0).astype(np.uint8)
        cover, misfit = left.blend(ink)
        fits = misfit <= strengths / 4
        if len(inks) == MAX_CLASSES or fits[is_like].mean() < 0.5:
            return []
        is_thin = ~are_flat & fits & (abs(cover - 1) <= 1 - THIN_COVER)
        cores = np.zeros_like(is_left)
        cores[is_left] = is_like | is_thin | (_difference(left.file, ink) <= DISTINCT)
        is_left &= ~cores
        inks.append((ink, cores))
    return inks


def _assign(layers: Layers, inks: list[tuple[Bytes, Mask]]) -> tuple[Bytes, Mask]:
    """Each pixel's ink, or 0 for the ground, and whether the pixel differs from that colour."""
    is_inked = _difference(layers.file, layers.ground) > NOISE
    places, is_off = np.zeros(is_inked.shape, np.uint8), is_inked.copy()
    least = np.full(is_inked.shape, np.inf, np.float32)
    for place, (ink, cores) in enumerate(inks, 1):
        y, x = np.nonzero(is_inked & ndimage.maximum_filter(cores, 4 * EDGE))
        near = layers.at((y, x))
        (cover, misfit), gap = near.blend(ink), _difference(near.file, ink)
        cost = misfit + gap / 4  # The gap decides between inks on one line, as grey and white are.
        wins = (cover >= 0.5) & (cost < least[y, x])
        won = y[wins], x[wins]
        places[won], least[won], is_off[won] = place, cost[wins], gap[wins] > NOISE
    return places, is_off


def _blurred(rgba: Bytes) -> Bytes:
    return np.asarray(Image.fromarray(rgba).filter(ImageFilter.BoxBlur(1)))


def _project(pixels: Bytes, under: Bytes, ink: Bytes) -> tuple[Floats, Floats]:
    """The cover that explains each pixel best, and the pixel's distance from that blend."""
    shift, step = pixels.astype(np.float32) - under, ink.astype(np.float32) - under
    cover = (np.vecdot(shift, step) / np.vecdot(step, step).clip(1)).clip(0)
    return cover, _difference(shift, cover[:, None] * step)


def _swatch(colour: Bytes) -> Swatch:
    """No longer multiplied by its opacity, and without the noise around a landmark or a grey."""
    rgb = np.minimum(colour[:3] * (255 / max(colour[3], 1)), 255).round()
    clean = np.array([*LANDMARKS, [rgb.mean().round()] * 3, rgb])
    return swatch_of([*clean[np.argmax(_difference(clean, rgb) <= NOISE)], colour[3] > NOISE])


def is_copy(rgba: Bytes, picture: Bytes) -> bool:
    """Whether the picture explains most of the file, and more of it than a plain ground does."""
    as_picture, as_plain = (
        float(np.mean(_difference(rgba, ground) <= NOISE)) for ground in (picture, _commonest(rgba))
    )
    return as_picture > max(0.5, as_plain)


def _commonest(rgba: Bytes) -> Bytes:
    colours, counts = np.unique(rgba.view(np.uint32), return_counts=True)
    return colours[[counts.argmax()]].view(np.uint8)


def _difference(some: Pixels, others: Pixels) -> Pixels:
    """Between colours, in the channel that differs most."""
    gaps = np.maximum(some, others) - np.minimum(some, others)
    return reduce(np.maximum, np.moveaxis(gaps, -1, 0))


def extremes(values: Pixels, side: int) -> tuple[Pixels, Pixels]:
    """The lowest and the highest value in the square around each pixel."""
    return (
        ndimage.minimum_filter(values, side, axes=(0, 1)),
        ndimage.maximum_filter(values, side, axes=(0, 1)),
    )
