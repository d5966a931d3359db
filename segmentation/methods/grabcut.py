"""GrabCut (Rother, Kolmogorov and Blake, 2004): fit the mixtures to the mask, cut, and repeat."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from segmentation.arrays import Bytes, Floats, Mask
from segmentation.errors import SegmentationError
from segmentation.graph.cut import minimum_cut
from segmentation.graph.energy import data_energy, smoothness_energy
from segmentation.imaging.resizing import Shape
from segmentation.methods.first_guess import first_guess
from segmentation.methods.graph_cut import picture_weights
from segmentation.methods.results import CutSegmentation
from segmentation.models.mixture import Mixture, mixture_costs
from segmentation.models.regions import fit_region, refit_region
from segmentation.progress import report
from segmentation.scribbles import BACKGROUND, UNMARKED
from segmentation.settings.cutout import Box, GrabCut
from segmentation.settings.parameter import Method
from segmentation.stages import Scene

NOTHING_FOUND = (
    "GrabCut found no object in the box. Draw a foreground stroke on the object, "
    "tighten the box, or lower λ₂."
)


class Iteration(NamedTuple):
    mask: Mask  # At the working size.
    energy: float


@dataclass(frozen=True, eq=False, kw_only=True)
class GrabCutSegmentation(CutSegmentation):
    iterations: tuple[Iteration, ...] = field(repr=False)


def grabcut(scene: Scene, settings: GrabCut) -> GrabCutSegmentation:
    """Neither the refit nor the cut can raise the energy, so it falls until the mask settles."""
    fixed = constraints(scene.scribbles, settings.box)
    sides = first_guess(scene, fixed, settings)
    models = tuple(fit_region(scene.image, side, settings.k, settings.seed) for side in sides)
    costs = mixture_costs(scene.image, models)
    weights, beta = picture_weights(scene.picture, 8, 0.0, settings.lambda2)  # As in the paper.
    history: list[Iteration] = []
    for done in range(settings.iterations):
        report("Fitting and cutting", done / settings.iterations)
        if history:
            models, costs = refit(scene.image, history[-1].mask, models, costs)
        mask = minimum_cut(costs, weights, fixed)
        history.append(Iteration(mask, data_energy(mask, costs) + smoothness_energy(mask, weights)))
        if done and np.array_equal(mask, history[-2].mask):
            break
    return GrabCutSegmentation(
        settings=settings,
        working_mask=mask,
        costs=costs,
        models=models,
        notes=() if mask.any() else (NOTHING_FOUND,),
        weights=weights,
        beta=beta,
        iterations=tuple(history),
    )


def refit(
    image: Floats, mask: Mask, models: tuple[Mixture, ...], costs: Floats
) -> tuple[tuple[Mixture, ...], Floats]:
    """Fit each mixture to its side of the mask, and price the pixels anew."""
    new_models = tuple(
        refit_region(image, side, model) if side.any() else model
        for side, model in zip((mask, ~mask), models, strict=True)
    )
    new_costs = mixture_costs(image, new_models)
    # The fit sees only a sample of the pixels, so near the end it can be slightly worse.
    is_better = data_energy(mask, new_costs) < data_energy(mask, costs)
    return (new_models, new_costs) if is_better else (models, costs)


def constraints(scribbles: Bytes, box: Box | None) -> Bytes:
    """The scribbles, with everything unmarked outside the box as background."""
    if box is None:
        return scribbles
    x0, y0, x1, y1 = (max(0, side) for side in box)
    outside = np.ones(scribbles.shape, bool)
    outside[y0:y1, x0:x1] = False
    if outside.all():
        height, width = scribbles.shape
        raise SegmentationError(
            f"The box lies outside the {width} × {height} picture. Put it round the object."
        )
    return np.where(outside & (scribbles == UNMARKED), np.uint8(BACKGROUND), scribbles)


def with_scaled_box(settings: Method, shape: Shape, new_shape: Shape) -> Method:
    """Any method's settings for a resized picture. Only a box changes."""
    if not (isinstance(settings, GrabCut) and settings.box):
        return settings
    return replace(settings, box=scale_box(settings.box, shape, new_shape))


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
