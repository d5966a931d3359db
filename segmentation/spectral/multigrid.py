"""An approximate inverse of a large sparse matrix, made of ever coarser graphs by PyAMG."""

from functools import reduce
from operator import matmul

import numpy as np
from pyamg import MultilevelSolver, smoothed_aggregation_solver
from pyamg.relaxation.relaxation import gauss_seidel
from scipy import linalg, sparse

from segmentation.arrays import Floats
from segmentation.spectral.graph import Matrix

COARSEST_NODES = 1000
SHIFT = 1e-6  # Makes the matrix invertible, even in single precision.


def build_multigrid(matrix: Matrix, known: Floats) -> MultilevelSolver:
    """Every level can represent `known`, the vector that the matrix sends to zero."""
    shifted = matrix.astype(np.float32)
    shifted.setdiag(shifted.diagonal() + SHIFT)
    multigrid = smoothed_aggregation_solver(
        shifted,
        B=known.astype(np.float32) if known.size else None,
        strength=("classical", {"theta": 0.25}),  # No coarse node straddles a picture's edge.
        smooth=("jacobi", {"weighting": "local"}),  # The default draws global random numbers.
        improve_candidates=None,
        max_coarse=COARSEST_NODES,
        coarse_solver="splu",
    )
    for level in multigrid.levels:  # PyAMG's 1 × 1 blocks are slower than plain rows.
        level.A = level.A.tocsr()
    for level in multigrid.levels[:-1]:
        level.P, level.R = level.P.tocsr(), level.R.tocsr()
    return multigrid


def v_cycle(multigrid: MultilevelSolver, right_side: Floats, depth: int = 0) -> Floats:
    """Smooth, correct on the next coarser graph, and smooth again.

    PyAMG's own cycle also measures two residuals, which makes a whole cut up to a fifth slower.
    """
    level = multigrid.levels[depth]
    if level is multigrid.levels[-1]:
        return multigrid.coarse_solver(level.A, right_side)
    solution = np.zeros_like(right_side)
    gauss_seidel(level.A, solution, right_side, sweep="forward")
    remainder = level.R @ (right_side - level.A @ solution)
    solution += level.P @ v_cycle(multigrid, remainder, depth + 1)
    gauss_seidel(level.A, solution, right_side, sweep="backward")
    return solution


def coarse_vectors(multigrid: MultilevelSolver, skip: int, count: int) -> Floats:
    """A first guess: the coarsest graph's eigenvectors, enlarged, over a little fixed noise."""
    *finer, coarsest = multigrid.levels
    guess = 1e-8 * np.random.default_rng(0).standard_normal((multigrid.levels[0].A.shape[0], count))
    if finer and skip + count <= coarsest.A.shape[0] <= COARSEST_NODES:
        enlarge = reduce(matmul, [level.P for level in finer]).astype(float)
        mass = (enlarge.T @ enlarge + SHIFT * sparse.eye_array(enlarge.shape[1])).toarray()
        wanted = (skip, skip + count - 1)
        guess += enlarge @ linalg.eigh(coarsest.A.toarray(), mass, subset_by_index=wanted)[1]
    return guess
