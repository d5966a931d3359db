"""The cut-out methods' accuracy and time, beside OpenCV and scikit-image.

python -m benchmarks.accuracy DATA_FOLDER [first] [corrections] [networks]
"""

import sys
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
from skimage import color, filters, segmentation
from tqdm import tqdm

from benchmarks.cutout_data import Photograph, load_photographs
from benchmarks.cutout_scores import correcting, print_corrections, print_means, with_dabs
from benchmarks.plain import opencv_grabcut
from benchmarks.timing import seconds
from segmentation import GrabCut, GraphCut, GuidedCut, segment
from segmentation.arrays import Bytes, Mask
from segmentation.imaging.metrics import iou
from segmentation.methods.guided_cut.settings import FEATURES
from segmentation.methods.segmenting import segment_scene
from segmentation.methods.warm_up import warm_up
from segmentation.scribbles import FOREGROUND
from segmentation.settings import Settings
from segmentation.stages import Picture, Scene
from segmentation.workflows.simulated_user import deepest_mistake, with_dab

OPENCV, WATERSHED = "OpenCV `grabCut`, 5 iterations", "scikit-image `watershed`"
TIMED_EVERY = 8  # The networks take seconds for each picture.
Solver = Callable[[Bytes, Bytes], Mask]
Table = dict[tuple[str, str], list[float]]

opencv = partial(opencv_grabcut, iterations=5)


def watershed(pixels: Bytes, scribbles: Bytes) -> Mask:
    edges = np.linalg.norm([filters.sobel(plane) for plane in color.rgb2lab(pixels).T], axis=0).T
    return segmentation.watershed(edges, scribbles) == FOREGROUND


def ours(settings: Settings) -> Solver:
    warm_up(settings)
    return lambda pixels, scribbles: segment(pixels, scribbles, settings).mask


def milliseconds(times: list[float]) -> str:
    return f"{1000 * median(times):.0f}"


def first(photographs: list[Photograph]) -> None:
    """From the sparse strokes, and from the box alone."""
    solvers: dict[str, Solver] = {OPENCV: opencv, WATERSHED: watershed}
    solvers |= {f"`{each.__name__}`": ours(each()) for each in (GraphCut, GrabCut, GuidedCut)}
    scores: Table = defaultdict(list)
    times: Table = defaultdict(list)
    for data_set, _, pixels, truth, scribbles, box in tqdm(photographs):
        from_box: dict[str, Solver] = {OPENCV: partial(opencv, box=box)}
        from_box["`GrabCut`"] = lambda image, _, box=box: segment(image, None, GrabCut(box)).mask  # type: ignore[misc]
        starts = ("strokes", scribbles["Sparse"], solvers), ("box", 0 * truth, from_box)
        for start, strokes, contenders in starts:
            for name, solve in contenders.items():
                took, mask = seconds(solve, pixels, strokes)
                scores[name, f"{data_set}, {start}"].append(iou(mask, truth))
                times[name, start].append(took)
    print_means("Mean IoU", scores)
    print_means("Median ms", times, milliseconds)


def corrections(photographs: list[Photograph]) -> None:
    """Ten dabs on each cluttered photograph, for the ways that solve all strokes again."""
    solvers = {WATERSHED: watershed, "`GuidedCut`, solved again": ours(GuidedCut())}
    runs = defaultdict(list)
    for data_set, _, pixels, truth, scribbles, _ in tqdm(photographs):
        if data_set == "cluttered34":
            sparse = scribbles["Sparse"]
            for name, solve in solvers.items():
                runs[name, data_set].append(with_dabs(partial(solve, pixels), sparse, truth))
            scene = Scene(Picture(pixels), sparse)
            runs["`GuidedCut`, corrected", data_set].append(correcting(scene, GuidedCut(), truth))
    print_corrections(runs)


def networks(photographs: list[Photograph]) -> None:
    """The time for a picture's first result, for another opening stroke and for a correction."""
    times: Table = defaultdict(list)
    for features in FEATURES.choices:
        warm_up(settings := GuidedCut(features))
        for _, _, pixels, truth, scribbles, _ in tqdm(photographs[::TIMED_EVERY], features):
            picture, sparse = Picture(pixels), scribbles["Sparse"]
            took, _ = seconds(segment_scene, Scene(picture, np.roll(sparse, 1)), settings)
            times[features, "A new picture"].append(took)
            took, result = seconds(segment_scene, scene := Scene(picture, sparse), settings)
            times[features, "An opening stroke"].append(took)
            for turn in range(2):  # The first correction also cuts the opening again.
                if place := deepest_mistake(result.mask, truth):
                    scene = scene.corrected_to(with_dab(scene.scribbles, truth, *place))
                    took, result = seconds(segment_scene, scene, settings)
                    times[features, "A correction"] += [took] * turn
    print_means("Median ms", times, milliseconds)


def main(data: str, *names: str) -> None:
    photographs = load_photographs(Path(data))
    for part in first, corrections, networks:
        if part.__name__ in names or not names:
            part(photographs)


if __name__ == "__main__":
    main(*sys.argv[1:])
