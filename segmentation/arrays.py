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

# Arrays over pairs of neighbours are (directions, H, W): `[d, y, x]` is the pair of (y, x) and
# (y, x) + STEPS[d], and is 0 where that neighbour is outside the picture. So each pair counts once.
# The 4-neighbourhood uses the first two steps.
STEPS = ((0, 1), (1, 0), (1, 1), (1, -1))
