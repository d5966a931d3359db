"""Names for the kinds of array that the stages pass to each other."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]
# A picture as it is stored, 8-bit or float; `images.as_image` turns it into floats in [0, 1].
Pixels = NDArray[Any]
