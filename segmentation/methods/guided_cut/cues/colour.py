"""Cues from colour, texture and position, on a small Lab copy of the picture."""

import math
from collections.abc import Iterable

import numpy as np
from PIL import Image
from scipy import ndimage
from skimage.color import rgb2lab

from segmentation.arrays import Floats, Mask
from segmentation.imaging.images import with_channels
from segmentation.methods.guided_cut import constants
from segmentation.methods.guided_cut.cues.grids import resize_map
from segmentation.methods.guided_cut.cues.seeds import Seeds
from segmentation.methods.guided_cut.cues.walk_equations import Links
from segmentation.methods.guided_cut.cues.walker import compare_pairs
from segmentation.models.regions import sample_pixels


def to_lab(image: Floats) -> Floats:
    return rgb2lab(np.broadcast_to(with_channels(image), (*image.shape[:2], 3)))


def texture(lab: Floats, finer_grey: Floats) -> Floats:
    """Lightness, blurred lightness and roughness."""
    ripples = resize_map(abs(ndimage.laplace(255 * finer_grey)), lab.shape, Image.Resampling.BOX)
    roughness = np.log(ndimage.gaussian_filter(ripples, constants.ROUGHNESS_BLUR) + constants.ALIKE)
    blurred = ndimage.gaussian_filter(lab[..., 0], constants.LIGHTNESS_BLUR)
    return np.dstack([lab[..., 0], blurred, roughness]) * constants.TEXTURE_SCALES


def soft_labels(seeds: Seeds) -> tuple[Floats, Floats]:
    """How much each pixel counts as a sample of each class: strokes alone miss many colours."""
    nearby = np.exp(-((seeds.distance / (constants.NEARBY * seeds.scale)) ** 2))
    nearby[seeds.distance > seeds.background_distance] = 0
    faraway = 1 - np.exp(-((seeds.distance / seeds.gap) ** 2))
    return nearby, faraway + constants.STROKE_SAMPLES * seeds.background


def histogram_odds(features: Floats, labels: tuple[Floats | Mask, Floats | Mask]) -> Floats:
    """log p₁ − log p₂ from each class's smoothed histogram of three features."""
    foreground, background = histogram_log_densities(features, labels)
    return foreground - background


def histogram_log_densities(features: Floats, labels: Iterable[Floats | Mask]) -> Floats:
    """log p of each cell in each class, given how much each cell is a sample of that class."""
    planes = np.moveaxis(features / constants.BIN_WIDTHS, 2, 0)
    indices = tuple((plane - plane.min() + 0.5).astype(int) for plane in planes)
    shape = tuple(index.max() + 1 for index in indices)
    bins = np.ravel_multi_index(indices, shape)

    def log_density(weights: Floats | Mask) -> Floats:
        counts = np.bincount(bins.ravel(), weights.ravel(), math.prod(shape)).reshape(shape)
        shares = counts / (counts.sum() or 1)
        smoothed = ndimage.gaussian_filter(shares, constants.BIN_BLUR, mode="constant", radius=2)
        return np.log(smoothed + constants.LEAST_DENSITY)

    return np.array([log_density(weights).take(bins) for weights in labels])


def nearest_seed(lab: Floats, seeds: Seeds) -> Floats:
    """Compare the distances, in colour and place, to each class's nearest seed."""
    sides = seeds.foreground, seeds.background, seeds.far_border
    to_foreground, to_background, to_border = _seed_distances(
        lab * constants.LAB_WEIGHTS, constants.PLACE_WEIGHT, sides
    )
    to_background = np.minimum(to_background, to_border + constants.BORDER_DOUBT)
    far, near = np.log(
        (np.array([to_background, to_foreground]) + constants.ALIKE) / constants.UNLIKE
    )
    return far - constants.FOREGROUND_SHARE * near


def seed_likeness(lab: Floats, textures: Floats, seeds: Iterable[Mask]) -> Floats:
    """−log of the distance to each class's nearest seed, in colour, surroundings and place."""
    colours = lab * constants.LAB_WEIGHTS
    surroundings = ndimage.gaussian_filter(colours, constants.SURROUNDINGS_BLUR, axes=(0, 1))
    features = np.dstack([colours, constants.SURROUNDINGS_WEIGHT * surroundings, textures[..., 2]])
    return -np.log(_seed_distances(features, constants.CLASS_PLACE_WEIGHT, seeds) + constants.ALIKE)


def _seed_distances(features: Floats, place_weight: float, seeds: Iterable[Mask]) -> Floats:
    shape = features.shape[:2]
    places = np.dstack(tuple(np.indices(shape))) / math.sqrt(math.prod(shape))
    points = np.dstack([features, place_weight * places]).astype(np.float32)
    rows = points.reshape(-1, points.shape[2])
    samples = (sample_pixels(points, each, constants.SEED_SAMPLES) for each in seeds)
    return np.array([_least_distances(rows, each).reshape(shape) for each in samples])


def _least_distances(points: Floats, targets: Floats) -> Floats:
    """‖p − t‖² = ‖p‖² − 2 p·t + ‖t‖²: for so few targets, one product beats a k-d tree."""
    squares = -2 * targets @ points.T
    squares += np.vecdot(targets, targets)[:, None]
    return np.sqrt(np.maximum(squares.min(axis=0) + np.vecdot(points, points), 0))


def smooth_colours(lab: Floats) -> Floats:
    return ndimage.gaussian_filter(lab * constants.LAB_WEIGHTS, constants.LAB_BLUR, axes=(0, 1))


def colour_links(colours: Floats, odds: Floats, contrast: float = constants.CONTRAST) -> Links:
    """A walk seldom crosses an edge in the colours, or in the log-`odds` that they give."""
    blurred = ndimage.gaussian_filter(odds, constants.ODDS_BLUR, axes=(0, 1))
    opinions = constants.ODDS_CONTRAST * blurred
    squares = compare_pairs(
        np.dstack([colours, opinions]), ((0, 1), (1, 0)), lambda a, b: np.vecdot(a - b, a - b)
    )
    overall = math.sqrt(sum(each.mean() for each in squares.values()) / 2) + 1e-6

    def strength(square: Floats) -> Floats:
        local = np.sqrt(ndimage.uniform_filter(square, constants.LOCAL_CELLS).clip(0))
        typical = overall + constants.LOCAL_SHARE * (local - overall)
        return np.exp(-contrast * np.sqrt(square) / typical) + constants.WEAKEST_LINK

    return {step: strength(square) for step, square in squares.items()}
