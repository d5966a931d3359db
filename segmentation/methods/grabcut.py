"""GrabCut (Rother, Kolmogorov and Blake, 2004): fit the mixtures to the mask, cut, and repeat."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from segmentation.arrays import Bytes, Mask
from segmentation.errors import SegmentationError
from segmentation.graph.cut import minimum_cut
from segmentation.graph.energy import data_energy, smoothness_energy
from segmentation.images import with_channels
from segmentation.methods.graph_cut import picture_contrast, picture_weights
from segmentation.methods.results import CutSegmentation
from segmentation.models.mixture import fit_mixture, mixture_costs
from segmentation.progress import report
from segmentation.resizing import Shape
from segmentation.scribbles import BACKGROUND, FOREGROUND, UNMARKED, require_both_classes
from segmentation.settings.cutout import Box, GrabCut
from segmentation.stages import Scene


class Iteration(NamedTuple):
    mask: Mask  # At the working size.
    energy: float


@dataclass(frozen=True, eq=False, kw_only=True)
class GrabCutSegmentation(CutSegmentation):
    iterations: tuple[Iteration, ...] = field(repr=False)


def constraints(scribbles: Bytes, box: Box | None) -> Bytes:
    if box is None:
        return scribbles
    x0, y0, x1, y1 = (max(0, side) for side in box)
    outside = np.ones(scribbles.shape, bool)
    outside[y0:y1, x0:x1] = False
    if outside.all():
        raise SegmentationError("The box lies outside the picture. Draw it round the object.")
    return np.where(outside & (scribbles == UNMARKED), np.uint8(BACKGROUND), scribbles)


def scale_box(box: Box, shape: Shape, new_shape: Shape) -> Box:
    """The same box on a resized picture, rounded outwards."""
    (height, width), (new_height, new_width) = shape[:2], new_shape[:2]
    x0, y0, x1, y1 = box
    return (
        x0 * new_width // width,
        y0 * new_height // height,
        -(-x1 * new_width // width),
        -(-y1 * new_height // height),
    )


def grabcut(scene: Scene, settings: GrabCut) -> GrabCutSegmentation:
    fixed = constraints(scene.scribbles, settings.box)
    mask = fixed != BACKGROUND if settings.box else fixed == FOREGROUND
    sides = mask, fixed == BACKGROUND
    require_both_classes(sides[0] * np.uint8(FOREGROUND) + sides[1] * np.uint8(BACKGROUND))
    weights = picture_weights(scene.picture, 8, settings.lambda1, settings.lambda2)
    colours = with_channels(scene.image)
    history = []
    for done in range(settings.iterations):
        report("Fitting and cutting", done / settings.iterations)
        samples = [colours[side][:: 1 + side.sum() // 3000] for side in sides]
        models = tuple(fit_mixture(sample, settings.k, 10, settings.seed) for sample in samples)
        costs = mixture_costs(scene.image, models)
        mask = minimum_cut(costs, weights, fixed)
        history.append(Iteration(mask, data_energy(mask, costs) + smoothness_energy(mask, weights)))
        if not mask.any():
            break
        sides = mask, ~mask
    return GrabCutSegmentation(
        settings=settings,
        working_mask=mask,
        costs=costs,
        models=models,
        weights=weights,
        beta=picture_contrast(scene.picture, 8).beta,
        iterations=tuple(history),
    )
