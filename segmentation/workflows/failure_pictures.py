"""Generated pictures, with exact truth, that are each built to defeat one method."""

import itertools

import numpy as np
from numpy.typing import ArrayLike

from segmentation.arrays import Mask
from segmentation.imaging.images import to_bytes, with_channels
from segmentation.scribbles import BACKGROUND, FOREGROUND, draw_stroke
from segmentation.workflows.samples import Sample

Stroke = list[tuple[float, float]]

_Y, _X = np.mgrid[:160, :240]
_ACROSS_THE_MIDDLE: Stroke = [(95, 80), (145, 80)]
_ALONG_THE_TOP: Stroke = [(20, 12), (220, 12)]


def _disc(x: int = 120, y: int = 80, radius: int = 52) -> Mask:
    return (x - _X) ** 2 + (y - _Y) ** 2 <= radius**2


def _paint(inside: Mask, front: ArrayLike, back: ArrayLike, noise: float) -> np.ndarray:
    colours = np.where(inside[..., np.newaxis], front, back)
    noisy = colours + noise * np.random.default_rng(0).standard_normal(colours.shape)
    return to_bytes(noisy.clip(0, 1)).squeeze()


def _scribbled(
    pixels: np.ndarray,
    truth: Mask,
    foreground: Stroke = _ACROSS_THE_MIDDLE,
    background: Stroke = _ALONG_THE_TOP,
    width: int = 5,
) -> Sample:
    scribbles = draw_stroke(np.zeros(truth.shape, np.uint8), foreground, width, FOREGROUND)
    return Sample(pixels, draw_stroke(scribbles, background, width, BACKGROUND), truth)


def few_samples() -> Sample:
    pixels = _paint(_disc(), 0.667, 0.333, noise=0.045)
    return _scribbled(pixels, _disc(), [(120, 80)], [(30, 30)])


def equal_grey() -> Sample:
    orange, blue = (0.85, 0.45, 0.1), (0.25, 0.6, 0.903)
    return _scribbled(_paint(_disc(), orange, blue, noise=0.03), _disc())


def interleaved_colours() -> Sample:
    """Four colours on one line through the RGB cube, which belong to the classes in turn."""
    along = 2 / 3 * with_channels(_X // 20 % 2) + with_channels(~_disc()) / 3
    colours = (1 - along) * np.array([0.1, 0.2, 0.55]) + along * np.array([0.95, 0.85, 0.2])
    return _scribbled(_paint(_disc(), colours, colours, noise=0.02), _disc())


def heavy_noise() -> Sample:
    return _scribbled(_paint(_disc(), 0.58, 0.42, noise=0.13), _disc())


def thin_spokes() -> Sample:
    angle, distance = np.arctan2(_Y - 80, _X - 120), np.hypot(_Y - 80, _X - 120)
    on_a_spoke = abs(np.sin(8 * angle)) * distance / 8 < 1.1
    wheel = _disc(radius=20) | (on_a_spoke & _disc(radius=64))
    pixels = _paint(wheel, (0.7, 0.6, 0.4), (0.4, 0.42, 0.5), noise=0.06)
    return _scribbled(pixels, wheel, [(108, 80), (132, 80)], [(20, 8), (220, 8)])


def covered_diamond() -> Sample:
    """Under the four grey discs only the boundary's length decides where it runs."""
    diamond = abs(_X - 120) + abs(_Y - 80) <= 76
    pixels = _paint(diamond, 0.85, 0.15, noise=0)
    for x, y in itertools.product((82, 158), (42, 118)):
        pixels[_disc(x, y, radius=32)] = 128
    return _scribbled(pixels, diamond, [(105, 80), (135, 80)], [(15, 20), (15, 140)])


def twins() -> Sample:
    left, right = _disc(x=68, radius=42), _disc(x=172, radius=42)
    pixels = _paint(left | right, (0.95, 0.65, 0.15), (0.2, 0.35, 0.5), noise=0.03)
    return _scribbled(pixels, left, [(45, 80), (90, 80)], [(20, 14), (172, 14), (172, 100)])
