"""Going down to a working size."""

from numbers import Integral

import numpy as np
from PIL import Image

from segmentation.arrays import Floats, Integers, Pixels
from segmentation.errors import SegmentationError
from segmentation.imaging.images import as_image, to_float, with_channels
from segmentation.imaging.rasters import strips

Shape = tuple[int, ...]


def working_shape(shape: Shape, max_side: int | None) -> tuple[int, int]:
    """The height and width at which the longer side is at most `max_side`."""
    height, width = shape[:2]
    if max_side is None:
        return height, width
    if isinstance(max_side, bool) or not isinstance(max_side, Integral) or max_side < 2:
        raise SegmentationError(
            f"max_side must be a whole number of at least 2, not {max_side!r:.40}."
        )
    scale = min(max_side, max(height, width)) / max(height, width)
    return max(1, round(height * scale)), max(1, round(width * scale))


def reduce_image(pixels: Pixels, shape: Shape) -> Floats:
    """Average checked pixels down to `shape`. A picture as uint8 or as floats gives the same."""
    if pixels.shape[:2] == shape[:2]:
        return to_float(pixels)
    planes = []
    for plane in np.moveaxis(with_channels(pixels), 2, 0):
        # Narrowing it strip by strip spares a copy of the whole picture in floats.
        narrow = [_average(plane[rows], shape[1]) for rows in strips(*plane.shape)]
        planes.append(_average(np.vstack(narrow), shape[1], shape[0]))
    return as_image(np.dstack(planes))


def _average(plane: Pixels, width: int, height: int | None = None) -> Floats:
    values = plane / np.float32(255) if plane.dtype == np.uint8 else plane.astype(np.float32)
    size = width, height or len(plane)
    return np.asarray(Image.fromarray(values).resize(size, Image.Resampling.BOX))


def cells(length: int, cell_count: int) -> Integers:
    """For each of `length` pixels, which of `cell_count` equal cells holds its centre."""
    return (2 * np.arange(length) + 1) * cell_count // (2 * length)


def resize_labels(labels: Pixels, shape: Shape) -> Pixels:
    """Resize by taking the nearest value, so that no new labels appear."""
    rows, columns = cells(shape[0], labels.shape[0]), cells(shape[1], labels.shape[1])
    return labels.take(columns, axis=1).take(rows, axis=0)


def check_size(layer: Shape, picture: Shape, what: str) -> None:
    if layer[:2] != picture[:2]:
        turned = " One of them has been rotated." if layer[:2] == picture[1::-1] else ""
        raise SegmentationError(
            f"The size of the {what} is {layer[1]} × {layer[0]}, but the picture's is "
            f"{picture[1]} × {picture[0]}.{turned} Save both at the same size."
        )
