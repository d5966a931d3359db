"""Scoring simulated corrections, and the tables that both cut-out benchmarks print."""

from collections.abc import Callable, Mapping
from statistics import fmean

from benchmarks.timing import print_table
from segmentation.arrays import Bytes, Mask
from segmentation.methods.segmenting import segment_scene
from segmentation.settings import Settings
from segmentation.stages import Scene
from segmentation.workflows.simulated_user import Effort, harmful_share, simulate_corrections

DABS = 10


def with_dabs(solve: Callable[[Bytes], Mask], scribbles: Bytes, truth: Bytes) -> Effort:
    return simulate_corrections(solve(scribbles), scribbles, truth, solve, DABS)


def correcting(scene: Scene, settings: Settings, truth: Bytes) -> Effort:
    def solve(scribbles: Bytes) -> Mask:
        nonlocal scene
        scene = scene.corrected_to(scribbles)
        return segment_scene(scene, settings).mask

    return with_dabs(solve, scene.scribbles, truth)


def print_means(
    title: str,
    values: Mapping[tuple[str, str], list[float]],
    summary: Callable[[list[float]], str] = lambda each: f"{fmean(each):.3f}",
) -> None:
    """The keys are (row, column)."""
    rows, columns = (dict.fromkeys(names) for names in zip(*values, strict=True))
    print_table(
        [title, *columns],
        [[r, *(summary(values[r, c]) if (r, c) in values else "" for c in columns)] for r in rows],
    )


def print_corrections(runs: Mapping[tuple[str, str], list[Effort]]) -> None:
    """The keys are (method, data set)."""
    header = ["Corrections", "Data", "Dabs to reach 0.9", "Harmful dabs", f"IoU after {DABS}"]
    rows = [
        [
            *key,
            f"{fmean(each.dabs_needed for each in efforts):.2f}",
            f"{harmful_share(efforts):.1%}",
            f"{fmean(each.ious[-1] for each in efforts):.3f}",
        ]
        for key, efforts in runs.items()
    ]
    print_table(header, rows)
