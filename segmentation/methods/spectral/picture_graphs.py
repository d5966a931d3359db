"""Three ways to turn a picture into a graph."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from segmentation.arrays import Floats, Integers, Pixels
from segmentation.errors import SegmentationError
from segmentation.imaging.neighbours import pair_windows
from segmentation.imaging.resizing import Shape, reduce_image
from segmentation.limits import MAX_ALL_PAIRS_PIXELS
from segmentation.methods.spectral.settings import SpectralCut
from segmentation.methods.spectral.sigmas import choose_affinity
from segmentation.progress import report
from segmentation.spectral.affinities import Affinity
from segmentation.spectral.features import colour, pixel_features
from segmentation.spectral.graph import Graph, Matrix
from segmentation.spectral.superpixels import find_superpixels, region_means

SUPERPIXEL_WORKING_PIXELS = 40_000
SPARSE_WORKING_PIXELS = 640 * 480
RADIUS = 3


@dataclass(frozen=True, eq=False)
class PictureGraph:
    graph: Graph
    affinity: Affinity
    image: Floats  # At the size that it was worked on.
    nodes: Integers  # The node of each of its pixels.


def all_pairs_graph(pixels: Pixels, settings: SpectralCut) -> PictureGraph:
    """The report's graph: every pixel is linked to every other."""
    shape, count = pixels.shape[:2], math.prod(pixels.shape[:2])
    if count > MAX_ALL_PAIRS_PIXELS:
        raise SegmentationError(
            f"Linking all pairs of {count:,} pixels takes a {8 * count**2 / 1e9:,.1f} GB matrix; "
            f"the limit is {MAX_ALL_PAIRS_PIXELS:,} pixels. Choose the superpixels or the pixels "
            "graph, or scale the picture down."
        )
    image = reduce_image(pixels, shape)
    features = pixel_features(image, str(settings.features))
    affinity = choose_affinity(settings, shape, image.shape, features)
    positions = _positions(shape, shape)
    weights = affinity.of_all_pairs(positions.reshape(count, 2), features.reshape(count, -1))
    return _of_pixels(weights, affinity, image)


def superpixel_graph(pixels: Pixels, settings: SpectralCut) -> PictureGraph:
    """Every superpixel is linked to every other, once for each pair of their pixels."""
    image = reduce_image(pixels, _shape_within(pixels.shape, SUPERPIXEL_WORKING_PIXELS))
    nodes = find_superpixels(colour(image))
    report("Building the graph")
    positions = region_means(_positions(image.shape, pixels.shape), nodes)
    features = region_means(pixel_features(image, str(settings.features)), nodes)
    affinity = choose_affinity(settings, pixels.shape, image.shape, features)
    sizes = np.bincount(nodes.ravel()) * (math.prod(pixels.shape[:2]) / nodes.size)
    weights = affinity.of_all_pairs(positions, features) * np.outer(sizes, sizes)
    return PictureGraph(Graph(weights, sizes), affinity, image, nodes)


def pixel_graph(pixels: Pixels, settings: SpectralCut) -> PictureGraph:
    """Every pixel is linked to those within `RADIUS`, in a sparse matrix."""
    image = reduce_image(pixels, _shape_within(pixels.shape, SPARSE_WORKING_PIXELS))
    features = pixel_features(image, str(settings.features))
    height, width = image.shape[:2]
    step = max(pixels.shape[:2]) / max(height, width)
    affinity = choose_affinity(settings, pixels.shape, image.shape, features)
    planes = np.ascontiguousarray(np.moveaxis(features, 2, 0))
    diagonals: dict[int, Floats] = {}  # Each offset between two pixels fills one diagonal of W.
    for dy, dx in np.ndindex(RADIUS + 1, 2 * RADIUS + 1):
        dx -= RADIUS
        if (dy, dx) < (0, 0) or math.hypot(dy, dx) > RADIUS or dy >= height or abs(dx) >= width:
            continue
        report("Building the graph")
        here, there = pair_windows(image.shape, (dy, dx))
        difference = ((planes[:, *here] - planes[:, *there]) ** 2).sum(axis=0, dtype=float)
        diagonal = diagonals.setdefault(dy * width + dx, np.zeros((height, width)))
        diagonal[here] = affinity(np.array(step**2 * (dy**2 + dx**2)), difference)
    offsets = sorted({sign * offset for offset in diagonals for sign in (1, -1)})
    bands = [diagonals[abs(offset)].ravel()[: height * width - abs(offset)] for offset in offsets]
    return _of_pixels(sparse.diags_array(bands, offsets=offsets, format="csr"), affinity, image)


GRAPHS = {"all-pairs": all_pairs_graph, "superpixels": superpixel_graph, "pixels": pixel_graph}


def _of_pixels(weights: Matrix, affinity: Affinity, image: Floats) -> PictureGraph:
    nodes = np.arange(weights.shape[0]).reshape(image.shape[:2])
    return PictureGraph(Graph(weights, np.ones(nodes.size)), affinity, image, nodes)


def _positions(shape: Shape, full_shape: Shape) -> Floats:
    """(H, W, 2) rows and columns, measured in the pixels of the full-size picture."""
    return np.moveaxis(np.indices(shape[:2], float), 0, 2) * np.divide(full_shape[:2], shape[:2])


def _shape_within(shape: Shape, most_pixels: int) -> tuple[int, int]:
    scale = min(1, math.sqrt(most_pixels / (shape[0] * shape[1])))
    height, width = (min(max(1, int(side * scale)), most_pixels) for side in shape[:2])
    return height, width
