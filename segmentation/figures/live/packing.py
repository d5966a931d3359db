"""Arrays as small pieces of JSON."""

import base64
import zlib
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from segmentation.arrays import Pixels

Data = dict[str, Any]


def packed(labels: Pixels) -> Data:
    """A picture of labels from 0 to 255, or a mask. `frontend/live/unpacking.js` unpacks it."""
    content = zlib.compress(np.ascontiguousarray(labels, np.uint8).data, level=1)
    height, width = labels.shape
    return {"packed": base64.b64encode(content).decode(), "width": width, "height": height}


def rounded(numbers: ArrayLike, decimals: int = 5) -> Any:
    return np.round(np.asarray(numbers, float), decimals).tolist()
