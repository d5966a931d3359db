"""The smallest eigenpairs of a symmetric matrix whose eigenvalues lie between 0 and 2.

Both solvers leave out `known`, orthonormal columns that are eigenvectors already.
"""

import warnings

import numpy as np
from scipy import linalg
from scipy.sparse.linalg import lobpcg

from segmentation.arrays import Floats
from segmentation.progress import report
from segmentation.spectral.graph import Matrix
from segmentation.spectral.multigrid import build_multigrid, coarse_vectors, v_cycle

EQUAL_WITHIN = 1e-10  # Closer eigenvalues count as one repeated eigenvalue.
TOLERANCE = 4e-6
MOST_ITERATIONS = 100


def solve_dense(matrix: Floats, count: int, known: Floats) -> tuple[Floats, Floats]:
    """At least `count` pairs: a repeated eigenvalue comes with all of its vectors."""
    available = len(matrix) - known.shape[1]
    deflated = matrix + 3 * known @ known.T  # Lifts the known vectors above all the others.
    wanted = min(count + 3, available)
    values, vectors = linalg.eigh(deflated, subset_by_index=(0, wanted - 1), check_finite=False)
    if len(values) < wanted or values[-1] - values[count - 1] < EQUAL_WITHIN:
        report("Finding eigenvectors")
        values, vectors = linalg.eigh(deflated, driver="evd", check_finite=False)
    return values[:available], vectors[:, :available]


def solve_sparse(matrix: Matrix, count: int, known: Floats) -> tuple[Floats, Floats]:
    """LOBPCG, which improves a guess step by step, steered by an approximate inverse."""
    # LOBPCG warns when it stops short. The result says so too, with the residual that was reached.
    # This filter covers this module alone; `catch_warnings` is not safe among threads.
    warnings.filterwarnings("ignore", "(Exited|Failed|eigh failed)", UserWarning, __name__)
    multigrid = build_multigrid(matrix, known)

    def precondition(residuals: Floats) -> Floats:
        report("Finding eigenvectors")
        rows = residuals.T.astype(np.float32, "C")
        return np.array([v_cycle(multigrid, row) for row in rows], float).T

    return lobpcg(
        matrix,
        coarse_vectors(multigrid, known.shape[1], count),
        M=precondition,
        Y=known if known.size else None,
        tol=TOLERANCE,
        maxiter=MOST_ITERATIONS,
        largest=False,
    )
