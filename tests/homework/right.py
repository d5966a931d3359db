"""A right solution, written as a student would, with nothing from the package."""

import math

import numpy as np
import scipy.linalg


def histogram_pdf(values, bins, sigma):
    centres = np.linspace(0, 1, bins)
    counts = np.bincount(np.searchsorted((centres[1:] + centres[:-1]) / 2, values), minlength=bins)
    if sigma > 0:
        radius = math.ceil(5 * sigma) // 2
        taps = np.exp(-(np.arange(-radius, radius + 1) ** 2) / (2 * sigma**2))
        counts = np.convolve(np.pad(counts, radius, mode="constant"), taps, "valid")
    return counts / counts.sum()


def histogram_probability(values, pdf):
    return pdf[np.ceil(values * (len(pdf) - 1) - 0.5).astype(int)]


def estimate_mixture(colours, clusters):
    groups = [colours[clusters == k] for k in range(clusters.max() + 1)]
    phi = np.array([len(group) / len(colours) for group in groups])
    mu = np.array([group.mean(axis=0) for group in groups])
    sigma = np.array([np.cov(group.T, bias=True) for group in groups])
    return phi, mu, sigma


def mixture_density(colours, phi, mu, sigma):
    p = 0
    for k in range(len(phi)):
        x = colours - mu[k]
        exponent = -0.5 * (x @ np.linalg.inv(sigma[k]) * x).sum(axis=1)
        p += phi[k] * np.exp(exponent) / np.sqrt((2 * np.pi) ** 3 * np.linalg.det(sigma[k]))
    return p


def unary_costs(p1, p2, scribbles):
    q1, q2 = -np.log(p1), -np.log(p2)
    q1[scribbles == 2] = np.inf
    q2[scribbles == 1] = np.inf
    return q1, q2


def neighbour_pairs(height, width, neighbourhood):
    t = np.arange(height * width).reshape(height, width)
    ends = [(t[:, :-1], t[:, 1:]), (t[:-1], t[1:])]
    if neighbourhood == 8:
        ends += [(t[:-1, :-1], t[1:, 1:]), (t[:-1, 1:], t[1:, :-1])]
    return np.concatenate([np.column_stack([a.ravel(), b.ravel()]) for a, b in ends])


def pair_costs(image, pairs, lambda1, lambda2):
    y, x = np.divmod(pairs, image.shape[1])
    squares = ((image[y[:, 0], x[:, 0]] - image[y[:, 1], x[:, 1]]) ** 2).sum(axis=1)
    d = np.sqrt((y[:, 0] - y[:, 1]) ** 2 + (x[:, 0] - x[:, 1]) ** 2)
    beta = squares.mean() or 1
    return lambda1 + lambda2 / d * np.exp(-squares / (2 * beta))


def cut(q1, q2, pairs, r):
    import maxflow

    graph = maxflow.GraphFloat()
    nodes = graph.add_nodes(len(q1))
    graph.add_grid_tedges(nodes, np.minimum(q1, 1e9), np.minimum(q2, 1e9))
    graph.add_edges(pairs[:, 0], pairs[:, 1], r, r)
    graph.maxflow()
    return graph.get_grid_segments(nodes)


def affinity_matrix(image, sigma_distance, sigma_intensity):
    y, x = np.divmod(np.arange(image.size), image.shape[1])
    grey = image.ravel()
    near = np.exp(-((y[:, None] - y) ** 2 + (x[:, None] - x) ** 2) / (2 * sigma_distance**2))
    alike = np.exp(-((grey[:, None] - grey) ** 2) / (2 * sigma_intensity**2))
    return near * alike


def normalized_eigenvectors(W, k):
    D = np.diag(W.sum(axis=1))
    return scipy.linalg.eigh(D - W, D)[1][:, :k]
