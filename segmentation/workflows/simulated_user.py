"""A simulated user, who corrects a result one dab at a time by looking at the true mask."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from segmentation.arrays import Bytes, Mask
from segmentation.imaging.metrics import errors, iou
from segmentation.imaging.truth import INSIDE, OUTSIDE
from segmentation.scribbles import BACKGROUND, FOREGROUND

DAB_RADIUS = 5
GOOD_IOU = 0.9
HARM = 0.05  # A dab that loses more IoU than this did harm.


class Effort(NamedTuple):
    ious: tuple[float, ...]  # Before the first dab, and after each.

    @property
    def dabs(self) -> int:
        return len(self.ious) - 1

    @property
    def dabs_needed(self) -> int:
        """To reach `GOOD_IOU`. If they never did, one more than were tried."""
        return next((n for n, each in enumerate(self.ious) if each >= GOOD_IOU), self.dabs + 1)

    @property
    def harmful_dabs(self) -> int:
        return sum(before - after > HARM for before, after in pairwise(self.ious))


def harmful_share(efforts: Sequence[Effort]) -> float:
    return sum(each.harmful_dabs for each in efforts) / (sum(each.dabs for each in efforts) or 1)


def deepest_mistake(mask: Mask, truth: Bytes) -> tuple[int, int, int] | None:
    """The row, column and true label of the deepest point of the largest wrong region."""
    candidates = []
    for label, wrong in zip((BACKGROUND, FOREGROUND), errors(mask, truth), strict=True):
        regions, count = ndimage.label(wrong)
        if count:
            sizes = np.bincount(regions.ravel())[1:]
            candidates.append((sizes.max(), label, regions == sizes.argmax() + 1))
    if not candidates:
        return None
    _, label, region = max(candidates, key=lambda candidate: candidate[:2])
    rows, columns = ndimage.find_objects(region.view(np.uint8))[0]
    depth = ndimage.distance_transform_edt(np.pad(region[rows, columns], 1))[1:-1, 1:-1]
    y, x = np.unravel_index(depth.argmax(), depth.shape)
    return int(rows.start + y), int(columns.start + x), label


def with_dab(scribbles: Bytes, truth: Bytes, y: int, x: int, label: int) -> Bytes:
    """The scribbles with a disc added, as far as it stays on the true side."""
    rows, columns = np.ogrid[: truth.shape[0], : truth.shape[1]]
    disc = (rows - y) ** 2 + (columns - x) ** 2 <= DAB_RADIUS**2
    true_side = truth == (INSIDE if label == FOREGROUND else OUTSIDE)
    return np.where(disc & true_side, np.uint8(label), scribbles)


def simulate_corrections(
    mask: Mask, scribbles: Bytes | None, truth: Bytes, solve: Callable[[Bytes], Mask], most: int
) -> Effort:
    """Add dabs until the mask is right or `most` are used. `solve` is given all the scribbles."""
    ious, scribbles = [iou(mask, truth)], np.zeros_like(truth) if scribbles is None else scribbles
    while len(ious) <= most and (place := deepest_mistake(mask, truth)):
        scribbles = with_dab(scribbles, truth, *place)
        mask = solve(scribbles)
        ious.append(iou(mask, truth))
    return Effort(tuple(ious))
