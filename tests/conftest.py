import os
from pathlib import Path

import pytest

from segmentation.ui.state.store import FOLDER_VARIABLE


@pytest.fixture(autouse=True)
def work_folder(tmp_path_factory, monkeypatch):
    """No test may touch the real store."""
    monkeypatch.setenv(FOLDER_VARIABLE, str(folder := tmp_path_factory.mktemp("work")))
    return folder


@pytest.fixture(scope="session")
def data():
    """The folder of public data sets, which the project may not ship (see docs/benchmarks.md)."""
    if "SEGMENTATION_DATA" not in os.environ:
        pytest.skip("set SEGMENTATION_DATA to the folder of data sets")
    return Path(os.environ["SEGMENTATION_DATA"])
