"""How the few hot loops are compiled, and the arithmetic that lets them use SIMD."""

import contextlib
import hashlib
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numba import njit
from numba.core.caching import FunctionCache

from segmentation import arrays

Function = TypeVar("Function", bound=Callable[..., Any])

# Reordering sums lets loops run on SIMD lanes. Infinity and NaN keep their meaning.
_FAST_MATH = {"reassoc", "contract", "arcp", "nsz"}
# Compiled code can use nothing but these files, which the import contract ensures.
_SOURCES = (*sorted(Path(__file__).parent.glob("*.py")), Path(arrays.__file__))
_FINGERPRINT = hashlib.sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()


class _DiskCache(FunctionCache):
    """Numba's own cache watches a loop's file, but not the formulas that it takes from others."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        # An index of another version is ignored unread, and then replaced.
        self._cache_file._version += _FINGERPRINT

    def save_overload(self, sig: Any, data: Any) -> None:
        with contextlib.suppress(OSError):  # A full disk only costs compiling again next time.
            super().save_overload(sig, data)


def kernel(function: Function) -> Function:
    """A loop called from Python: kept on disk, and run without the GIL so that no visitor waits."""
    compiled: Any = njit(nogil=True, fastmath=_FAST_MATH, error_model="numpy")(function)
    with contextlib.suppress(RuntimeError):  # No folder is writable.
        compiled._cache = _DiskCache(function)
    return compiled


# A small function that is merged into the kernels that call it. It may not make or return arrays:
# `_nrt=False` turns off reference counting, which would take nine tenths of the solver's time.
formula = njit(forceinline=True, _nrt=False, fastmath=_FAST_MATH, error_model="numpy")  # type: ignore[call-overload]


def as_input(array: np.ndarray, dtype: type | None = None) -> np.ndarray:
    """A contiguous, read-only view. Numba would compile a kernel again for any other kind."""
    view = np.ascontiguousarray(array, dtype).view()
    view.flags.writeable = False
    return view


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
