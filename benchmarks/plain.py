"""The methods as one would first write them, and OpenCV's: what the engine is timed against."""

import math
import warnings

import cv2
import maxflow
import numpy as np
from scipy import ndimage, special, stats
from sklearn.cluster import KMeans

from segmentation.arrays import Bytes, Floats, Mask
from segmentation.boxes import Box

warnings.filterwarnings("ignore", "Number of distinct clusters")  # A few scribbles are flat.


def histogram(image: Floats, scribbles: Bytes, bins: int = 64, sigma: float = 2) -> Mask:
    grey = image @ [0.2989, 0.5870, 0.1140]
    centres = np.linspace(0, 1, bins)
    indices = np.searchsorted((centres[1:] + centres[:-1]) / 2, grey)
    costs = []
    for label in (1, 2):
        counts = np.bincount(indices[scribbles == label], minlength=bins).astype(float)
        radius = math.ceil(5 * sigma) // 2
        smoothed = ndimage.gaussian_filter1d(counts, sigma, mode="constant", radius=radius)
        costs.append(-np.log(np.maximum(smoothed / smoothed.sum(), 1e-12)[indices]))
    return costs[0] < costs[1]


def mixture_cost(image: Floats, samples: Floats, k: int = 5) -> Floats:
    clusters = KMeans(k, n_init=1, max_iter=100, random_state=0).fit_predict(samples)
    terms = []
    for members in (samples[clusters == cluster] for cluster in np.unique(clusters)):
        covariance = np.cov(members.T, bias=True) + 1e-6 * np.eye(3)
        gaussian = stats.multivariate_normal(members.mean(axis=0), covariance)
        terms.append(np.log(len(members) / len(samples)) + gaussian.logpdf(image))
    return -special.logsumexp(terms, axis=0)


def gmm(image: Floats, scribbles: Bytes) -> Mask:
    return mixture_cost(image, image[scribbles == 1]) < mixture_cost(image, image[scribbles == 2])


def graph_cut(image: Floats, scribbles: Bytes, lambda1: float = 5, lambda2: float = 45) -> Mask:
    q1, q2 = (mixture_cost(image, image[scribbles == label]) for label in (1, 2))
    height, width = scribbles.shape
    squares = {}
    for dy, dx in (0, 1), (1, 0), (1, 1), (1, -1):
        left, right = max(0, -dx), width - max(0, dx)
        difference = image[: height - dy, left:right] - image[dy:, left + dx : right + dx]
        squares[dy, dx] = (difference**2).sum(axis=2)
    beta = sum(part.sum() for part in squares.values()) / sum(p.size for p in squares.values())

    graph = maxflow.GraphFloat(height * width, 4 * height * width)
    nodes = graph.add_grid_nodes((height, width))
    for (dy, dx), square in squares.items():
        weights = lambda1 + lambda2 / math.hypot(dy, dx) * np.exp(-square / (2 * beta))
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
