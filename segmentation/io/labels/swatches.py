"""The distinct values or colours of a label file, and which pixels have each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from segmentation.arrays import Bytes, Integers
from segmentation.imaging.rasters import strips

Colour = tuple[int, int, int]
# How a user names a swatch: a number, a colour or TRANSPARENT.
Key = float | Colour | str

TRANSPARENT = "transparent"
BLACK, MID_GREY, WHITE = (0, 0, 0), (128, 128, 128), (255, 255, 255)
# PASCAL VOC's colour for class n deals out the bits of n to red, green and blue in turn.
VOC_COLOURS: list[Colour] = [
    tuple(sum((n >> 3 * bit + c & 1) << 7 - bit for bit in range(3)) for c in range(3))  # type: ignore[misc]
    for n in range(256)
]
# The palette of saved scribbles. Saved files are recognised by it, so it must never change.
SCRIBBLE_COLOURS: tuple[Colour, ...] = (
    BLACK,
    (255, 0, 0),
    (0, 0, 255),
    (255, 187, 0),
    (68, 221, 221),
    (0, 85, 85),
    (187, 136, 255),
    (153, 170, 119),
    (170, 119, 136),
)


class Swatch(NamedTuple):
    key: Key
    colour: Colour  # As it is shown.
    pixels: int = 0
    palette_index: int | None = None


@dataclass(frozen=True)
class Survey:
    swatches: tuple[Swatch, ...]  # The most common first.
    places: Integers  # (H, W): each pixel's position in `swatches`.
    is_exact: bool = True  # False if soft edges or noise were sorted into the swatches.
    palette: Bytes | None = None  # With the colours that no pixel has.
    notes: tuple[str, ...] = ()  # What the user should be told about the file.

    @property
    def keys(self) -> list[Key]:
        return [swatch.key for swatch in self.swatches]

    def paint(self, labels: Sequence[int]) -> Bytes:
        """Give each pixel its swatch's label."""
        return np.array(labels, np.uint8)[self.places]


def swatch_of(rgba: Sequence[int]) -> Swatch:
    """Greys are known by their number."""
    red, green, blue, alpha = map(int, rgba)
    key = red if red == green == blue else (red, green, blue)
    return Swatch(key, (red, green, blue)) if alpha else Swatch(TRANSPARENT, BLACK)


def survey_of(swatches: Sequence[Swatch], places: Integers, is_exact: bool = True) -> Survey:
    """Count each swatch's pixels, and put those that have any in order."""
    # In strips, because `np.bincount` copies its input into 64 bits.
    parts = (places[rows].ravel() for rows in strips(*places.shape))
    counts = np.sum([np.bincount(part, minlength=len(swatches)) for part in parts], axis=0)
    order = np.argsort(-counts, kind="stable")
    counted = (swatches[n]._replace(pixels=int(counts[n])) for n in order if counts[n])
    return Survey(tuple(counted), np.argsort(order).astype(places.dtype)[places], is_exact)
