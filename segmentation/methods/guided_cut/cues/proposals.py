"""Prompting Segment Anything 2 with the strokes, and choosing among the masks that it proposes."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from segmentation.arrays import Floats, Mask
from segmentation.methods.guided_cut.cues.grids import resize_map
from segmentation.methods.guided_cut.cues.seeds import Seeds

Points = tuple[tuple[float, float], ...]  # (x, y), as fractions of the picture's size.


class Proposal(NamedTuple):
    points: Points  # The prompt.
    log_odds: Floats  # The size of the small copy. The mask is where they are positive.
    merits: dict[str, float]

    def score(self, weights: Mapping[str, float]) -> float:
        return sum(weight * self.merits[name] for name, weight in weights.items())


def spread_points(strokes: Mask, count: int) -> Points:
    """Points on the strokes, each as far as possible from those before it."""
    places = np.argwhere(strokes)[:, ::-1] + 0.5
    distance = np.linalg.norm(places - places.mean(axis=0), axis=1)
    chosen: list[Floats] = []
    for _ in range(count):
        chosen.append(places[distance.argmax()])
        to_newest = np.linalg.norm(places - chosen[-1], axis=1)
        distance = to_newest if len(chosen) == 1 else np.minimum(distance, to_newest)
    return tuple(map(tuple, (np.array(chosen) / strokes.shape[::-1]).tolist()))


def judge(points: Points, log_odds: Floats, rating: float, seeds: Seeds, guide: Floats) -> Proposal:
    """The network cannot know whether a part or the whole was meant, but the strokes can tell."""
    log_odds = resize_map(log_odds, guide.shape)
    mask, by_colour = log_odds > 0, expit(guide)
    merits = {
        # The root makes even a short stroke count, beside long ones elsewhere.
        "Background strokes inside": math.sqrt(mask[seeds.background].mean()),
        "Its own rating": rating,
        "Log of its area": math.log((mask.sum() + 1) / mask.size),
        "IoU with the colour cues": by_colour[mask].sum() / np.maximum(by_colour, mask).sum(),
    }
    return Proposal(points, log_odds, {name: float(value) for name, value in merits.items()})


def best_first(proposals: Sequence[Proposal], weights: Mapping[str, float]) -> tuple[Proposal, ...]:
    return tuple(sorted(proposals, key=lambda proposal: -proposal.score(weights)))
