"""How the few hot loops are compiled, and the arithmetic that lets them use SIMD."""

import math

import numpy as np
from numba import njit

# Freeing one large block teaches glibc to keep that much for reuse. Otherwise it hands every
# stage's arrays back to the system, and fetching them again takes a tenth of a cut's time.
np.empty(31 * 2**20, np.uint8)

# Reordering sums lets loops run on SIMD lanes. Infinity and NaN keep their meaning.
_FAST_MATH = {"reassoc", "contract", "arcp", "nsz"}

# A loop called from Python: kept on disk, and run without the GIL so that no visitor waits.
kernel = njit(cache=True, nogil=True, fastmath=_FAST_MATH, error_model="numpy")
# A small function that is merged into the kernels that call it. It may not make or return arrays:
# `_nrt=False` turns off reference counting, which would take nine tenths of the solver's time.
formula = njit(  # type: ignore[call-overload]
    cache=True, forceinline=True, _nrt=False, fastmath=_FAST_MATH, error_model="numpy"
)

_EXP_SERIES = tuple(1 / math.factorial(power) for power in range(7, -1, -1))
_ARTANH_SERIES = tuple(1 / power for power in range(15, 0, -2))


@formula
def exp_negative(x: float) -> float:
    """eˣ for x ≤ 0, to within 1e-12. Unlike `math.exp`, it runs on several pixels at once."""
    small = max(x, -40.0) / 64
    value = 0.0
    for coefficient in _EXP_SERIES:
        value = value * small + coefficient
    for _ in range(6):  # eˣ = (e^(x/64))⁶⁴
        value *= value
    return value


@formula
def log_small(x: float) -> float:
    """log x for 1 ≤ x ≤ 20, to within 1e-12. It too runs on several pixels at once."""
    root = math.sqrt(math.sqrt(math.sqrt(x)))
    z = (root - 1) / (root + 1)
    value = 0.0
    for coefficient in _ARTANH_SERIES:
        value = value * (z * z) + coefficient
    return 16 * z * value  # log x = 8 log(root) = 16 artanh(z)
