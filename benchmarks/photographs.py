"""The photographs that the speed benchmarks run on."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from segmentation import read_scribbles
from segmentation.arrays import Bytes
from segmentation.scribbles import BACKGROUND, FOREGROUND, draw_stroke

# From Debian's lomiri-wallpapers packages, each with a model-labelled stroke on its subject and
# one round it, as (x, y) fractions of a 4 : 3 crop.
LARGE = {
    "Kleiber_by_Lukas_Baubkus.jpg": (
        [(0.4, 0.44), (0.41, 0.56), (0.48, 0.61)],
        [(0.25, 0.9), (0.1, 0.2), (0.9, 0.1), (0.7, 0.9)],
    ),
    "seeding_by_Clements_Engelhardt.jpg": (
        [(0.07, 0.3), (0.22, 0.35), (0.3, 0.17), (0.38, 0.4)],
        [(0.1, 0.9), (0.9, 0.65), (0.7, 0.35), (0.55, 0.03)],
    ),
    "Dragonfly_by_Bolly.jpg": (
        [(0.05, 0.35), (0.07, 0.05), (0.3, 0.03)],
        [(0.1, 0.7), (0.45, 0.65), (0.9, 0.8), (0.85, 0.2)],
    ),
}


def grabcut50(data: Path) -> Iterator[tuple[Bytes, Bytes]]:
    for path in sorted((data / "grabcut50/images").iterdir()):
        scribbles = read_scribbles(data / f"grabcut50/scribbles-sparse/{path.stem}.png")
        yield np.array(Image.open(path).convert("RGB")), scribbles


def bsds(data: Path) -> Iterator[tuple[Bytes, Bytes]]:
    """A hard case: the same generated strokes on every picture, whatever they happen to cross."""
    for path in sorted((data / "bsds/images").iterdir()):
        pixels = np.array(Image.open(path).convert("RGB"))
        around = [(0.08, 0.9), (0.08, 0.1), (0.92, 0.1), (0.92, 0.9)]
        yield pixels, strokes(pixels, [(0.45, 0.45), (0.55, 0.55)], around)


def large(wallpapers: Path, megapixels: float) -> Iterator[tuple[Bytes, Bytes]]:
    width = round((megapixels * 1e6 * 4 / 3) ** 0.5)
    for name, (foreground, background) in LARGE.items():
        pixels = np.array(ImageOps.fit(Image.open(wallpapers / name), (width, width * 3 // 4)))
        yield pixels, strokes(pixels, foreground, background)


def noise() -> Iterator[tuple[Bytes, Bytes]]:
    pixels = np.random.default_rng(0).integers(256, size=(500, 500, 3), dtype=np.uint8)
    yield pixels, strokes(pixels, [(0.3, 0.5), (0.7, 0.5)], [(0.1, 0.1), (0.9, 0.1)])


def strokes(pixels: Bytes, *paths: list[tuple[float, float]]) -> Bytes:
    height, width = pixels.shape[:2]
    scribbles = np.zeros((height, width), np.uint8)
    for label, path in zip((FOREGROUND, BACKGROUND), paths, strict=True):
        points = [(x * width, y * height) for x, y in path]
        scribbles = draw_stroke(scribbles, points, max(height, width) / 100, label)
    return scribbles
