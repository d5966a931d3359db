"""Scribbles in the order that matters to a cut-out: the opening strokes, then each correction."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from segmentation.arrays import Bytes, Integers, Mask
from segmentation.scribbles import UNMARKED


@dataclass(frozen=True, eq=False)
class Correction:
    label: int
    pixels: Integers  # Row-major pixel numbers, in increasing order.

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Correction)
            and self.label == other.label
            and np.array_equal(self.pixels, other.pixels)
        )


@dataclass(frozen=True, eq=False)
class StrokeHistory:
    """A correction covers earlier strokes without removing them. Only erasing removes a stroke."""

    opening: Bytes
    corrections: tuple[Correction, ...] = ()

    def scribbles(self, count: int | None = None) -> Bytes:
        """What is visible after the first `count` corrections, or after all of them."""
        scribbles = self.opening.copy()
        for correction in self.corrections[:count]:
            scribbles.flat[correction.pixels] = correction.label
        return scribbles

    def drawn(self, label: int, stroke: Mask) -> Self:
        """The history after one more stroke. `UNMARKED` erases, from every step."""
        if not stroke.any():
            return self
        if label != UNMARKED:
            new = Correction(label, np.flatnonzero(stroke))
            return replace(self, corrections=(*self.corrections, new))
        rest = (Correction(c.label, c.pixels[~stroke.flat[c.pixels]]) for c in self.corrections)
        return replace(
            self,
            opening=self.opening * ~stroke,
            corrections=tuple(correction for correction in rest if len(correction.pixels)),
        )

    def continued(self, scribbles: Bytes) -> Self:
        """The history that ends in `scribbles`: what is missing was erased, and the rest is new."""
        history, changed = self, scribbles != self.scribbles()
        for label in np.unique(scribbles[changed]).tolist():
            history = history.drawn(label, changed & (scribbles == label))
        return history
