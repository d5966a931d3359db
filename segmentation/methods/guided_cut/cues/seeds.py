"""The strokes on a coarse grid, and what their layout says about where the object ends."""

import math
from dataclasses import dataclass

import numpy as np

from segmentation.arrays import Bytes, Floats, Mask
from segmentation.imaging.resizing import Shape
from segmentation.methods.guided_cut import constants
from segmentation.methods.guided_cut.cues.grids import covered_cells, distance_from, edge_of
from segmentation.scribbles import BACKGROUND, FOREGROUND


@dataclass(frozen=True, eq=False)
class Seeds:
    foreground: Mask
    background: Mask
    distance: Floats  # From the nearest foreground seed, in units of √(the picture's area).
    background_distance: Floats
    gap: float  # The background seeds' mean `distance`.
    length: float  # Of the foreground strokes, if they were one straight line.
    one_sided: float  # 0 if the background seeds surround the foreground, 1 if all lie one way.
    far_border: Mask  # The picture's edge, except near the foreground, which may run off it.

    @property
    def scale(self) -> float:
        """A guess at the object's radius: long strokes, far apart, mean a large object."""
        return math.sqrt(self.length * self.gap)


def place_seeds(scribbles: Bytes, shape: Shape) -> Seeds:
    """If nothing is marked as background, the far border stands in for it."""
    foreground, background = (
        covered_cells(scribbles == label, shape) for label in (FOREGROUND, BACKGROUND)
    )
    distance, border = distance_from(foreground), edge_of(shape)
    far_border = border & (distance >= np.median(distance[border]) / 2)
    background = background if background.any() else far_border
    gap = max(distance[background].mean(), constants.LEAST_GAP)
    # Points spread evenly along a line have a variance of length² / 12.
    length = math.sqrt(12 * np.argwhere(foreground).var(axis=0).sum() / foreground.size)
    length += constants.LEAST_LENGTH
    offsets = np.argwhere(background) - np.argwhere(foreground).mean(axis=0)
    directions = offsets / (np.linalg.norm(offsets, axis=1, keepdims=True) + 1e-9)
    one_sided = float(np.linalg.norm(directions.mean(axis=0)))
    from_background = distance_from(background)
    return Seeds(
        foreground, background, distance, from_background, gap, length, one_sided, far_border
    )


def nearness(seeds: Seeds) -> Floats:
    """Log-odds from position alone: objects seldom reach far beyond their strokes."""
    return 1 - 2 * np.minimum(seeds.distance / seeds.scale, 3)


def clearance(seeds: Seeds) -> Floats:
    """People leave room between the object and their background strokes.

    This does not hold for careful strokes, which follow the outline closely. And to be far from
    the background strokes says little if they are all on one side.
    """
    odds = np.log((seeds.background_distance + constants.TOUCHING) / constants.USUAL_CLEARANCE)
    looseness = np.quantile(seeds.distance[seeds.background], 0.2) / seeds.length
    trust = np.interp(looseness, constants.LOOSENESS_LIMITS, (0, 1))
    return trust * np.minimum(odds, constants.MOST_CLEARANCE * (1 - seeds.one_sided))


def room(seeds: Seeds) -> Floats:
    """One value for all pixels: people spread their strokes wider around a larger object.

    Background strokes that are all on one side say nothing of the room on the other sides.
    """
    odds = np.clip(math.log(seeds.gap / constants.USUAL_GAP), *constants.ROOM_LIMITS)
    return np.full(seeds.distance.shape, (1 - seeds.one_sided**2) * odds)
