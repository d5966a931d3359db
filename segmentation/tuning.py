"""Settings of the whole process. Entry points apply them; importing the package never does."""

import ctypes
import platform

import numpy as np


def tune_process() -> None:
    # Freeing one large block teaches glibc to keep that much for reuse. Otherwise it hands each
    # stage's arrays back to the system, and fetching them again takes a tenth of a cut's time.
    np.empty(31 * 2**20, np.uint8)


def release_memory() -> None:
    """Hand freed memory back. glibc keeps it apart for each thread, so a server's would add up."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
