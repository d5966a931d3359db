"""GrabCut (Rother, Kolmogorov and Blake, 2004): fit the mixtures to the mask, cut, and repeat."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from segmentation.arrays import Floats, Mask
from segmentation.graph.cut import minimum_cut
from segmentation.graph.energy import data_energy, smoothness_energy
from segmentation.methods.corrections.replay import CorrectableSegmentation
from segmentation.methods.grabcut.first_guess import first_guess
from segmentation.methods.grabcut.settings import GrabCut
from segmentation.methods.graph_cut.steps import picture_weights
from segmentation.models.mixture import Mixture, mixture_costs
from segmentation.models.regions import fit_region, refit_region
from segmentation.progress import report
from segmentation.scribbles import labels_of
from segmentation.stages import Scene

NOTHING_FOUND = (
    "GrabCut found no object in the box. Draw a foreground stroke on the object, "
    "tighten the box, or lower λ₂."
)


class Iteration(NamedTuple):
    mask: Mask  # At the working size.
    energy: float


@dataclass(frozen=True, eq=False, kw_only=True)
class GrabCutSegmentation(CorrectableSegmentation):
    iterations: tuple[Iteration, ...] = field(repr=False)


def grabcut(scene: Scene, settings: GrabCut) -> GrabCutSegmentation:
    """Neither the refit nor the cut can raise the energy, so it falls until the mask settles."""
    sides = first_guess(scene, settings)
    models = tuple(fit_region(scene.image, side, settings.k, settings.seed) for side in sides)
    costs = mixture_costs(scene.image, models)
    weights, beta = picture_weights(scene.picture, 8, 0.0, settings.lambda2)  # As in the paper.
    history: list[Iteration] = []
    for done in range(settings.iterations):
        report("Fitting and cutting", done / settings.iterations)
        if history:
            models, costs = refit(scene.image, history[-1].mask, models, costs)
        mask = minimum_cut(costs, weights, scene.constraints)
        history.append(Iteration(mask, data_energy(mask, costs) + smoothness_energy(mask, weights)))
        if done and np.array_equal(mask, history[-2].mask):
            break
    return GrabCutSegmentation(
        settings=settings,
        scene=scene,
        working_labels=labels_of(mask),
        costs=costs,
        models=models,
        notes=() if mask.any() else (NOTHING_FOUND,),
        weights=weights,
        beta=beta,
        lambdas=(0.0, settings.lambda2),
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
