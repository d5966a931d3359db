"""BSDS photographs whose regions, as people drew them, are classes with generated strokes."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage
from scipy.spatial.distance import cdist
from skimage import graph, morphology

from segmentation.arrays import Bytes, Floats, Mask
from segmentation.imaging.metrics import class_scores

LEAST_SHARE = 0.02  # Smaller regions get no class, and are not scored.
LONG, SHORT, OTHERS, PATHS = KINDS = "Long skeletons", "Short skeletons", "Other people", "Paths"


class Case(NamedTuple):
    photograph: int
    kind: str
    pixels: Bytes
    scribbles: Bytes
    truth: Bytes

    def mean_iou(self, labels: Bytes) -> float:
        return float(np.mean([*class_scores(labels, self.truth)[0].values()]))


def load_cases(data: Path) -> Iterator[Case]:
    """Every segmentation that has three to six large regions, with each kind of stroke."""
    random = np.random.default_rng(1)
    for number, path in enumerate(sorted((data / "bsds/images").iterdir())):
        pixels = np.array(Image.open(path).convert("RGB"))
        truths = map(large_regions, sorted((data / "bsds/human").glob(f"{path.stem}_*")))
        for person, truth in enumerate(each for each in truths if 3 <= each.max() <= 6):
            if not person:
                yield Case(number, LONG, pixels, skeletons(truth, 1 / 3), truth)
            yield Case(number, OTHERS if person else SHORT, pixels, skeletons(truth, 1 / 2), truth)
            yield Case(number, PATHS, pixels, random_paths(truth, random), truth)


def large_regions(path: Path) -> Bytes:
    regions = np.array(Image.open(path))
    numbers, sizes = np.unique(regions, return_counts=True)
    truth = np.zeros(regions.shape, np.uint8)
    for label, number in enumerate(numbers[sizes >= LEAST_SHARE * regions.size], start=1):
        truth[regions == number] = label
    return truth


def depth_in(region: Mask) -> Floats:
    """Each pixel's distance from the region's outline, or from the picture's edge."""
    return ndimage.distance_transform_edt(np.pad(region, 1))[1:-1, 1:-1]


def skeletons(truth: Bytes, least_depth: float) -> Bytes:
    """Three pixels wide, where a region's skeleton has at least this share of its full depth."""
    scribbles = np.zeros_like(truth)
    for label in range(1, truth.max() + 1):
        region = truth == label
        depth = depth_in(region)
        skeleton = morphology.skeletonize(region)
        middle = skeleton & (depth >= least_depth * depth[skeleton].max())
        scribbles[ndimage.binary_dilation(middle) & region] = label
    return scribbles


def random_paths(truth: Bytes, random: np.random.Generator) -> Bytes:
    """One stroke across each region, between the furthest two of six random places in it.

    It says less about the region's shape than a skeleton does.
    """
    scribbles = np.zeros_like(truth)
    for label in range(1, truth.max() + 1):
        region = truth == label
        depth = depth_in(region)
        places = random.choice(np.argwhere(depth >= depth.max() / 3), 6)
        ends = places[list(np.unravel_index(cdist(places, places).argmax(), (6, 6)))]
        route, _ = graph.route_through_array(1 / depth.clip(0.01, depth.max() / 2), *ends)
        path = np.zeros_like(region)
        path[tuple(np.transpose(route))] = True
        scribbles[ndimage.binary_dilation(path & (depth > 3)) & region] = label
    return scribbles
