"""PyMaxflow in a process of its own. It holds the GIL, and so would stop every visitor."""

from concurrent.futures import wait

from joblib.externals.loky import ProcessPoolExecutor

from segmentation.arrays import Floats, Mask
from segmentation.graph.cut import SOLVERS
from segmentation.graph.reference import cut_with_pymaxflow, has_pymaxflow
from segmentation.progress import report
from segmentation.ui.state.queues import HEAVY_JOBS


def solve_in_another_process() -> None:
    # A link or a project may name it where it is missing. Both solvers find the same minimum.
    SOLVERS["pymaxflow"] = _cut_elsewhere if has_pymaxflow() else SOLVERS["grid"]


def _cut_elsewhere(preference: Floats, weights: Floats) -> Mask:
    with HEAVY_JOBS.turn():
        worker = ProcessPoolExecutor(1)
        try:
            cut = worker.submit(cut_with_pymaxflow, preference, weights)
            while wait([cut], timeout=0.1).not_done:
                report("Cutting with PyMaxflow")
            return cut.result()
        finally:  # Also when the visitor has moved on.
            worker.shutdown(wait=False, kill_workers=True)
