"""The evidence that a pixel belongs to the mistake that a correcting stroke points at.

All of it is measured on a small copy of a window round the stroke, so a small mistake is seen in
more detail than a large one. Lengths are in units of √(the picture's area).
"""

import math
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from segmentation.arrays import Bytes, Floats, Mask
from segmentation.imaging.resizing import reduce_image, resize_labels
from segmentation.imaging.windows import Window, window_round
from segmentation.methods.guided_cut import constants
from segmentation.methods.guided_cut.cues.colour import (
    colour_links,
    histogram_odds,
    smooth_colours,
    to_lab,
)
from segmentation.methods.guided_cut.cues.grids import (
    covered_cells,
    distance_from,
    edge_of,
    grid_shape,
    resize_map,
    temper,
)
from segmentation.methods.guided_cut.cues.walker import bounded_odds, compare_pairs, ending_chance
from segmentation.scribbles import BACKGROUND, UNMARKED


class Mistake(NamedTuple):
    """A stroke on pixels that have the wrong label, and what was known before it."""

    image: Floats
    labels: Bytes
    scribbles: Bytes  # With the stroke in them.
    costs: Floats  # Of the opening cut.
    label: int
    stroke: Mask

    def rivals(self, window: Window = np.s_[:, :]) -> Mask:
        """The strokes of the other classes."""
        return (self.scribbles[window] != UNMARKED) & (self.scribbles[window] != self.label)


def measure_cues(mistake: Mistake) -> tuple[Window, dict[str, Floats]]:
    """The window in which labels may change, and each cue's map of it."""
    shape, near = mistake.labels.shape, constants.CORRECTION_NEAR
    coarse = grid_shape(shape, constants.CUE_PIXELS)
    owned = mistake.labels == mistake.label
    small_owned = resize_labels(owned, coarse)
    # A mistake ends where the stroke's class begins, or at the picture's edge.
    from_class = distance_from(small_owned | edge_of(coarse))
    from_rivals = distance_from(covered_cells(mistake.rivals(), coarse))
    # A stroke far from its own class says that much is missing.
    depth = from_class[covered_cells(mistake.stroke, coarse)].mean()
    size = math.sqrt(min(owned.mean(), 1 - owned.mean())) + near
    reach = constants.REACH_PER_DEPTH * depth + constants.REACH_PER_SIZE * size + near
    window = window_round(mistake.stroke, math.ceil(reach * math.sqrt(owned.size)))

    grid = grid_shape(owned[window].shape, constants.CORRECTION_PIXELS)
    lab = to_lab(reduce_image(mistake.image[window], grid))
    stroke = covered_cells(mistake.stroke[window], grid)
    own = resize_labels(owned[window], grid) & ~stroke
    rivals = covered_cells(mistake.rivals(window), grid) & ~stroke
    distance = distance_from(stroke) * math.sqrt(owned[window].size / owned.size)
    from_class, from_rivals, off_centre = (
        _crop(each, window, shape, grid)
        for each in (from_class, from_rivals, _off_centre(small_owned, mistake.label))
    )

    nearby = np.exp(-((distance / (depth / 2 + near)) ** 2))
    around = (1 - np.exp(-((distance / (2 * depth + 4 * near)) ** 2))) * np.exp(-distance / size)
    like_stroke = histogram_odds(lab, (nearby * ~own, around * ~own + rivals))
    like_class = histogram_odds(lab, (own, ~own))
    opening = temper(resize_map(_preference(mistake.costs[window], mistake.label), grid))

    # The walk may not pass through the stroke's own class, which touches every other mistake.
    opinion = like_stroke + like_class + opening
    links = colour_links(smooth_colours(lab), opinion, constants.CORRECTION_CONTRAST)
    for step, is_open in compare_pairs(own, tuple(links), np.equal).items():
        links[step] *= is_open
    far_edge = edge_of(grid) & (distance > reach / 2)
    losses = constants.SEED_PULL * rivals + constants.BORDER_PULL * far_edge + constants.LONG_LEAK
    walk = bounded_odds(ending_chance(links, constants.SEED_PULL * stroke, losses))
    cues = {
        "Random walker": walk,
        "Like the stroke": like_stroke,
        "Opening cut": opening,
        "Distance": np.log(distance + near),
        "Clearance": np.log(from_rivals + near),
        "Deeper than the stroke": np.log((from_class + near) / (depth + near)).clip(0),
        "Off centre": np.minimum(off_centre / size, 1),
        "Island": resize_labels(_islands(~owned)[window], grid).astype(float),
        "Depth": np.full(grid, math.log(depth + near)),
        "Constant": np.ones(grid),
    }
    return window, cues


def _off_centre(owned: Mask, label: int) -> Floats:
    """The distance from the middle of the object as it is now, which is seldom wrong."""
    cells = np.argwhere(~owned if label == BACKGROUND else owned)
    y, x = cells.mean(axis=0) if len(cells) else np.divide(owned.shape, 2)
    rows, columns = np.ogrid[: owned.shape[0], : owned.shape[1]]
    return np.hypot(rows - y, columns - x) / math.sqrt(owned.size)


def _islands(region: Mask) -> Mask:
    """All its parts but the largest. A stray piece, or a hole, is often wrong as a whole."""
    parts, _ = ndimage.label(region)
    return region & (parts != np.bincount(parts[region], minlength=1).argmax())


def _crop(values: Floats, window: Window, shape: tuple[int, ...], grid: tuple[int, int]) -> Floats:
    """The part of a coarse map of the whole picture that lies in the window, on the grid."""
    rows, columns = window
    corners = np.array([columns.start, rows.start, columns.stop, rows.stop])
    box = corners * np.tile(values.shape[::-1], 2) / np.tile(shape[::-1], 2)
    picture = Image.fromarray(values.astype(np.float32))
    return np.array(picture.resize(grid[::-1], Image.Resampling.BILINEAR, tuple(box)))


def _preference(costs: Floats, label: int) -> Floats:
    """How much cheaper this label is than the cheapest other one."""
    others = [costs[..., index] for index in range(costs.shape[2]) if index != label - 1]
    return np.minimum.reduce(others).clip(max=1e3) - costs[..., label - 1].clip(max=1e3)
