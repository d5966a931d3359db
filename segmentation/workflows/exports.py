"""Every intermediate array, in a file for NumPy or for MATLAB."""

import io
from typing import Any

import numpy as np
from scipy.io import savemat


def encode_npz(arrays: dict[str, Any]) -> bytes:
    buffer = io.BytesIO()
    np.savez_compressed(buffer, **arrays)
    return buffer.getvalue()


def encode_mat(arrays: dict[str, Any]) -> bytes:
    # MATLAB rounds any arithmetic that involves an integer type, so counts go as doubles.
    doubles = {
        name: np.asarray(value, float) if np.asarray(value).dtype.kind in "iu" else value
        for name, value in arrays.items()
    }
    buffer = io.BytesIO()
    savemat(buffer, doubles, do_compression=True)
    return buffer.getvalue()
