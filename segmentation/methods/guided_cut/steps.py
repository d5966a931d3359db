"""The guided cut: the same minimum cut, with costs that also know where the scribbles are."""

import math
from dataclasses import dataclass, field, replace

import numpy as np
from scipy import ndimage

from segmentation.arrays import Bytes, Floats, Mask
from segmentation.graph.cut import minimum_cut
from segmentation.graph.weights import Weights
from segmentation.methods.explanation import Explanation
from segmentation.methods.graph_cut.steps import picture_weights
from segmentation.methods.guided_cut.cues.gathering import (
    Cue,
    gather_cues,
    small_copy,
    weighted_sum,
)
from segmentation.methods.guided_cut.cues.seeds import resize_map
from segmentation.methods.guided_cut.settings import GuidedCut
from segmentation.methods.results import CutSegmentation
from segmentation.models.mixture import mixture_costs
from segmentation.models.regions import fit_region
from segmentation.progress import report
from segmentation.scribbles import FOREGROUND, labels_of, reduce_scribbles, require_both_classes
from segmentation.stages import Picture, Scene

COMPONENTS = 5
COLOUR_WEIGHT = 1.5
ROUGH_LAMBDA2, FINAL_LAMBDA2 = 1.2, 2.4  # Both for pixels of the small copy's size.
MOST_ZOOM = 6  # Heavier edges would slow the cut of a large picture.


@dataclass(frozen=True, eq=False, kw_only=True)
class GuidedSegmentation(CutSegmentation):
    cues: tuple[Cue, ...] = field(repr=False)
    islands: Mask = field(repr=False)  # What the cut took, but no foreground stroke touches.

    def explain(self, y: int, x: int) -> Explanation:
        why = super().explain(y, x)
        island = "it lies on an island that no red stroke touches" if self.islands[y, x] else ""
        return replace(why, evidence="evidence", has_densities=False, overruled_because=island)


def guided_cut(scene: Scene, settings: GuidedCut) -> GuidedSegmentation:
    require_both_classes(scene.scribbles)
    return cut_with_cues(scene, gather_cues(scene, settings.features), settings)


def cut_with_cues(scene: Scene, cues: tuple[Cue, ...], settings: GuidedCut) -> GuidedSegmentation:
    """Cut a small copy by the cues, learn the colours of its two sides, and cut at full size."""
    report("Cutting")
    guide = weighted_sum(cues) + settings.bias
    small = small_copy(scene.picture)
    rough, _ = cut_scribbled_parts(
        costs_from_odds(guide),
        boundary_weights(small, ROUGH_LAMBDA2 * settings.smoothness).values,
        reduce_scribbles(scene.scribbles, small.shape),
    )
    # Strokes that touch can merge in the small copy, and the rough mask then be everything.
    sides = rough, rough if rough.all() else ~rough
    models = tuple(fit_region(small.image, side, COMPONENTS) for side in sides)
    colour_costs = mixture_costs(scene.image, models)
    colours = temper(colour_costs[..., 1] - colour_costs[..., 0])
    costs = costs_from_odds(resize_map(guide, colours.shape) + COLOUR_WEIGHT * colours)

    # Areas grow with the square of the zoom and boundaries only with the zoom itself.
    zoom = min(math.sqrt(colours.size / guide.size), MOST_ZOOM)
    lambda2 = FINAL_LAMBDA2 * zoom * settings.smoothness
    weights, beta = boundary_weights(scene.picture, lambda2)
    mask, islands = cut_scribbled_parts(costs, weights, scene.scribbles)
    return GuidedSegmentation(
        settings=settings,
        scene=scene,
        working_labels=labels_of(mask),
        costs=costs,
        models=models,
        weights=weights,
        beta=beta,
        lambdas=(lambda2 / 20, lambda2),
        cues=cues,
        islands=islands,
    )


def temper(evidence: Floats) -> Floats:
    """A Gaussian's tails are far too sure of themselves, so large log-ratios are compressed."""
    return np.sign(evidence) * np.log1p(abs(evidence))


def costs_from_odds(log_odds: Floats) -> Floats:
    """−log P(foreground) and −log P(background)."""
    shared = np.log1p(np.exp(-abs(log_odds)))
    return np.dstack([shared + np.maximum(-log_odds, 0), shared + np.maximum(log_odds, 0)])


def boundary_weights(picture: Picture, lambda2: float) -> Weights:
    return picture_weights(picture, 8, lambda2 / 20, lambda2)


def cut_scribbled_parts(costs: Floats, weights: Floats, scribbles: Bytes) -> tuple[Mask, Mask]:
    """The parts of the minimum cut that a foreground stroke touches, and the other parts."""
    cut = minimum_cut(costs, weights, scribbles)
    parts, count = ndimage.label(cut, np.ones((3, 3)))
    is_scribbled = np.zeros(count + 1, bool)
    is_scribbled[parts[scribbles == FOREGROUND]] = True
    kept = is_scribbled[parts]
    return kept, cut & ~kept
