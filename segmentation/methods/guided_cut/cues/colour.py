"""Cues from colour, texture and position, on a small Lab copy of the picture."""

import math

import numpy as np
from PIL import Image
from scipy import ndimage

from segmentation.arrays import Floats
from segmentation.methods.guided_cut.cues.seeds import Seeds, distance_from, resize_map
from segmentation.methods.guided_cut.cues.walker import Links, compare_pairs
from segmentation.models.regions import sample_pixels

# Shadows change lightness within one object, so it counts for less than hue.
LAB_WEIGHTS = (0.4, 1, 1)
BIN_WIDTHS = (8, 4, 4)
PLACE_WEIGHT = 24  # Crossing the picture counts as much as this difference in colour.


def texture(lab: Floats, grey: Floats) -> Floats:
    """Lightness, blurred lightness and roughness, scaled to suit the bins of `histogram_odds`.

    Roughness comes from a finer `grey` copy, since reducing averages away fur and grass.
    """
    ripples = resize_map(abs(ndimage.laplace(255 * grey)), lab.shape, Image.Resampling.BOX)
    roughness = np.log(ndimage.gaussian_filter(ripples, 1.2) + 2)
    lightness = lab[..., 0]
    return np.dstack([lightness / 2, ndimage.gaussian_filter(lightness, 2) / 4, 20 * roughness])


def soft_labels(seeds: Seeds) -> tuple[Floats, Floats]:
    """How much each pixel counts as a sample of each class: strokes alone miss many colours."""
    nearby = np.exp(-25 * seeds.distance**2 / (seeds.length * seeds.gap))
    nearby[seeds.distance > distance_from(seeds.background)] = 0
    faraway = 1 - np.exp(-((seeds.distance / seeds.gap) ** 2))
    return nearby, faraway + 20 * seeds.background


def histogram_odds(features: Floats, labels: tuple[Floats, Floats]) -> Floats:
    """log p₁ − log p₂ from each class's smoothed histogram of three features."""
    planes = np.moveaxis(features / BIN_WIDTHS, 2, 0)
    indices = tuple((plane - plane.min() + 0.5).astype(int) for plane in planes)
    shape = tuple(index.max() + 1 for index in indices)
    bins = np.ravel_multi_index(indices, shape)

    def log_density(weights: Floats) -> Floats:
        counts = np.bincount(bins.ravel(), weights.ravel(), math.prod(shape)).reshape(shape)
        smoothed = ndimage.gaussian_filter(counts / counts.sum(), 0.8, mode="constant", radius=2)
        return np.log(smoothed + 1e-4)

    return (log_density(labels[0]) - log_density(labels[1])).take(bins)


def nearest_seed(lab: Floats, seeds: Seeds) -> Floats:
    """The log-ratio of the distances to each class's nearest seed, in colour and place."""
    places = np.dstack(tuple(np.indices(lab.shape[:2]))) / math.sqrt(seeds.distance.size)
    points = np.dstack([lab * LAB_WEIGHTS, PLACE_WEIGHT * places]).astype(np.float32)
    to_foreground, to_background = (
        _least_distances(points.reshape(-1, 5), sample_pixels(points, side, 128))
        for side in (seeds.foreground, seeds.background)
    )
    return np.log((to_background + 2) / (to_foreground + 2)).reshape(lab.shape[:2])


def _least_distances(points: Floats, targets: Floats) -> Floats:
    """‖p − t‖² = ‖p‖² − 2 p·t + ‖t‖²: for so few targets, one product beats a k-d tree."""
    squares = -2 * targets @ points.T
    squares += np.vecdot(targets, targets)[:, None]
    return np.sqrt(np.maximum(squares.min(axis=0) + np.vecdot(points, points), 0))


def colour_links(lab: Floats, odds: Floats) -> Links:
    """A walk seldom crosses an edge in the colours, or in the log-`odds` that they give."""
    features = np.dstack([lab * LAB_WEIGHTS, 3 * ndimage.gaussian_filter(odds, 0.7)])
    squares = compare_pairs(features, ((0, 1), (1, 0)), lambda a, b: ((a - b) ** 2).sum(axis=2))
    typical = np.mean([each.mean() for each in squares.values()]) + 1e-9
    return {step: np.exp(-5 * np.sqrt(each / typical)) + 3e-5 for step, each in squares.items()}
