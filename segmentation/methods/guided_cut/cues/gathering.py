"""Which cues each kind of features uses, and how much each one counts."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy.special import expit
from skimage.color import rgb2lab

from segmentation.arrays import Floats
from segmentation.imaging.images import to_grey, to_rgb_bytes, with_channels
from segmentation.imaging.resizing import Shape, reduce_image, working_shape
from segmentation.methods.guided_cut.cues.colour import (
    colour_links,
    histogram_odds,
    nearest_seed,
    soft_labels,
    texture,
)
from segmentation.methods.guided_cut.cues.dinov2 import patch_features
from segmentation.methods.guided_cut.cues.patches import centre_features, patch_links, patch_match
from segmentation.methods.guided_cut.cues.seeds import nearness, place_seeds, resize_map, room
from segmentation.methods.guided_cut.cues.walker import Links, random_walk
from segmentation.progress import report
from segmentation.stages import Picture, Scene, stage

CUE_PIXELS = 20_000  # Cues are smooth, so a small copy of the picture is enough for them.
PATCHES = 48  # Along the longer side.
BORDER_PULL = 2e-3
LONG_WALK_LEAK, SHORT_WALK_LEAK = 2e-4, 2e-3  # A walk goes about 1 / √leak pixels.

# `python -m benchmarks.cue_weights` compares these with a fresh, cross-validated fit.
WEIGHTS = {
    "colour": {"Random walker": 1.6, "Nearest seed": 1.1, "Room": 1.4, "Constant": -0.35},
    "dinov2": {
        "Patch match": 0.55,
        "Patch walker": 0.45,
        "Random walker": 0.7,
        "Nearest seed": 0.5,
        "Room": 1.3,
        "Constant": -1.2,
    },
}
EXPLANATIONS = {
    "Random walker": "Which stroke a walk from here reaches first, if it seldom crosses an edge.",
    "Nearest seed": "Which stroke has a pixel more like this one, in colour and place together.",
    "Patch walker": "Which stroke a walk reaches first, stepping between patches that are alike.",
    "Patch match": "Which stroke DINOv2 finds more like this patch, spread to the nearest edges.",
    "Room": "The same everywhere: strokes that are far apart suggest a large object.",
    "Constant": "The same everywhere: most of a picture is background.",
}


class Cue(NamedTuple):
    name: str
    explanation: str
    weight: float
    map: Floats  # The size of the small copy; positive for foreground, before the weight.


def weighted_sum(cues: Iterable[Cue]) -> Floats:
    return np.sum([cue.weight * cue.map for cue in cues], axis=0)


@stage
def small_copy(picture: Picture) -> Picture:
    longer_side = math.sqrt(CUE_PIXELS * max(picture.shape) / min(picture.shape))
    shape = working_shape(picture.shape, min(round(longer_side), CUE_PIXELS))
    return Picture(reduce_image(picture.image, shape))


@stage
def small_lab(picture: Picture) -> Floats:
    small = small_copy(picture)
    return rgb2lab(np.broadcast_to(with_channels(small.image), (*small.shape, 3)))


@stage
def small_texture(picture: Picture) -> Floats:
    finer = working_shape(picture.shape, 3 * max(small_copy(picture).shape))
    return texture(small_lab(picture), reduce_image(to_grey(picture.image), finer))


@stage
def learned_patches(picture: Picture) -> tuple[Floats, Links]:
    features = centre_features(patch_features(to_rgb_bytes(picture.image), PATCHES))
    return features, patch_links(features)


@stage
def gather_cues(scene: Scene, features: str) -> tuple[Cue, ...]:
    report("Measuring the cues")
    lab = small_lab(scene.picture)
    seeds = place_seeds(scene.scribbles, lab.shape)
    labels = soft_labels(seeds)
    textures = histogram_odds(small_texture(scene.picture), labels)
    looks = histogram_odds(lab, labels) + textures / 2
    links = colour_links(lab, looks)
    maps = {
        "Random walker": random_walk(
            links, seeds, BORDER_PULL, LONG_WALK_LEAK, expit(looks + nearness(seeds))
        ),
        "Nearest seed": nearest_seed(lab, seeds),
        "Room": room(seeds),
        "Constant": np.ones(looks.shape),
    }
    if features == "dinov2":
        match, walk = _patch_maps(scene, lab.shape)
        maps["Patch walker"] = walk
        maps["Patch match"] = random_walk(
            links, seeds, BORDER_PULL, SHORT_WALK_LEAK, expit(match + walk + looks / 2)
        )
    return tuple(
        Cue(name, EXPLANATIONS[name], weight, maps[name])
        for name, weight in WEIGHTS[features].items()
    )


def _patch_maps(scene: Scene, shape: Shape) -> tuple[Floats, ...]:
    vectors, links = learned_patches(scene.picture)
    seeds = place_seeds(scene.scribbles, vectors.shape)
    coarse_maps = patch_match(vectors, seeds), random_walk(links, seeds, BORDER_PULL / 2)
    return tuple(resize_map(coarse, shape, Image.Resampling.BICUBIC) for coarse in coarse_maps)
