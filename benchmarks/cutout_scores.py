"""Scoring simulated corrections, and the tables that both cut-out benchmarks print."""

from collections.abc import Callable, Mapping
from itertools import islice
from statistics import fmean

from benchmarks.timing import print_table
from segmentation.arrays import Bytes, Mask
from segmentation.imaging.metrics import iou
from segmentation.methods.segmenting import segment_scene
from segmentation.settings import Settings
from segmentation.stages import Scene
from segmentation.workflows.simulated_user import corrected_masks, dabs_needed, harmful_dabs

DABS = 10


def ious_with_dabs(solve: Callable[[Bytes], Mask], scribbles: Bytes, truth: Bytes) -> list[float]:
    """The IoU at the start, and after each dab."""
    first = solve(scribbles)
    later = islice(corrected_masks(first, scribbles, truth, solve), DABS)
    return [iou(mask, truth) for mask in (first, *later)]


def correcting(scene: Scene, settings: Settings, truth: Bytes) -> list[float]:
    def solve(scribbles: Bytes) -> Mask:
        nonlocal scene
        scene = scene.corrected_to(scribbles)
        return segment_scene(scene, settings).mask

    return ious_with_dabs(solve, scene.scribbles, truth)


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


def print_corrections(runs: Mapping[tuple[str, str], list[list[float]]]) -> None:
    """The keys are (method, data set)."""
    header = ["Corrections", "Data", "Dabs to reach 0.9", "Harmful dabs", f"IoU after {DABS}"]
    rows = [
        [
            *key,
            f"{fmean(dabs_needed(ious, DABS) for ious in each):.2f}",
            f"{sum(map(harmful_dabs, each)) / sum(len(ious) - 1 for ious in each):.1%}",
            f"{fmean(ious[-1] for ious in each):.3f}",
        ]
        for key, each in runs.items()
    ]
    print_table(header, rows)
