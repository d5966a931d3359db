"""Ways to put a value in the wrong bin, which both histogram exercises share."""

from collections.abc import Callable

import numpy as np

from segmentation.arrays import Floats, Integers
from segmentation.homework.exercise import Slip, fixed_numbers

CENTRES = "The bins' centres are linspace(0, 1, bins), and a value belongs to the nearest centre."


def grey_values(seed: int, count: int) -> Floats:
    """Values that never lie on a bin's edge, and that reach neither 0 nor 1."""
    return fixed_numbers(seed, count) + 0.0013


def nearest(values: Floats, bins: int) -> Floats:
    return np.round(values * (bins - 1))


def bin_numbers(position: Callable, shift: Callable, values: Floats, bins: int) -> Integers:
    return np.clip(shift(position(values, bins), bins), 0, bins - 1).astype(int)


def _stretched(values: Floats) -> Floats:
    return (values - values.min()) / np.ptp(values)


BINNING_SLIPS = (
    Slip(
        "bins-as-edges",
        f"You cut [0, 1] into equal intervals, as np.histogram and floor(x · bins) do. {CENTRES}",
        position=lambda x, bins: np.floor(x * bins),
    ),
    Slip(
        "rounded-down",
        f"You take the centre below each value, as if the centres were left edges. {CENTRES}",
        position=lambda x, bins: np.floor(x * (bins - 1)),
    ),
    Slip(
        "rounded-up",
        f"You take the centre above each value, as if the centres were right edges. {CENTRES}",
        position=lambda x, bins: np.ceil(x * (bins - 1)),
    ),
    Slip(
        "bin-spacing",
        "You round x · bins. The centres are 1 / (bins − 1) apart, so round x · (bins − 1).",
        position=lambda x, bins: np.round(x * bins),
    ),
    Slip(
        "bin-off-by-one",
        "Every value is one bin away from its own. Check whether you count from 0 or from 1.",
        shift=[
            lambda numbers, _: numbers + 1,
            lambda numbers, _: numbers - 1,
            lambda numbers, bins: (numbers + 1) % bins,
            lambda numbers, bins: (numbers - 1) % bins,
        ],
    ),
    Slip(
        "bins-span-the-data",
        "Your bins run from the smallest value to the largest. They must always span 0 to 1.",
        position=[
            lambda x, bins: np.digitize(x, np.histogram_bin_edges(x, bins)) - 1,
            lambda x, bins: np.floor(_stretched(x) * bins),
            lambda x, bins: nearest(_stretched(x), bins),
            lambda x, bins: nearest(x / x.max(), bins),
        ],
    ),
    Slip(
        "range-255",
        "Your bins assume 256 grey levels. The values run from 0 to 1, and the number of bins "
        "varies.",
        position=[
            lambda x, bins: nearest(x / 255, bins),
            lambda x, _: np.round(x * 255),
            lambda x, _: np.floor(x * 255),
        ],
    ),
)
BINNING_SYMPTOMS = {
    "IndexError.*out of (bounds|range)|out of bound; value|exceeds the number": Slip(
        "bin-out-of-range",
        f"You compute a bin that does not exist. The number of bins varies. {CENTRES}",
    )
}
