"""The report's test pictures, reconstructed, each with its true regions."""

import numpy as np
from scipy import ndimage

from segmentation.arrays import Floats, Integers
from segmentation.errors import SegmentationError
from segmentation.imaging.resizing import resize_labels

SIDE = 25
NOISE_KINDS = ("multiplicative", "blurred")
Centres = tuple[tuple[int, int], ...]


def stripes(side: int = SIDE) -> tuple[Floats, Integers]:
    """Black, grey and white columns."""
    truth = resize_labels(np.repeat([[0, 1, 2]], [7, 8, 10], axis=1), (side, side))
    return truth / 2, truth


def shapes(side: int = SIDE, centres: Centres | None = None) -> tuple[Floats, Integers]:
    """A black square, disc and triangle on white, five pixels high, at (row, column) `centres`."""
    centres = centres or ((3, 3), (3, side - 4), (side - 4, side // 2))
    square, disc, triangle = (np.indices((side, side)) - np.reshape(c, (2, 1, 1)) for c in centres)
    inside = [
        abs(square).max(axis=0) <= 2,
        (disc**2).sum(axis=0) <= 5,
        (abs(triangle[1]) <= triangle[0] + 2) & (triangle[0] <= 2),
    ]
    truth = np.select(inside, [1, 2, 3])
    return (truth == 0).astype(float), truth


def add_noise(image: Floats, level: float, kind: str = "multiplicative", seed: int = 0) -> Floats:
    """Multiplicative noise leaves black untouched; blurred noise is added to every pixel."""
    if kind not in NOISE_KINDS:
        raise SegmentationError(f"The noise must be {' or '.join(NOISE_KINDS)}, not {kind!r:.40}.")
    noise = np.random.default_rng(seed).standard_normal(image.shape)
    if kind == "multiplicative":
        return np.clip(image * (1 + level * noise), 0, 1)
    blurred = ndimage.gaussian_filter(noise, 1)
    return np.clip(image + level * blurred / blurred.std(), 0, 1)
