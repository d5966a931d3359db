"""The distinct values or colours of a label file, and which pixels have each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from segmentation.arrays import Integers, Mask
from segmentation.io.labels.blends import count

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


class Swatch(NamedTuple):
    key: Key
    colour: Colour  # As it is shown.
    pixels: int
    palette_index: int | None = None


@dataclass(frozen=True)
class Survey:
    swatches: tuple[Swatch, ...]  # The most common first.
    places: Integers  # (H, W): each pixel's position in `swatches`.
    is_exact: bool = True  # False if soft edges or noise were sorted into the swatches.
    palette: tuple[Colour, ...] = ()
    notes: tuple[str, ...] = ()  # What the user should be told about the file.

    @property
    def keys(self) -> list[Key]:
        return [swatch.key for swatch in self.swatches]

    def paint(self, labels: Sequence[int]) -> np.ndarray:
        """Give each pixel its swatch's label."""
        return np.array(labels, np.uint8)[self.places]

    def touch(self, some: Sequence[bool], others: Sequence[bool]) -> bool:
        """Whether a pixel of some swatches lies beside a pixel of the others."""
        first: Mask = np.array(some)[self.places]
        return bool((ndimage.maximum_filter(first, 3) & np.array(others)[self.places]).any())


def key_of(rgba: Sequence[int]) -> Key:
    """Greys are known by their number."""
    red, green, blue, alpha = map(int, rgba)
    if alpha == 0:
        return TRANSPARENT
    return red if red == green == blue else (red, green, blue)


def survey_of(
    keys: Sequence[Key],
    colours: Sequence[Sequence[int]] | Integers,
    places: Integers,
    *,
    is_exact: bool = True,
    has_palette: bool = False,
) -> Survey:
    """Count the pixels of each entry, drop the unused ones, and join those with the same key."""
    counts = count(places, len(keys))
    shown: list[Colour] = [(int(each[0]), int(each[1]), int(each[2])) for each in colours]
    found: dict[Key, Swatch] = {}
    for entry in np.flatnonzero(counts).tolist():
        key = keys[entry]
        swatch = found.get(key, Swatch(key, shown[entry], 0, entry if has_palette else None))
        found[key] = swatch._replace(pixels=swatch.pixels + int(counts[entry]))
    swatches = tuple(sorted(found.values(), key=lambda swatch: -swatch.pixels))
    position = {swatch.key: n for n, swatch in enumerate(swatches)}
    renumbered = np.array([position.get(key, 0) for key in keys], np.min_scalar_type(len(found)))
    return Survey(swatches, renumbered[places], is_exact, tuple(shown) if has_palette else ())
