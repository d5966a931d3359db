"""The spectral steps for a small grey picture, as a textbook states them.

The other modules here do the same for colour, superpixels and large sparse graphs, and are tested
against these.
"""

import numpy as np

from segmentation.arrays import Floats


def affinity_matrix(image: Floats, sigma_distance: float, sigma_intensity: float) -> Floats:
    """W(i, j) = exp(−‖pᵢ − pⱼ‖² / 2σ_d²) · exp(−(xᵢ − xⱼ)² / 2σ_i²), for positions p.

    The pixels are numbered row by row.
    """
    p, x = np.indices(image.shape).reshape(2, -1).T, image.ravel()
    near = np.exp(-((p[:, None] - p) ** 2).sum(axis=2) / (2 * sigma_distance**2))
    alike = np.exp(-((x[:, None] - x) ** 2) / (2 * sigma_intensity**2))
    return near * alike


def leading_eigenvectors(w: Floats, k: int) -> Floats:
    """The k solutions of W y = λ y that have the largest λ, as columns.

    Let yᵢ say how much pixel i belongs to a segment. Then yᵀ W y adds up the affinities inside that
    segment. Among all y of length 1, it is largest for the first of these vectors.
    """
    _, y = np.linalg.eigh(w)  # In order of rising λ.
    return y[:, ::-1][:, :k]


def normalized_eigenvectors(w: Floats, k: int) -> Floats:
    """The k solutions of (D − W) y = λ D y that have the smallest λ. The first is constant.

    D is diagonal, and holds the sums of W's rows. If y has one value in the segment A and another
    in B, chosen so that yᵀ D 1 = 0, then

        Ncut(A, B) = cut(A, B) / assoc(A, V) + cut(A, B) / assoc(B, V) = yᵀ (D − W) y / yᵀ D y.

    Finding the best such y is NP-hard. If y may take any real values, the second of these vectors
    gives the least ratio. Writing z = D^½ y makes this an ordinary, symmetric eigenproblem.
    """
    d = w.sum(axis=1)
    _, z = np.linalg.eigh((np.diag(d) - w) / np.sqrt(np.outer(d, d)))
    return z[:, :k] / np.sqrt(d)[:, None]
