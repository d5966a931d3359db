"""Compiling the fast loops, or loading them from disk, while the first page is already shown."""

import threading

from segmentation.figures.collection import model_figure
from segmentation.figures.style import drawing_charts, render
from segmentation.methods.graph_cut.settings import GraphCut
from segmentation.methods.histogram.settings import Histogram
from segmentation.methods.registry import SCRIBBLE_METHODS
from segmentation.methods.warm_up import warm_up
from segmentation.tuning import tune_process

_compiling = threading.Lock()


def start() -> None:
    tune_process()
    _compiling.acquire()
    threading.Thread(target=_run_everything_once, name="warm-up", daemon=True).start()


def is_ready(timeout: float) -> bool:
    """Whether the first page's method can run at full speed, waiting a while if not."""
    if ready := _compiling.acquire(timeout=timeout):
        _compiling.release()
    return ready


def _run_everything_once() -> None:
    try:
        warm_up(GraphCut())
    finally:
        _compiling.release()
    result = warm_up(Histogram())
    with drawing_charts:
        render(model_figure(result.scene, result))
    for method in SCRIBBLE_METHODS.values():
        warm_up(method())
    warm_up(GraphCut(), classes=3)
