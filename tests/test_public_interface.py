"""The top-level package: its docstrings, its pictures, and what importing it leaves alone."""

import doctest
import inspect
import io
import re
import subprocess
import sys

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

import segmentation
from segmentation import SegmentationError, iou, load_sample, mean_iou, partition, segment
from segmentation.methods.results import Segmentation
from tests.pictures import disc_scene

PUBLIC = {name: getattr(segmentation, name) for name in segmentation.__all__}
DOCUMENTED = {name: each for name, each in PUBLIC.items() if each is not SegmentationError}
PIXELS, SCRIBBLES, _ = disc_scene()


@pytest.mark.parametrize("name", DOCUMENTED)
def test_the_docstring_names_every_parameter(name):
    section = inspect.getdoc(PUBLIC[name]).partition("Parameters\n----------\n")[2]
    named = re.findall(r"\w+", " ".join(re.findall(r"^\w[^:\n]*", section, re.MULTILINE)))
    assert set(inspect.signature(PUBLIC[name]).parameters) <= set(named)


@pytest.mark.parametrize("documented", [segmentation, Segmentation, *DOCUMENTED.values()])
def test_the_docstrings_example_runs(documented, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"np": np, **PUBLIC}
    example = doctest.DocTestParser().get_doctest(documented.__doc__, names, "example", None, 0)
    outcome = doctest.DocTestRunner().run(example)
    assert outcome.attempted and not outcome.failed


@pytest.mark.parametrize("classes", [0, 2, 3])
def test_a_result_is_a_picture(classes):
    scribbles = SCRIBBLES.copy()
    scribbles[-3:, :9] = classes
    result = segment(PIXELS, scribbles) if classes else partition(PIXELS)
    shown = np.array(Image.open(io.BytesIO(result._repr_png_())))
    axes = result.plot(Figure().add_subplot())
    assert shown.shape == PIXELS.shape and (shown != PIXELS).any()
    assert (axes.images[0].get_array() == shown).all()
    assert not classes or len(axes.get_legend().texts) == classes


@pytest.mark.parametrize("dtype", [np.int8, np.int32, np.int64, np.uint16, float])
def test_markers_may_have_any_number_type(dtype):
    assert (segment(PIXELS, SCRIBBLES.astype(dtype)).mask == segment(PIXELS, SCRIBBLES).mask).all()


def test_a_box_alone_chooses_grabcut():
    assert segment(PIXELS, box=(9, 5, 70, 55)).settings.name == "grabcut"


@pytest.mark.parametrize(
    ("call", "cure"),
    [
        (lambda: segment(PIXELS, segmentation.GrabCut((1, 1, 9, 9))), "write settings="),
        (lambda: load_sample("dog"), "Choose from .*coffee"),
        (lambda: iou(SCRIBBLES, SCRIBBLES > 0), "call mean_iou"),
        (lambda: mean_iou(SCRIBBLES > 0, SCRIBBLES), "call iou"),
    ],
)
def test_a_slip_is_told_its_cure(call, cure):
    with pytest.raises(SegmentationError, match=cure):
        call()


IMPORT_EVERYTHING = """
import os, sys, tracemalloc, warnings
import matplotlib, numba, numpy, PIL.Image, pyamg, scipy.signal, skimage.color, sklearn.cluster
import imagecodecs, tifffile, threadpoolctl

def state():
    pools = [pool["num_threads"] for pool in threadpoolctl.threadpool_info()]
    ours = [each for each in warnings.filters if "segmentation" in str(each)]
    return pools, ours, PIL.Image.MAX_IMAGE_PIXELS, dict(os.environ), sys.getswitchinterval()

before = state()
tracemalloc.start()
from segmentation import *
current, peak = tracemalloc.get_traced_memory()
assert state() == before and peak - current < 10**7
assert "matplotlib.pyplot" not in sys.modules
"""


def test_importing_changes_nothing_in_the_process():
    subprocess.run([sys.executable, "-c", IMPORT_EVERYTHING], check=True)
