import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def data():
    """The folder of public data sets, which the project may not ship (see docs/benchmarks.md)."""
    if "SEGMENTATION_DATA" not in os.environ:
        pytest.skip("set SEGMENTATION_DATA to the folder of data sets")
    return Path(os.environ["SEGMENTATION_DATA"])
