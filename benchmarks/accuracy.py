"""Accuracy and time on grabcut50, beside OpenCV and scikit-image.

python -m benchmarks.accuracy DATA_FOLDER
"""

import sys
import warnings
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import fmean, median

import numpy as np
from skimage import color, filters, segmentation
from tqdm import tqdm

from benchmarks.grabcut50 import load_photographs
from benchmarks.plain import opencv_grabcut
from benchmarks.timing import print_table, seconds
from segmentation import GrabCut, GraphCut, GuidedCut, segment
from segmentation.arrays import Bytes, Mask
from segmentation.imaging.metrics import iou
from segmentation.methods.guided_cut.cues.dinov2 import patch_features
from segmentation.methods.guided_cut.cues.dinov2_files import is_installed
from segmentation.methods.guided_cut.cues.gathering import PATCHES
from segmentation.methods.warm_up import warm_up
from segmentation.scribbles import BACKGROUND, FOREGROUND
from segmentation.settings import Settings

OPENCV = "OpenCV `grabCut`, 5 iterations"
Method = Callable[[Bytes, Bytes], Mask]


opencv = partial(opencv_grabcut, iterations=5)


def watershed(pixels: Bytes, scribbles: Bytes) -> Mask:
    edges = np.linalg.norm([filters.sobel(plane) for plane in color.rgb2lab(pixels).T], axis=0).T
    return segmentation.watershed(edges, scribbles) == FOREGROUND


def random_walker(pixels: Bytes, scribbles: Bytes) -> Mask:
    with warnings.catch_warnings(action="ignore"):  # Of probabilities a little outside [0, 1].
        labels = segmentation.random_walker(pixels / 255, scribbles, mode="bf", channel_axis=2)
    return labels != BACKGROUND


def ours(settings: Settings) -> Method:
    return lambda pixels, scribbles: segment(pixels, scribbles, settings).mask


def main(data: str) -> None:
    methods: dict[str, Method] = {
        OPENCV: opencv,
        "scikit-image `watershed`": watershed,
        "scikit-image `random_walker`": random_walker,
        "`GraphCut`": ours(GraphCut()),
        "`GrabCut`": ours(GrabCut()),
        "`GuidedCut`": ours(GuidedCut()),
    }
    for settings in GraphCut(), GrabCut(), GuidedCut():
        warm_up(settings)
    if is_installed():
        warm_up(GuidedCut("dinov2"))
        methods['`GuidedCut(features="dinov2")`'] = ours(GuidedCut("dinov2"))
    scores: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    times: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    feature_times = []
    for pixels, truth, scribbles, box in tqdm(load_photographs(Path(data))):
        if is_installed():  # `segment` then finds the features in memory.
            feature_times.append(seconds(patch_features, pixels, PATCHES)[0])
        from_box: dict[str, Method] = {
            OPENCV: partial(opencv, box=box),
            "`GrabCut`": ours(GrabCut(box)),
        }
        runs = [(kind, strokes, methods) for kind, strokes in scribbles.items()]
        for kind, strokes, contenders in [("Box", np.zeros_like(truth), from_box), *runs]:
            for name, method in contenders.items():
                took, mask = seconds(method, pixels, strokes)
                scores[kind][name].append(iou(mask, truth))
                times[kind][name].append(took)

    def mean_iou(kind: str, name: str) -> str:
        return f"{fmean(scores[kind][name]):.3f}"

    def speed(kind: str, name: str) -> str:
        typical = median(times[kind][name])
        return f"{typical * 1000:.0f} ({median(times[kind][OPENCV]) / typical:.1f}×)"

    for title, cell in ("Mean IoU", mean_iou), ("Median ms (speed against OpenCV)", speed):
        rows = [
            [name, *(cell(kind, name) if name in scores[kind] else "" for kind in scores)]
            for name in methods
        ]
        print_table([title, *scores], rows)
    if feature_times:
        print(f"DINOv2's features, once a picture: {median(feature_times):.2f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
