"""More than two classes: α-expansion against gco, and accuracy against the watershed.

python -m benchmarks.classes DATA_FOLDER [dinov2] [sam2]
"""

import sys
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from skimage import color, filters, segmentation

from benchmarks.class_data import KINDS, LONG, SHORT, Case, load_cases
from benchmarks.timing import print_table, seconds
from segmentation import GMM, GraphCut, GuidedCut, segment
from segmentation.arrays import Bytes, Floats
from segmentation.graph.energy import total_energy, unary_costs
from segmentation.graph.expansion import best_labels
from segmentation.graph.reference import grid_edges
from segmentation.settings import Settings
from segmentation.tuning import tune_process

GCO_SCALE = 100  # gco takes integers.


def gco_labels(unary: np.ndarray, pairs: np.ndarray, weights: np.ndarray) -> tuple[float, Any]:
    """Only `expansion` is timed, and not the building of gco's graph."""
    import gco

    graph, count = gco.GCO(), unary.shape[1]
    graph.create_general_graph(*unary.shape, energy_is_float=False)
    graph.set_data_cost(unary)
    graph.set_all_neighbors(*pairs.T, weights)
    graph.set_smooth_cost(1 - np.eye(count, dtype=np.int32))
    time = seconds(graph.expansion, -1)[0]
    labels = graph.get_labels() + 1
    graph.destroy_graph()
    return time, labels


def against_gco(costs: Floats, weights: Floats, scribbles: Bytes) -> tuple[float, float, float]:
    """Our time, gco's time, and by what share our energy is above gco's."""
    classes = range(1, costs.shape[2] + 1)
    ours, labels = seconds(best_labels, costs, weights, scribbles, repeats=2)
    q = unary_costs(costs, scribbles)
    shifted = q - q.min(axis=2, keepdims=True)
    pairs, r = grid_edges(weights)
    # A cost above all of a pixel's edges together already rules that label out.
    unary = np.minimum(shifted, 8 * r.max() + 1).reshape(-1, len(classes))
    integers = (np.rint(GCO_SCALE * each).astype(np.int32) for each in (unary, r))
    theirs, their_labels = gco_labels(next(integers), pairs, next(integers))
    their_labels = their_labels.reshape(labels.shape).astype(np.uint8)
    energies = [total_energy(each, shifted, weights) for each in (labels, their_labels)]
    return ours, theirs, energies[0] / energies[1] - 1


def watershed(pixels: Bytes, scribbles: Bytes) -> Bytes:
    gradient = np.linalg.norm([filters.sobel(plane) for plane in color.rgb2lab(pixels).T], axis=0)
    return segmentation.watershed(gradient.T, scribbles)


def our_labels(settings: Settings, pixels: Bytes, scribbles: Bytes) -> Bytes:
    return segment(pixels, scribbles, settings).labels


def race_row(kind: str, cases: list[Case]) -> tuple[str, ...]:
    cuts = (segment(case.pixels, case.scribbles) for case in cases)
    races = [against_gco(cut.costs, cut.weights, cut.scene.scribbles) for cut in cuts]  # type: ignore[attr-defined]
    ours, theirs, excess = np.array(races).T
    return (
        kind,
        f"{1000 * np.median(ours):.0f}",
        f"{1000 * np.median(theirs):.0f}",
        f"{np.median(theirs / ours):.1f}× ({min(theirs / ours):.1f}×)",
        f"{excess.mean():+.3%} ({excess.max():+.3%})",
    )


def main(data: Path, *networks: str) -> None:
    tune_process()
    everything = list(load_cases(data))
    cases = {kind: [case for case in everything if case.kind == kind] for kind in KINDS}
    times_and_speed = "`GraphCut`'s expansion, ms", "gco, ms", "Speed-up (least)"
    print_table(
        ("Strokes", *times_and_speed, "Energy above gco's (worst)"),
        (race_row(kind, cases[kind]) for kind in (LONG, SHORT)),
    )
    methods: dict[str, Callable[[Bytes, Bytes], Bytes]] = {"scikit-image `watershed`": watershed}
    for settings in GMM(), GraphCut(), *(GuidedCut(features) for features in ("colour", *networks)):
        features = getattr(settings, "features", "colour")
        name = type(settings).__name__ + (
            f'(features="{features}")' if features in networks else ""
        )
        methods[f"`{name}`"] = partial(our_labels, settings)
    rows = []
    for name, method in methods.items():
        scores, times = defaultdict(list), defaultdict(list)
        for case in everything:
            time, labels = seconds(method, case.pixels, case.scribbles)
            scores[case.kind].append(case.mean_iou(labels))
            times[case.kind].append(time)
        means = (f"{np.mean(scores[kind]):.3f}" for kind in cases)
        rows.append((name, *means, f"{1000 * np.median(times[LONG]):.0f}"))
    kinds = (f"{kind} ({len(each)})" for kind, each in cases.items())
    print_table(("Mean IoU", *kinds, "Median ms"), rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
