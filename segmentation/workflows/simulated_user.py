"""A simulated user, who corrects a result one dab at a time by looking at the true mask."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import numpy as np
from scipy import ndimage

from segmentation.arrays import Bytes, Mask
from segmentation.imaging.metrics import errors
from segmentation.imaging.truth import INSIDE, OUTSIDE
from segmentation.scribbles import BACKGROUND, FOREGROUND

DAB_RADIUS = 5
GOOD_IOU = 0.9
HARM = 0.05  # A dab that loses more IoU than this did harm.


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


def corrected_masks(
    mask: Mask, scribbles: Bytes, truth: Bytes, solve: Callable[[Bytes], Mask]
) -> Iterator[Mask]:
    """The mask after each dab, for as long as it has a mistake. `solve` is given all scribbles."""
    while place := deepest_mistake(mask, truth):
        scribbles = with_dab(scribbles, truth, *place)
        mask = solve(scribbles)
        yield mask


def dabs_needed(ious: Sequence[float], most: int) -> int:
    """From the IoU before the first dab and after each. Never good enough counts as `most` + 1."""
    return next((dabs for dabs, iou in enumerate(ious) if iou >= GOOD_IOU), most + 1)


def harmful_dabs(ious: Sequence[float]) -> int:
    return sum(before - after > HARM for before, after in pairwise(ious))
