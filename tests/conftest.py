import os
from pathlib import Path

import pytest

from segmentation import SegmentationError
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


@pytest.fixture(params=["included", "all"])
def golden(request):
    """Octave's values: those that come with the tests, and the data folder's larger set."""
    folder = request.getfixturevalue("data") if request.param == "all" else Path(__file__).parent
    return folder / "golden"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """Comparisons with PyMaxflow are skipped where it has no wheel."""
    try:
        return (yield)
    except SegmentationError as error:
        if (
            "PyMaxflow is not installed" in str(error)
            and "SEGMENTATION_REQUIRE_ALL" not in os.environ
        ):
            pytest.skip("PyMaxflow is not installed")
        raise
