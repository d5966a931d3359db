"""The two eigenproblems, and a basis for their solutions that is the same on every machine."""

from dataclasses import dataclass

import numpy as np
from scipy import linalg, sparse

from segmentation.arrays import Floats
from segmentation.progress import report
from segmentation.spectral.graph import Graph, Matrix, as_dense
from segmentation.spectral.solvers import EQUAL_WITHIN, solve_dense, solve_sparse

MOST_NODES_SOLVED_DENSELY = 1000


@dataclass(frozen=True, eq=False)
class Spectrum:
    values: Floats  # The most telling first.
    vectors: Floats  # One column for each value, one row for each node.
    residual: float  # The largest ‖A z − λ z‖, for the symmetric matrix A that was solved.


def normalized_spectrum(graph: Graph, count: int) -> Spectrum:
    """The smallest solutions of (D − W) y = λ D y, from the constant one on, with yᵀ D y = 1."""
    root = np.sqrt(graph.degrees)[:, None]
    laplacian = _identity_minus(graph.weights, root)  # I − D^−½ W D^−½, which z = D^½ y solves.
    found = _smallest(laplacian, count, known=root / linalg.norm(root))
    return Spectrum(found.values, found.vectors / root, found.residual)


def affinity_spectrum(graph: Graph, count: int) -> Spectrum:
    """The largest solutions of W y = λ N y. N holds the nodes' sizes, so for pixels it is I."""
    root = np.sqrt(graph.sizes)[:, None]
    bound = (graph.degrees / graph.sizes).max()  # No eigenvalue is larger.
    flipped = _identity_minus(graph.weights, root * np.sqrt(bound))
    found = _smallest(flipped, count, known=np.empty((len(graph), 0)))
    return Spectrum(bound * (1 - found.values), found.vectors / root, found.residual)


def _identity_minus(weights: Matrix, root: Floats) -> Matrix:
    """I − R⁻¹ W R⁻¹, with the column `root` as the diagonal of R."""
    if sparse.issparse(weights):
        matrix = weights.copy()
        matrix.data /= -root.repeat(np.diff(matrix.indptr)) * root.take(matrix.indices)
        matrix.setdiag(matrix.diagonal() + 1)
        return matrix
    matrix = weights / -root
    matrix /= root.T
    matrix[np.diag_indices_from(matrix)] += 1
    return matrix


def _smallest(matrix: Matrix, count: int, known: Floats) -> Spectrum:
    """The first `count` eigenpairs, of which `known` are those with eigenvalue 0."""
    report("Finding eigenvectors")
    values, vectors = np.zeros(known.shape[1]), known
    if (missing := min(count, len(known)) - known.shape[1]) > 0:
        if sparse.issparse(matrix) and len(known) > MOST_NODES_SOLVED_DENSELY:
            more_values, more_vectors = solve_sparse(matrix, missing, known)
        else:
            more_values, more_vectors = solve_dense(as_dense(matrix), missing, known)
        values = np.append(values, more_values[:missing].clip(0))
        vectors = np.hstack([known, canonical_basis(more_values, more_vectors, missing)])
    residual = linalg.norm(matrix @ vectors - vectors * values, axis=0).max()
    return Spectrum(values, vectors, float(residual))


def canonical_basis(values: Floats, vectors: Floats, count: int) -> Floats:
    """The first `count` vectors, freed of a solver's arbitrary rotations and signs.

    Any rotation of a repeated eigenvalue's vectors is as valid. This one sorts them by where in
    the picture they lie, which gives each piece of a broken graph a vector of its own.
    """
    place = np.linspace(1, 2, len(vectors))[:, None] ** np.pi  # No symmetry, so no new ties.
    starts = np.flatnonzero(np.diff(values) >= EQUAL_WITHIN) + 1
    blocks = np.split(vectors, starts, axis=1)[: np.searchsorted(starts, count) + 1]
    rotated = [block @ linalg.eigh(block.T @ (place * block))[1][:, :count] for block in blocks]
    basis = np.hstack(rotated)[:, :count]
    first_large = (abs(basis) > abs(basis).max(axis=0) / np.pi).argmax(axis=0)
    return basis * np.sign(basis[first_large, np.arange(count)])
