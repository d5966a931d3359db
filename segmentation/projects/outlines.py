"""A true mask that was drawn as polygons, which stay editable."""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw

from segmentation.arrays import Bytes
from segmentation.errors import SegmentationError
from segmentation.imaging.truth import INSIDE, OUTSIDE
from segmentation.limits import MAX_OUTLINE_CORNERS, MAX_POLYGONS
from segmentation.projects.marks import as_points


@dataclass(frozen=True)
class Polygon:
    points: tuple[tuple[float, float], ...]  # (x, y), as fractions of the picture's size.
    is_hole: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "points", tuple(map(tuple, as_points(self.points).tolist())))
        if len(self.points) < 3 or type(self.is_hole) is not bool:
            raise SegmentationError("A polygon needs three corners, and is either a hole or not.")


@dataclass(frozen=True)
class Outline:
    """Each polygon is painted over those before it, so a hole can hold an island."""

    polygons: tuple[Polygon, ...]
    shape: tuple[int, int]  # The picture's height and width.

    def __post_init__(self) -> None:
        corners = sum(len(polygon.points) for polygon in self.polygons)
        if len(self.polygons) > MAX_POLYGONS or corners > MAX_OUTLINE_CORNERS:
            raise SegmentationError(
                f"An outline can have up to {MAX_POLYGONS} polygons, "
                f"with {MAX_OUTLINE_CORNERS} corners in all."
            )

    def unpack(self) -> Bytes:
        """The true mask at the picture's size."""
        mask = Image.new("L", self.shape[::-1], OUTSIDE)
        for polygon in self.polygons:
            corners = np.multiply(polygon.points, mask.size).ravel().tolist()
            ImageDraw.Draw(mask).polygon(corners, OUTSIDE if polygon.is_hole else INSIDE)
        return np.array(mask)
