"""The random walker (Grady, 2006): the chance of reaching a foreground seed first."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.special import logit

from segmentation.arrays import Floats, Pixels
from segmentation.imaging.neighbours import pair_windows
from segmentation.methods.guided_cut.constants import LEAST_CHANCE, SEED_PULL
from segmentation.methods.guided_cut.cues.seeds import Seeds
from segmentation.methods.guided_cut.cues.walk_equations import Links, ending_chances


def compare_pairs(
    features: Pixels, steps: Sequence[tuple[int, int]], compare: Callable[[Floats, Floats], Floats]
) -> Links:
    """`compare` the features of every pair of cells that are one of the `steps` apart."""
    height, width = features.shape[:2]
    windows = {
        step: pair_windows(features.shape, step)
        for step in steps
        if step[0] < height and abs(step[1]) < width
    }
    return {step: compare(features[here], features[to]) for step, (here, to) in windows.items()}


def random_walk(
    links: Links, seeds: Seeds, border_pull: float, leak: float = 0, prior: Floats | float = 0
) -> Floats:
    """The log-odds that a walk from each cell ends as foreground.

    A walk follows links in proportion to their weights. Seeds end it with their own label, and
    the far border as background. With weight `leak` it ends anywhere, as foreground with
    probability `prior`.
    """
    wins = SEED_PULL * seeds.foreground + leak * prior
    losses = SEED_PULL * seeds.background + border_pull * seeds.far_border + leak * (1 - prior)
    return bounded_odds(ending_chance(links, wins, losses))


def bounded_odds(chance: Floats) -> Floats:
    return logit(LEAST_CHANCE + (1 - 2 * LEAST_CHANCE) * chance)


def ending_chance(links: Links, wins: Floats, losses: Floats) -> Floats:
    """The chance of ending in a win."""
    return ending_chances(links, wins + losses, wins[np.newaxis])[0]
