"""Settings of the whole process. Entry points apply them; importing the package never does."""

import numpy as np


def tune_process() -> None:
    # Freeing one large block teaches glibc to keep that much for reuse. Otherwise it hands each
    # stage's arrays back to the system, and fetching them again takes a tenth of a cut's time.
    np.empty(31 * 2**20, np.uint8)
