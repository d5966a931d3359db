"""More than two classes: α-expansion against gco, and accuracy against the watershed.

python -m benchmarks.classes DATA_FOLDER [dinov2] [sam2]
"""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from scipy import ndimage
from skimage import color, filters, morphology, segmentation

from benchmarks.timing import print_table, seconds
from segmentation import GMM, GraphCut, GuidedCut, segment
from segmentation.arrays import Bytes, Floats
from segmentation.graph.energy import total_energy, unary_costs
from segmentation.graph.expansion import best_labels
from segmentation.graph.reference import grid_edges
from segmentation.imaging.metrics import class_scores
from segmentation.settings import Settings
from segmentation.tuning import tune_process

LEAST_SHARE = 0.02  # Smaller regions get no class, and are not scored.
GCO_SCALE = 100  # gco takes integers.


def cases(data: Path) -> Iterator[tuple[Bytes, Bytes, Bytes]]:
    """Each picture with the first person's segmentation that has three to six large regions."""
    for path in sorted((data / "bsds/images").iterdir()):
        for human in sorted((data / "bsds/human").glob(f"{path.stem}_*")):
            regions = np.array(Image.open(human))
            numbers, sizes = np.unique(regions, return_counts=True)
            large = numbers[sizes >= LEAST_SHARE * regions.size]
            if 3 <= len(large) <= 6:
                truth = np.zeros(regions.shape, np.uint8)
                for label, number in enumerate(large, start=1):
                    truth[regions == number] = label
                yield np.array(Image.open(path).convert("RGB")), generated_strokes(truth), truth
                break


def generated_strokes(truth: Bytes) -> Bytes:
    """Three pixels wide, along the part of each region's skeleton that is deep inside it."""
    scribbles = np.zeros_like(truth)
    for label in range(1, truth.max() + 1):
        region = truth == label
        depth = ndimage.distance_transform_edt(np.pad(region, 1))[1:-1, 1:-1]
        skeleton = morphology.skeletonize(region)
        middle = skeleton & (depth >= depth[skeleton].max() / 2)
        scribbles[ndimage.binary_dilation(middle) & region] = label
    return scribbles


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


def main(data: Path, *networks: str) -> None:
    tune_process()
    pictures = list(cases(data))
    print(f"{len(pictures)} pictures\n")
    cuts = (segment(pixels, scribbles) for pixels, scribbles, _ in pictures)
    races = [against_gco(cut.costs, cut.weights, cut.scene.scribbles) for cut in cuts]  # type: ignore[attr-defined]
    ours, theirs, excess = np.array(races).T
    print_table(
        ("`GraphCut`'s expansion, ms", "gco, ms", "Speed-up (least)", "Energy above gco's (worst)"),
        [
            (
                f"{1000 * np.median(ours):.0f}",
                f"{1000 * np.median(theirs):.0f}",
                f"{np.median(theirs / ours):.1f}× ({min(theirs / ours):.1f}×)",
                f"{excess.mean():+.3%} ({excess.max():+.3%})",
            )
        ],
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
        runs = [(seconds(method, *inputs), truth) for *inputs, truth in pictures]
        scores = [
            np.mean([*class_scores(labels, truth)[0].values()]) for (_, labels), truth in runs
        ]
        time = np.median([time for (time, _), _ in runs])
        rows.append((name, f"{np.mean(scores):.3f}", f"{1000 * time:.0f}"))
    print_table(("Method", "Mean IoU", "Median ms"), rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
