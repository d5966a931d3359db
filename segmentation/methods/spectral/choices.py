"""What the settings that are left automatic become. The σ's have a file of their own."""

import math
from dataclasses import replace

import numpy as np

from segmentation.arrays import Pixels
from segmentation.imaging.images import with_channels
from segmentation.methods.spectral.settings import SpectralCut

SMALL_PICTURE_PIXELS = 50 * 50  # Solving for all pairs takes time in proportion to pixels³.
LEAST_PIXELS_FOR_TEXTURE = 100 * 100


def fill_in_choices(settings: SpectralCut, pixels: Pixels) -> SpectralCut:
    is_small = math.prod(pixels.shape[:2]) <= SMALL_PICTURE_PIXELS
    graph = settings.graph or ("all-pairs" if is_small else "superpixels")
    is_normalized = settings.is_normalized
    threshold = "best-ncut" if is_normalized and graph == "superpixels" else "two-means"
    return replace(
        settings,
        graph=graph,
        features=settings.features or _features(pixels, graph),
        threshold=settings.threshold or threshold,
        split=settings.split or ("least-ncut" if is_normalized else "squared-error"),
    )


def _features(pixels: Pixels, graph: str) -> str:
    """Texture needs room to be averaged, and in a flat drawing it only makes rims along edges."""
    image = with_channels(pixels)
    if graph == "superpixels" and math.prod(pixels.shape[:2]) > LEAST_PIXELS_FOR_TEXTURE:
        rows = image[:: len(image) // 30 + 1]
        is_drawing = (rows == np.roll(rows, 1, axis=1)).all(axis=2).mean() > 0.9
        if not is_drawing:
            return "colour+texture"
    return "intensity" if (image[..., 1:] == image[..., :1]).all() else "colour"
