"""Compiling the fast loops, or loading them from disk, while the first page is already shown."""

import threading

import numpy as np

from segmentation.figures.collection import model_figure
from segmentation.figures.style import render
from segmentation.methods.segmenting import segment, segment_scene
from segmentation.settings import GrabCut, GraphCut, GuidedCut, Histogram
from segmentation.stages import Picture, Scene
from segmentation.ui.widgets.display import drawing_charts

_compiling = threading.Lock()


def start() -> None:
    _compiling.acquire()
    threading.Thread(target=_run_everything_once, name="warm-up", daemon=True).start()


def is_ready(timeout: float) -> bool:
    """Whether the first page's method can run at full speed, waiting a while if not."""
    if ready := _compiling.acquire(timeout=timeout):
        _compiling.release()
    return ready


def _run_everything_once() -> None:
    image = np.random.default_rng(0).random((32, 32, 3))
    scribbles = np.zeros((32, 32), np.uint8)
    scribbles[:8], scribbles[-8:] = 1, 2
    scene = Scene(Picture(image), scribbles)
    try:
        segment_scene(scene, GraphCut())
    finally:
        _compiling.release()
    result = segment_scene(scene, Histogram())
    with drawing_charts:
        render(model_figure(scene, result))
    for settings in GuidedCut(), GrabCut():
        segment(image, scribbles, settings, max_side=24)
