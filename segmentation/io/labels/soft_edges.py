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
from segmentation.imaging.images import GREY_WEIGHTS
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
FLAT = 6  # Within a flat patch.
SHADED = 8  # On average, between the inside of a region and its colour.
NOISE = 16  # Between a pixel and the colour that it was given.
DISTINCT = 40  # Between two inks, or an ink and the ground.
EDGE = 9  # The side of the square of pixels over which an edge, or JPEG's ringing, spreads.
ALIKE = 1 / 5  # Two colours are alike within this share of their distance from the ground.
LANDMARKS = BLACK, MID_GREY, WHITE, VOC_COLOURS[VOID]
CHANNELS = np.eye(4, dtype=np.float32)
# JPEG smears colour but keeps brightness sharp. These axes are the brightness, and a trace of each
# channel for an ink that is as bright as its ground.
BRIGHTNESS_FIRST = np.column_stack([[*GREY_WEIGHTS, 0], CHANNELS / 16]).astype(np.float32)


class Layers(NamedTuple):
    """Blurring removes noise, and lets a stroke's colour be judged as JPEG has smeared it."""

    file: Bytes
    ground: Bytes
    blurred_file: Bytes
    blurred_ground: Bytes

    def at(self, where: Any) -> "Layers":
        return Layers(*(layer[where] for layer in self))

    def strength(self) -> Pixels:
        return _difference(self.blurred_file, self.blurred_ground)

    def cover(self, ink: Floats, axes: Floats = CHANNELS) -> Floats:
        """How much of each pixel the ink covers, as measured along these axes."""
        shift, step = self.file.astype(np.float32) - self.ground, ink - self.ground
        return _project(shift @ axes, step @ axes)

    def misfit(self, ink: Floats) -> Floats:
        """How far each pixel is from any blend of the ink with the ground."""
        shift = self.blurred_file.astype(np.float32) - self.blurred_ground
        step = ink - self.blurred_ground
        return _difference(shift, _project(shift, step)[:, None] * step)


def soft_survey(rgba: Bytes, picture: Bytes | None = None) -> Survey | None:
    """None if a few inks do not explain the file. A `picture` (RGBA) is listed as transparent."""
    # Colours that are multiplied by their opacity blend along straight lines.
    file = np.asarray(Image.fromarray(rgba).convert("RGBa"))
    plain = _commonest(file) if picture is None else np.zeros(4, np.uint8)
    ground = np.broadcast_to(plain if picture is None else picture, file.shape)
    layers = Layers(file, ground, _blurred(file), _blurred(ground))
    is_level, is_core = _cores(layers)
    inks = _inks(layers, is_level, is_core)
    if not inks and (file != ground).any():
        return None
    places, shading = _assign(layers, inks)
    is_inside = is_core & np.equal(*extremes(places, EDGE))
    for region in is_inside & (places == 0), is_inside & (places > 0):
        if shading[region].sum() > SHADED * region.sum():
            return None  # A label is flat inside, but a photograph is shaded.
    swatches = [_swatch(colour) for colour in (plain, *(ink for ink, _ in inks))]
    return survey_of(swatches, places, is_exact=False)


def _cores(layers: Layers) -> tuple[Mask, Mask]:
    """The level cores (flat patches and shelves), and those together with the ridges."""
    is_flat = _difference(*extremes(layers.blurred_file, 3)) <= FLAT
    slope = _difference(*extremes(layers.file, 2))
    is_shelf = (slope <= NOISE) & (ndimage.grey_closing(slope, 5) > 2 * DISTINCT)
    strength = layers.strength()
    is_ridge = strength == ndimage.maximum_filter(strength, EDGE)
    is_level = is_flat | is_shelf
    return is_level, is_level | is_ridge


def _inks(layers: Layers, is_level: Mask, is_core: Mask) -> list[tuple[Floats, Mask]]:
    """Each ink's colour and its cores, strongest first. Empty if a few inks do not explain them."""
    is_distinct = _difference(layers.file, layers.ground) > DISTINCT
    is_left = is_core & is_distinct & (layers.strength() > NOISE)  # Not a speck of noise.
    inks: list[tuple[Floats, Mask]] = []
    while is_left.any():
        left = layers.at(is_left)
        strength = left.strength()
        strongest = left.blurred_file[strength.argmax()]
        is_like = _difference(left.blurred_file, strongest) <= ALIKE * strength.max()
        ink = _full_colour(left.at(is_like))
        fits = left.misfit(ink) <= ALIKE * strength
        if len(inks) == MAX_CLASSES or fits[is_like].mean() < 0.5:
            return []
        is_thin = ~is_level[is_left] & fits & (left.cover(ink) >= 0.5)
        cores = np.zeros_like(is_left)
        cores[is_left] = is_like | is_thin | (_difference(left.file, ink) <= DISTINCT)
        is_left &= ~cores
        inks.append((ink, cores))
    return inks


def _full_colour(cores: Layers) -> Floats:
    """The median of the stronger half, because the ink may cover the others only in part."""
    strength = _difference(cores.file, cores.ground)
    return np.median(cores.file[strength >= np.median(strength)], axis=0).astype(np.float32)


def _assign(layers: Layers, inks: list[tuple[Floats, Mask]]) -> tuple[Bytes, Pixels]:
    """Each pixel's ink, or 0 for the ground, and how far the blurred pixel is from that colour."""
    is_inked = _difference(layers.file, layers.ground) > NOISE
    places, shading = np.zeros(is_inked.shape, np.uint8), layers.strength()
    least = np.full(is_inked.shape, np.inf, np.float32)
    for place, (ink, cores) in enumerate(inks, 1):
        y, x = np.nonzero(is_inked & ndimage.maximum_filter(cores, 4 * EDGE))
        near = layers.at((y, x))
        # The second term decides between inks on one line, as grey and white are.
        cost = near.misfit(ink) + _difference(near.file, ink) / 4
        cover = np.minimum(near.cover(ink), near.cover(ink, BRIGHTNESS_FIRST))
        wins = (cover >= 0.5) & (cost < least[y, x])
        won = y[wins], x[wins]
        places[won], least[won] = place, cost[wins]
        shading[won] = _difference(near.blurred_file[wins], ink)
    return places, shading


def _blurred(rgba: Bytes) -> Bytes:
    return np.asarray(Image.fromarray(rgba).filter(ImageFilter.BoxBlur(1)))


def _project(shift: Floats, step: Floats) -> Floats:
    """The share of the step from ground to ink that best explains a pixel's shift."""
    return (np.vecdot(shift, step) / np.vecdot(step, step).clip(1)).clip(0)


def _swatch(colour: Pixels) -> Swatch:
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
