"""How the few hot loops are compiled, and the arithmetic that lets them use SIMD."""

import math

from numba import njit

# Reordering sums lets loops run on SIMD lanes. Infinity and NaN keep their meaning.
_FAST_MATH = {"reassoc", "contract", "arcp", "nsz"}

# A loop called from Python: kept on disk, and run without the GIL so that no visitor waits.
kernel = njit(cache=True, nogil=True, fastmath=_FAST_MATH, error_model="numpy")
# A small function that is merged into the kernels that call it.
formula = njit(cache=True, forceinline=True, fastmath=_FAST_MATH, error_model="numpy")

_TAYLOR = tuple(1 / math.factorial(power) for power in range(11, -1, -1))


@formula
def exp_negative(x: float) -> float:
    """eˣ for x ≤ 0, to within 1e-13. Unlike `math.exp`, it runs on several pixels at once."""
    small = max(x, -40.0) / 64
    value = 0.0
    for coefficient in _TAYLOR:
        value = value * small + coefficient
    for _ in range(6):  # eˣ = (e^(x/64))⁶⁴
        value *= value
    return value
