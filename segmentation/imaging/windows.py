"""Rectangular parts of a picture."""

import numpy as np

from segmentation.arrays import Mask

Window = tuple[slice, slice]  # Rows and columns.


def window_round(region: Mask, margin: int) -> Window:
    """The rectangle that holds a region, with a margin as far as the picture allows."""
    rows, columns = (np.flatnonzero(region.any(axis=axis)) for axis in (1, 0))
    return (
        slice(max(0, rows[0] - margin), min(region.shape[0], rows[-1] + 1 + margin)),
        slice(max(0, columns[0] - margin), min(region.shape[1], columns[-1] + 1 + margin)),
    )
