"""The guided cut: the same minimum cut, with costs that also know where the scribbles are."""

from dataclasses import dataclass, field, replace

import numpy as np

from segmentation.arrays import Bytes, Floats, Mask
from segmentation.errors import SegmentationError
from segmentation.graph.cut import minimum_cut
from segmentation.graph.expansion import best_labels
from segmentation.graph.weights import Weights
from segmentation.methods.corrections.replay import CorrectableSegmentation
from segmentation.methods.explanation import Explanation
from segmentation.methods.graph_cut.steps import picture_weights
from segmentation.methods.guided_cut import constants
from segmentation.methods.guided_cut.cues.gathering import (
    Cue,
    gather_cues,
    ranked_proposals,
    small_copy,
    weighted_sum,
)
from segmentation.methods.guided_cut.cues.grids import resize_map, temper
from segmentation.methods.guided_cut.cues.proposals import Proposal
from segmentation.methods.guided_cut.cutting import costs_from_odds, parts_touching, zoom_of
from segmentation.methods.guided_cut.many_classes import class_evidence, first_class_cues
from segmentation.methods.guided_cut.settings import GuidedCut
from segmentation.models.mixture import Mixture, mixture_costs
from segmentation.models.regions import fit_region
from segmentation.progress import report
from segmentation.scribbles import (
    BACKGROUND,
    FOREGROUND,
    labels_of,
    reduce_scribbles,
    require_both_classes,
)
from segmentation.stages import Picture, Scene


@dataclass(frozen=True, eq=False, kw_only=True)
class GuidedSegmentation(CorrectableSegmentation):
    cues: tuple[Cue, ...] = field(repr=False)
    islands: Mask = field(repr=False)  # What the cut took, but no foreground stroke touches.
    proposals: tuple[Proposal, ...] = field(default=(), repr=False)  # SAM 2's, the chosen first.

    def explain(self, y: int, x: int) -> Explanation:
        why = super().explain(y, x)
        island = "it lies on an island that no red stroke touches" if self.islands[y, x] else ""
        reason = why.overruled_because or island
        return replace(why, evidence="evidence", has_densities=False, overruled_because=reason)


def guided_cut(scene: Scene, settings: GuidedCut) -> GuidedSegmentation:
    if scene.scribbles.max() > BACKGROUND:
        return cut_many_classes(scene, settings)
    if scene.box is None:
        require_both_classes(scene.scribbles)
    elif FOREGROUND not in scene.scribbles:
        raise SegmentationError(
            "The guided cut needs a foreground (red) stroke on the object. "
            "Draw one, or choose GrabCut, which can start from the box alone."
        )
    result = cut_with_cues(scene, gather_cues(scene, settings.features), settings)
    if settings.features == "sam2":
        return replace(result, proposals=ranked_proposals(scene))
    return result


def guided_odds(
    scene: Scene, cues: tuple[Cue, ...], settings: GuidedCut
) -> tuple[Floats, tuple[Mixture, ...]]:
    """Each pixel's log-odds of being foreground, and the colour mixtures that went into them.

    The cues alone cut a small copy, and the two sides of that rough cut teach the colours.
    """
    guide = weighted_sum(cues) + settings.bias
    small = small_copy(scene.picture)
    rough, _ = cut_scribbled_parts(
        costs_from_odds(guide),
        boundary_weights(small, constants.ROUGH_LAMBDA2 * settings.smoothness).values,
        reduce_scribbles(scene.constraints, small.shape),
    )
    # Strokes that touch can merge in the small copy, and the rough mask then be everything.
    sides = rough, rough if rough.all() else ~rough
    models = tuple(fit_region(small.image, side, constants.COMPONENTS) for side in sides)
    colour_costs = mixture_costs(scene.image, models)
    colours = temper(colour_costs[..., 1] - colour_costs[..., 0])
    return resize_map(guide, colours.shape) + constants.COLOUR_WEIGHT * colours, models


def cut_with_cues(scene: Scene, cues: tuple[Cue, ...], settings: GuidedCut) -> GuidedSegmentation:
    report("Cutting")
    log_odds, models = guided_odds(scene, cues, settings)
    costs = costs_from_odds(log_odds)
    lambda2 = constants.FINAL_LAMBDA2 * zoom_of(log_odds.size) * settings.smoothness
    weights, beta = boundary_weights(scene.picture, lambda2)
    mask, islands = cut_scribbled_parts(costs, weights, scene.constraints)
    return GuidedSegmentation(
        settings=settings,
        scene=scene,
        working_labels=labels_of(mask),
        costs=costs,
        models=models,
        weights=weights,
        beta=beta,
        lambdas=(constants.LAMBDA1_SHARE * lambda2, lambda2),
        cues=cues,
        islands=islands,
    )


def cut_many_classes(scene: Scene, settings: GuidedCut) -> GuidedSegmentation:
    """A class may be in several parts, so those that no stroke touches are kept."""
    given, evidence = scene.constraints, class_evidence(scene, settings)
    lambda2 = constants.FINAL_LAMBDA2 * zoom_of(given.size) * settings.smoothness
    weights, beta = boundary_weights(scene.picture, lambda2)
    labels = best_labels(evidence.costs, weights, given)
    return GuidedSegmentation(
        settings=settings,
        scene=scene,
        working_labels=labels,
        weights=weights,
        beta=beta,
        lambdas=(constants.LAMBDA1_SHARE * lambda2, lambda2),
        cues=first_class_cues(scene, settings.features),
        islands=np.zeros(given.shape, bool),
        **evidence._asdict(),
    )


def boundary_weights(picture: Picture, lambda2: float) -> Weights:
    return picture_weights(picture, 8, constants.LAMBDA1_SHARE * lambda2, lambda2)


def cut_scribbled_parts(costs: Floats, weights: Floats, scribbles: Bytes) -> tuple[Mask, Mask]:
    """The parts of the minimum cut that a foreground stroke touches, and the other parts."""
    cut = minimum_cut(costs, weights, scribbles)
    kept = parts_touching(cut, scribbles == FOREGROUND)
    return kept, cut & ~kept
