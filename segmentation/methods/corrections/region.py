"""The region that a correcting stroke points at: one minimum cut in a window round it."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from segmentation.arrays import Bytes, Mask
from segmentation.graph.cut import minimum_cut
from segmentation.graph.weights import neighbour_weights
from segmentation.imaging.windows import Window, window_round
from segmentation.methods.corrections.cues import Mistake, measure_cues
from segmentation.methods.guided_cut import constants
from segmentation.methods.guided_cut.cues.grids import resize_map
from segmentation.methods.guided_cut.cutting import costs_from_odds, parts_touching, zoom_of
from segmentation.scribbles import BACKGROUND, FOREGROUND

MOST_PIECES = 12  # More strokes than this in one correction are solved together, to bound the time.


class Change(NamedTuple):
    """The pixels that took a stroke's label."""

    window: Window
    before: Bytes  # The window's labels before the stroke.
    region: Mask


def separate_strokes(marked: Mask) -> list[Mask]:
    window = window_round(marked, 0)
    pieces = np.zeros(marked.shape, np.int32)
    pieces[window], count = ndimage.label(marked[window], np.ones((3, 3)))
    return [marked] if count > MOST_PIECES else [pieces == n for n in range(1, count + 1)]


def pointed_region(mistake: Mistake, weights: Mapping[str, float]) -> Change:
    """The part of the cut that is connected to the stroke through pixels that change."""
    window, cues = measure_cues(mistake)
    stroke, owned = mistake.stroke[window], mistake.labels[window] == mistake.label
    odds = np.sum([weights[name] * values for name, values in cues.items()], axis=0)
    fixed = np.select([owned | stroke, mistake.rivals(window)], [FOREGROUND, BACKGROUND])
    lambda2 = constants.CORRECTION_LAMBDA2 * zoom_of(math.prod(mistake.labels.shape))
    edges = neighbour_weights(mistake.image[window], 8, lambda2 * constants.LAMBDA1_SHARE, lambda2)

    def cut(doubt: float) -> Mask:
        costs = costs_from_odds(resize_map(odds - doubt, stroke.shape).astype(float))
        taken = minimum_cut(costs, edges.values, fixed.astype(np.uint8))
        return parts_touching(taken & ~owned, stroke)

    region = np.zeros_like(mistake.stroke)
    region[window] = cut(0)
    if _is_large_removal(mistake, region):
        region[window] = cut(constants.REMOVAL_DOUBT)
    changed = window_round(region, 0)
    return Change(changed, mistake.labels[changed].copy(), region[changed].copy())


def _is_large_removal(mistake: Mistake, region: Mask) -> bool:
    """Cutting off a limb shortens the outline, so the cut is too ready to do it."""
    if mistake.label != BACKGROUND or mistake.costs.shape[2] > 2:
        return False
    return bool(region.sum() > constants.LARGE_REMOVAL * (mistake.labels == FOREGROUND).sum())
