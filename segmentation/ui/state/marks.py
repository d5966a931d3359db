"""What has been drawn on a picture, packed small enough to keep every step for undo."""

import zlib
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from segmentation.arrays import Bytes
from segmentation.boxes import Box
from segmentation.imaging.resizing import Shape, resize_labels
from segmentation.scribbles import enlarge_scribbles, reduce_scribbles


@dataclass(frozen=True)
class Packed:
    shape: Shape
    data: bytes

    @classmethod
    def of(cls, labels: Bytes) -> Self:
        return cls(labels.shape, zlib.compress(labels.tobytes(), 1))

    def unpack(self) -> Bytes:
        return np.frombuffer(zlib.decompress(self.data), np.uint8).reshape(self.shape).copy()


@dataclass(frozen=True, eq=False)
class Marks:
    """Strokes go on the working-size layer, so they cost the same however large the upload.

    Scribbles from a file are kept at full size beneath it, and stay whole where it agrees.
    """

    beneath: Packed
    working: Packed | None = None
    box: Box | None = None  # In full-size pixels.

    def at_size(self, shape: Shape) -> Bytes:
        if self.working and self.working.shape == shape:
            return self.working.unpack()
        return reduce_scribbles(self.at_full_size(), shape)

    def at_full_size(self) -> Bytes:
        """Scribbles that `segment(..., max_side)` reduces to exactly the working layer."""
        full = self.beneath.unpack()
        if self.working is None:
            return full
        working = self.working.unpack()
        redrawn = resize_labels(working != reduce_scribbles(full, working.shape), full.shape)
        return np.where(redrawn, enlarge_scribbles(working, full.shape), full)

    def redrawn(self, scribbles: Bytes) -> Self:
        size_changed = self.working and self.working.shape != scribbles.shape
        beneath = Packed.of(self.at_full_size()) if size_changed else self.beneath
        return replace(self, beneath=beneath, working=Packed.of(scribbles))
