"""The guided cut: the same minimum cut, with costs that also know where the scribbles are."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree
from skimage.transform import resize

from segmentation.arrays import Floats
from segmentation.cues.dinov2 import patch_features
from segmentation.graph.cut import minimum_cut
from segmentation.images import to_rgb_bytes, with_channels
from segmentation.methods.graph_cut import picture_contrast, picture_weights
from segmentation.methods.per_pixel import mixture_evidence
from segmentation.methods.results import CutSegmentation
from segmentation.resizing import reduce_image, working_shape
from segmentation.scribbles import reduce_scribbles
from segmentation.settings.cutout import GuidedCut
from segmentation.stages import Scene


class Cue(NamedTuple):
    name: str
    explanation: str
    weight: float
    map: Floats  # (h, w), smaller than the picture; positive for foreground, before the weight.


@dataclass(frozen=True, eq=False, kw_only=True)
class GuidedSegmentation(CutSegmentation):
    cues: tuple[Cue, ...] = field(repr=False)


def nearer_class(scene: Scene, points: Floats) -> Floats:
    seeds = reduce_scribbles(scene.scribbles, points.shape)
    near, far = (KDTree(points[seeds == label]).query(points)[0].clip(0, 9) for label in (1, 2))
    return np.log((far + 0.01) / (near + 0.01))


def guided_cut(scene: Scene, settings: GuidedCut) -> GuidedSegmentation:
    models, costs, _ = mixture_evidence(scene, 5, 10, 0)
    small = with_channels(reduce_image(scene.image, working_shape(scene.image.shape, 200)))
    points = np.dstack([small, *np.indices(small.shape[:2]) / 400])
    cues = [
        Cue(
            "Neighbours",
            "Which stroke is nearer in colour and place.",
            2,
            nearer_class(scene, points),
        )
    ]
    if settings.features == "dinov2":
        match = nearer_class(scene, patch_features(to_rgb_bytes(scene.image), 48))
        cues.append(Cue("Patch match", "Which stroke is nearer in DINOv2's features.", 8, match))
    guide = sum(cue.weight * resize(cue.map, scene.picture.shape) for cue in cues) + settings.bias
    costs = np.dstack([np.logaddexp(0, -guide), np.logaddexp(0, guide)])
    weights = picture_weights(
        scene.picture, 8, 0.375 * settings.smoothness, 15 * settings.smoothness
    )
    return GuidedSegmentation(
        settings=settings,
        working_mask=minimum_cut(costs, weights, scene.scribbles),
        costs=costs,
        models=models,
        weights=weights,
        beta=picture_contrast(scene.picture, 8).beta,
        cues=tuple(cues),
    )
