"""Each compiled loop against the plain definition that it stands for."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import segmentation
from segmentation.graph.energy import foreground_preference, unary_costs
from segmentation.graph.reference import grid_edges
from segmentation.graph.weights import neighbour_pairs, neighbour_weights, pair_costs
from segmentation.models.mixture import fit_mixture, mixture_costs
from tests.pictures import random_scene


@pytest.mark.parametrize("seed", range(6))
def test_mixture_costs_are_the_plain_density(seed):
    image, _ = random_scene(np.random.default_rng(seed), 19, 33)
    colours = image.reshape(19 * 33, -1)
    mixture = fit_mixture(colours[:90], k=1 + 3 * seed, kmeans_iter=10, seed=0)
    costs = mixture_costs(image, (mixture,)).ravel()
    np.testing.assert_allclose(costs, -mixture.log_density(colours), rtol=1e-8, atol=1e-9)


@pytest.mark.parametrize("neighbourhood", [4, 8])
@pytest.mark.parametrize("shape", [(1, 7), (6, 1, 3), (5, 8), (7, 4, 3)])
@pytest.mark.parametrize("contrast", [0, 1])
def test_weights_are_the_plain_pair_costs(shape, neighbourhood, contrast):
    image = contrast * np.random.default_rng(0).random(shape)
    pairs, r = grid_edges(neighbour_weights(image, neighbourhood, 2, 30).values)
    assert (pairs == neighbour_pairs(*shape[:2], neighbourhood)).all()
    np.testing.assert_allclose(r, pair_costs(image, pairs, 2, 30), rtol=1e-6)


def test_the_preference_is_the_difference_of_the_unary_costs():
    rng = np.random.default_rng(0)
    costs, scribbles = rng.normal(size=(5, 6, 2)), rng.integers(3, size=(5, 6))
    q = unary_costs(costs, scribbles)
    np.testing.assert_allclose(foreground_preference(costs, scribbles), q[..., 1] - q[..., 0], 1e-6)


@pytest.fixture
def run_copy(tmp_path):
    """Run a kernel that calls another file's formula, in a copy of the package."""
    package, copy = Path(segmentation.__file__).parent, tmp_path / "segmentation"
    shutil.copytree(package / "fast", copy / "fast", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(package / "arrays.py", copy)
    (copy / "__init__.py").touch()
    program = (
        "import numpy as np; from segmentation.fast.weights import _turn_into_weights as f;"
        "r = np.ones((1, 1, 2)); f(r, 0.5, 0.0, 1.0); print(r[0, 0, 0], len(f.stats.cache_hits))"
    )

    def run(program=program, **variables):
        environment = os.environ | {"PYTHONPATH": str(tmp_path), "NUMBA_CACHE_DIR": ""} | variables
        command = [sys.executable, "-B", "-c", program]
        output = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)
        return [float(word) for word in output.split()]

    return run


def test_the_disk_cache_follows_an_edit_to_another_file(run_copy, tmp_path):
    assert run_copy() == pytest.approx([np.exp(-1), 0])
    assert run_copy() == pytest.approx([np.exp(-1), 1])
    formulas = tmp_path / "segmentation/fast/compiling.py"
    formulas.write_text(formulas.read_text("utf-8").replace("-40.0) / 64", "-40.0) / 32"), "utf-8")
    assert run_copy() == pytest.approx([np.exp(-2), 0])


def test_the_disk_cache_may_name_a_class_that_is_gone(run_copy, tmp_path):
    program = (
        "import numpy as np; from segmentation.fast.network import build_network as f;"
        "print(f(np.ones((1, 1)), np.zeros((2, 1, 1)), 8).excess.sum())"
    )
    assert run_copy(program) == [1]
    source = tmp_path / "segmentation/fast/network.py"
    source.write_text(source.read_text("utf-8").replace("Network", "Renamed"), "utf-8")
    assert run_copy(program) == [1]


def test_kernels_run_where_no_cache_can_be_written(run_copy, tmp_path):
    blocked = tmp_path / "segmentation/fast/__pycache__"
    blocked.touch()  # A file in a folder's place stops even the superuser.
    assert run_copy(HOME=str(blocked), XDG_CACHE_HOME=str(blocked))[0] == pytest.approx(np.exp(-1))
