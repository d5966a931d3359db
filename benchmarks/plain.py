"""What the engine is timed against: the plain definitions with PyMaxflow, and OpenCV."""

import math
import warnings

import cv2
import maxflow
import numpy as np
from sklearn.cluster import KMeans

from segmentation.arrays import STEPS, Bytes, Floats, Mask
from segmentation.boxes import Box
from segmentation.graph.weights import neighbour_weight, similarity
from segmentation.imaging.neighbours import pair_windows
from segmentation.models.mixture import estimate_mixture

warnings.filterwarnings("ignore", "Number of distinct clusters")  # A few scribbles are flat.


def mixture_cost(image: Floats, samples: Floats, k: int = 5) -> Floats:
    clusters = KMeans(k, n_init=1, max_iter=100, random_state=0).fit_predict(samples)
    log_density = estimate_mixture(samples, clusters).log_density(image.reshape(-1, 3))
    return -log_density.reshape(image.shape[:2])


def gmm(image: Floats, scribbles: Bytes) -> Mask:
    return mixture_cost(image, image[scribbles == 1]) < mixture_cost(image, image[scribbles == 2])


Squares = dict[tuple[int, int], Floats]


def graph_cut(image: Floats, scribbles: Bytes) -> Mask:
    return cut(scribbles, *costs_and_differences(image, scribbles))


def costs_and_differences(image: Floats, scribbles: Bytes) -> tuple[Floats, Floats, Squares]:
    """All that does not depend on λ."""
    q1, q2 = (mixture_cost(image, image[scribbles == label]) for label in (1, 2))
    squares = {}
    for step in STEPS:
        t, s = pair_windows(scribbles.shape, step)
        squares[step] = ((image[t] - image[s]) ** 2).sum(axis=2)
    return q1, q2, squares


def cut(
    scribbles: Bytes,
    q1: Floats,
    q2: Floats,
    squares: Squares,
    lambda1: float = 5,
    lambda2: float = 45,
) -> Mask:
    height, width = scribbles.shape
    beta = sum(part.sum() for part in squares.values()) / sum(p.size for p in squares.values())
    graph = maxflow.GraphFloat(height * width, 4 * height * width)
    nodes = graph.add_grid_nodes((height, width))
    for (dy, dx), square in squares.items():
        weights = neighbour_weight(similarity(square, beta), math.hypot(dy, dx), lambda1, lambda2)
        structure = np.zeros((3, 3))
        structure[1 + dy, 1 + dx] = 1
        padded = np.pad(weights, ((0, dy), (max(0, -dx), max(0, dx))))
        graph.add_grid_edges(nodes, padded, structure, symmetric=True)
    preference = np.select([scribbles == 1, scribbles == 2], [1e9, -1e9], q2 - q1)
    graph.add_grid_tedges(nodes, np.maximum(preference, 0), np.maximum(-preference, 0))
    graph.maxflow()
    return ~graph.get_grid_segments(nodes)


def opencv_grabcut(
    pixels: Bytes, scribbles: Bytes, iterations: int = 1, box: Box | None = None
) -> Mask:
    labels = np.array([cv2.GC_PR_BGD, cv2.GC_FGD, cv2.GC_BGD], np.uint8)[scribbles]
    x0, y0, x1, y1 = box or (0, 0, 0, 0)
    start = cv2.GC_INIT_WITH_RECT if box else cv2.GC_INIT_WITH_MASK
    models = np.zeros((1, 65)), np.zeros((1, 65))
    cv2.setRNGSeed(0)
    cv2.grabCut(pixels, labels, (x0, y0, x1 - x0, y1 - y0), *models, iterations, start)
    return np.isin(labels, (cv2.GC_FGD, cv2.GC_PR_FGD))
