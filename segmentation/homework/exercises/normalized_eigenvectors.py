"""The relaxed normalized cut."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.linalg import eigh

from segmentation.arrays import Floats
from segmentation.homework.exercise import (
    Case,
    Exercise,
    Outputs,
    Slip,
    WrongShape,
    fixed_numbers,
    unchanged,
)
from segmentation.spectral.eigenvectors import normalized_spectrum
from segmentation.spectral.graph import Graph


def solve(weights: Floats, k: int) -> Floats:
    return normalized_spectrum(Graph(weights, np.ones(len(weights))), k).vectors


def imitate(
    weights: Floats,
    k: int,
    graph: Callable = unchanged,
    problem: Callable = lambda w, d: (d - w, d),
    power_of_d: float = 0,
    choose: Callable = lambda vectors, k: vectors[:, :k],
    finish: Callable = unchanged,
) -> Floats:
    weights = graph(weights)
    degrees = weights.sum(axis=1)
    vectors = eigh(*problem(weights, np.diag(degrees)))[1]
    return finish(choose(vectors * degrees[:, None] ** power_of_d, k))


def standardise(outputs: Outputs, weights: Floats, k: int) -> Floats:
    """One vector after another, each of length 1 and with a fixed sign."""
    vectors, n = outputs[0], len(weights)
    if vectors.shape == (k, n):
        raise WrongShape("Your vectors are rows. They must be columns: (n, k).", "transposed")
    if vectors.ndim not in (1, 2) or len(vectors) != n:
        raise WrongShape(f"You return an array of shape {vectors.shape}. It must be {(n, k)}.")
    vectors = vectors.reshape(n, -1)
    signs = np.sign(np.linspace(1, 2, n) ** np.pi @ vectors)
    return (vectors * signs / np.linalg.norm(vectors, axis=0)).T.ravel()


SMALLEST = "Return those of the k smallest λ, in rising order, starting with the constant vector."
PROBLEM = "Solve (D − W) y = λ D y."
UNSORTED = Slip(
    "unsorted", f"Your columns are eigenvectors, but not the right ones in order. {SMALLEST}"
)


def classify(got: Floats, right: Floats, weights: Floats, *_: Any) -> Slip | None:
    n = len(weights)
    every = standardise((imitate(weights, n),), weights, -1).reshape(n, n)
    are_eigenvectors = (got.reshape(-1, n) @ every.T).max(axis=1) > 1 - 1e-5
    return UNSORTED if got.shape == right.shape and are_eigenvectors.all() else None


SLIPS = (
    Slip(
        "not-transformed-back",
        "You return z, the eigenvectors of D^(−1/2) (D − W) D^(−1/2). Return y = D^(−1/2) z.",
        power_of_d=0.5,
    ),
    Slip(
        "transformed-wrongly",
        "Your vectors are off by a power of D. From the symmetric problem's z, y = D^(−1/2) z.",
        power_of_d=[1, -0.5, 1.5],
    ),
    Slip(
        "unnormalised-laplacian",
        f"You solve (D − W) y = λ y, without the D on the right. {PROBLEM}",
        problem=lambda w, d: (d - w,),
    ),
    Slip(
        "eigenvectors-of-w",
        f"You take the eigenvectors of W itself. {PROBLEM}",
        problem=[lambda w, _: (-w,), lambda w, _: (w,)],
    ),
    Slip(
        "not-symmetric",
        "You give D⁻¹ (D − W) to a solver for symmetric matrices, which reads only half of it.",
        problem=lambda w, d: (np.linalg.solve(d, d - w),),
    ),
    Slip(
        "wrong-normalisation",
        f"You scale D − W by the wrong power of D. {PROBLEM}",
        problem=[
            lambda w, d, power=power: (
                np.diag(d.diagonal() ** power) @ (d - w) @ np.diag(d.diagonal() ** power),
            )
            for power in (-1, 0.5)
        ],
    ),
    Slip(
        "elementwise-product",
        "You multiply matrices entry by entry, which leaves only a diagonal. Use @ in Python.",
        problem=lambda w, d: (np.diag(1 - w.diagonal() / d.diagonal()),),
    ),
    Slip(
        "zero-diagonal",
        "You set W's diagonal to 0, which changes D. Use W as it is given.",
        graph=lambda w: w - np.diag(w.diagonal()),
    ),
    Slip(
        "largest-eigenvalues",
        f"Your vectors belong to the largest λ. {SMALLEST}",
        choose=[lambda v, k: v[:, -k:], lambda v, k: v[:, ::-1][:, :k]],
    ),
    Slip(
        "constant-vector-skipped",
        f"You skip the first vector. {SMALLEST}",
        choose=[lambda v, k: v[:, 1 : k + 1], lambda v, k: v[:, 1:k]],
    ),
    Slip(
        "number-of-vectors",
        f"You return too many vectors or too few. {SMALLEST}",
        choose=[unchanged, lambda v, k: v[:, : k + 1], lambda v, k: v[:, : k - 1]],
    ),
    Slip(
        "rows-for-columns",
        "You take rows of the solver's matrix. Its eigenvectors are its columns.",
        choose=lambda v, k: v[:k].T,
    ),
    Slip("falling-order", f"Your columns are in reverse order. {SMALLEST}", finish=np.fliplr),
    Slip(
        "normalised-rows",
        "You scale each row to length 1, after which the columns are no longer eigenvectors.",
        finish=lambda v: v / np.linalg.norm(v, axis=1, keepdims=True),
    ),
)


def _graph(seed: int, n: int) -> Floats:
    """Nodes along a line, with uneven degrees and eigenvalues that lie well apart."""
    places = np.cumsum(0.1 + fixed_numbers(seed, n) ** 2)
    return np.exp(-abs(places[:, None] - places)).round(3)


def _tangle(seed: int, n: int) -> Floats:
    """Random weights, whose eigenvalues a general solver finds in no order."""
    upper = np.triu(fixed_numbers(seed, n, n) ** 3, 1)
    return (upper + upper.T + np.eye(n)).round(3)


NORMALIZED_EIGENVECTORS = Exercise(
    "normalized_eigenvectors",
    ("W", "k"),
    ("Y",),
    cases=(
        Case((_graph(1, 5), 2)),
        Case((_graph(2, 8), 4)),
        Case((_graph(3, 12), 3)),
        Case((_tangle(94, 7), 3)),
        Case((_tangle(180, 10), 4)),
    ),
    solve=solve,
    imitate=imitate,
    slips=SLIPS,
    standardise=standardise,
    classify=classify,
    absolute_tolerance=1e-3,  # Iterative solvers stop early.
)
