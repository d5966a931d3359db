"""What each pixel looks like, as (H, W, F) numbers scaled so that black to white is 1."""

import numpy as np
from scipy import ndimage
from skimage.color import rgb2lab

from segmentation.arrays import Floats
from segmentation.imaging.images import to_grey

LAB_SCALE = np.array([1, 1.6, 1.6], np.float32) / 100  # Shading changes L, so a and b count more.
TEXTURE_SCALE = 0.9
TEXTURE_BLUR = 0.7  # In pixels. Superpixels average further, without crossing edges.
DIRECTIONS = ((0, 1), (1, 1), (1, 0), (1, -1))


def intensity(image: Floats) -> Floats:
    return to_grey(image)[..., None]


def colour(image: Floats) -> Floats:
    """CIELAB, in which distance follows perceived difference. Grey has only its intensity."""
    return intensity(image) if image.ndim == 2 else rgb2lab(image.astype(np.float32)) * LAB_SCALE


def texture(image: Floats) -> Floats:
    """In four directions, the square root of the blurred absolute derivative."""
    grey = to_grey(image).astype(np.float32)
    height, width = grey.shape
    padded = np.pad(grey, 1, mode="reflect")
    slopes = [
        abs(padded[1 + dy :, 1 + dx :][:height, :width] - grey) / np.hypot(dy, dx)
        for dy, dx in DIRECTIONS
    ]
    blurred = ndimage.gaussian_filter(np.array(slopes, np.float32), TEXTURE_BLUR, axes=(1, 2))
    energies = np.sqrt(blurred)
    # How rough a region is says more than which way its grain runs.
    energies = (energies + energies.mean(axis=0)) / 2
    return TEXTURE_SCALE * np.moveaxis(energies, 0, 2)


FEATURES = {"intensity": intensity, "colour": colour, "texture": texture}


def pixel_features(image: Floats, kind: str) -> Floats:
    """One of `FEATURES`, or several joined by "+"."""
    return np.dstack([FEATURES[name](image) for name in kind.split("+")])
