"""Running a method once on a tiny picture, so that no later call waits for the compiler."""

from functools import lru_cache

import numpy as np

from segmentation.boxes import with_box
from segmentation.methods.results import Segmentation
from segmentation.methods.segmenting import segment
from segmentation.scribbles import BACKGROUND, FOREGROUND
from segmentation.settings import Settings


@lru_cache(maxsize=32)
def warm_up(settings: Settings, classes: int = 2) -> Segmentation:
    """Compile the method's loops, or load them from disk, and load its model if it has one."""
    pixels = np.random.default_rng(0).integers(0, 256, (64, 64, 3), np.uint8)
    strokes = np.zeros((64, 64), np.uint8)
    strokes[32, 24:40], strokes[2] = FOREGROUND, BACKGROUND
    strokes[-1] = classes
    return segment(pixels, strokes, with_box(settings, None), max_side=48)
