"""A wheel, installed outside the checkout, has the whole app."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import psutil

from tests.browser.driver import Visitor, serving

ROOT = Path(__file__).parents[2]


def test_a_wheel_serves_a_deep_link_on_loopback_alone(browser, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert not [name for name in wheel.namelist() if "__pycache__" in name]
        assert "segmentation/_app/assets/course/lesson.md" in wheel.namelist()
        assert "segmentation/homework/starter/write_answers.m" in wheel.namelist()
        wheel.extractall(tmp_path / "site")
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path / "site")}}
    where = [sys.executable, "-c", "from segmentation.locations import APP_FOLDER as A; print(A)"]
    assert "_app" in subprocess.check_output(where, text=True, **options)
    with serving(**options) as (url, server):
        visitor = Visitor(browser, f"{url}/graph_cut?sample=cell")
        assert visitor.shows.startswith("GraphCut") and "Ising prior" in visitor.text
        addresses = {each.laddr.ip for each in psutil.Process(server.pid).net_connections()}
        assert addresses == {"127.0.0.1"}
        visitor.context.close()
