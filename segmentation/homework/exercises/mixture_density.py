"""The density of a mixture of Gaussians."""

from collections.abc import Callable
from math import pi, tau

import numpy as np
from numpy.linalg import cholesky, det, inv

from segmentation.arrays import Floats
from segmentation.homework.exercise import (
    Case,
    Exercise,
    Slip,
    as_vector,
    classify_numbers,
    fixed_numbers,
    unchanged,
)
from segmentation.models.mixture import Mixture


def solve(colours: Floats, phi: Floats, mu: Floats, sigma: Floats) -> Floats:
    return np.exp(Mixture(phi, mu, sigma).log_density(colours))


def imitate(
    colours: Floats,
    phi: Floats,
    mu: Floats,
    sigma: Floats,
    weights: Callable = unchanged,
    means: Callable = unchanged,
    covariances: Callable = unchanged,
    constant: float = tau**-1.5,
    volume: Callable = lambda sigma: det(sigma) ** -0.5,
    inverse: Callable = inv,
    exponent: Callable = lambda squared: -squared / 2,
    combine: Callable = lambda terms: terms.sum(axis=1),
    finish: Callable = unchanged,
) -> Floats:
    offsets, sigma = colours[:, None] - means(mu), covariances(sigma)
    squared = np.einsum("nki,kij,nkj->nk", offsets, inverse(sigma), offsets)
    return finish(combine(weights(phi) * constant * volume(sigma) * np.exp(exponent(squared))))


def _diagonal(sigma: Floats) -> Floats:
    return sigma * np.eye(3)


def _first_for_all(parts: Floats) -> Floats:
    return parts[[0] * len(parts)]


FACTOR = "Each Gaussian has the factor (2π)^(−3/2) |Σ|^(−1/2)."
EXPONENT = "The exponent is −½ (x − μ)ᵀ Σ⁻¹ (x − μ)."
SUM = "The density is the sum of φ times the Gaussian over all the components."
SLIPS = (
    Slip("missing-phi", f"You leave out φ. {SUM}", weights=np.ones_like),
    Slip(
        "equal-phi",
        f"You average the Gaussians, without φ. {SUM}",
        weights=lambda phi: 1 / len(phi),
    ),
    Slip("phi-twice", f"You multiply by φ twice. {SUM}", weights=np.square),
    Slip("missing-determinant", f"You leave out the determinant. {FACTOR}", volume=lambda _: 1),
    Slip(
        "determinant-without-root",
        f"You divide by |Σ|, not by its square root. {FACTOR}",
        volume=lambda sigma: 1 / det(sigma),
    ),
    Slip(
        "determinant-multiplied",
        f"You multiply by the determinant where you must divide. {FACTOR}",
        volume=[det, lambda sigma: det(sigma) ** 0.5],
    ),
    Slip(
        "wrong-determinant",
        "|Σ| is the determinant. You use a norm, or only Σ's diagonal.",
        volume=[
            lambda sigma: det(_diagonal(sigma)) ** -0.5,
            lambda sigma: np.trace(sigma, axis1=1, axis2=2) ** -0.5,
            lambda sigma: np.linalg.norm(sigma, axis=(1, 2)) ** -0.5,
        ],
    ),
    Slip("missing-2-pi", f"You leave out the power of 2π. {FACTOR}", constant=1),
    Slip(
        "power-of-2-pi",
        f"Your power of 2π is wrong. Check its exponent, and the brackets around 2π. {FACTOR}",
        constant=[
            tau**-0.5,
            1 / tau,
            tau**-2,
            tau**-3,
            tau**1.5,
            pi**-1.5,
            2 * pi**-1.5,
            0.5 * pi**-1.5,
            (2 * pi**3) ** -0.5,
        ],
    ),
    Slip(
        "missing-factor",
        f"Your Gaussians are not normalised. {FACTOR}",
        constant=1,
        volume=lambda _: 1,
    ),
    Slip(
        "factor-without-root",
        f"You divide by (2π)³ |Σ|, not by its square root. {FACTOR}",
        constant=tau**-3,
        volume=lambda sigma: 1 / det(sigma),
    ),
    Slip(
        "factor-multiplied",
        f"You multiply by √((2π)³ |Σ|) where you must divide. {FACTOR}",
        constant=tau**1.5,
        volume=lambda sigma: det(sigma) ** 0.5,
    ),
    Slip("missing-inverse", f"You use Σ where its inverse belongs. {EXPONENT}", inverse=unchanged),
    Slip(
        "elementwise-inverse",
        "You invert Σ entry by entry. Σ⁻¹ is the matrix inverse.",
        inverse=lambda sigma: 1 / sigma,
    ),
    Slip(
        "missing-sigma",
        f"Your exponent leaves out Σ⁻¹. {EXPONENT}",
        inverse=lambda s: s * 0 + np.eye(3),
    ),
    Slip(
        "diagonal-inverse",
        f"Your exponent uses only a diagonal. Use matrix products. {EXPONENT}",
        inverse=[lambda sigma: inv(_diagonal(sigma)), lambda sigma: _diagonal(inv(sigma))],
    ),
    Slip(
        "wrong-inverse",
        f"You apply Σ⁻¹ twice, or its Cholesky factor from the wrong side. {EXPONENT}",
        inverse=[lambda s: inv(s @ s), lambda s: inv(cholesky(s).mT @ cholesky(s))],
    ),
    Slip(
        "diagonal-sigma", "You use only Σ's diagonal. Use the whole matrix.", covariances=_diagonal
    ),
    Slip("shared-sigma", "You use the first Σ for every component.", covariances=_first_for_all),
    Slip(
        "large-regulariser",
        "You add so much to Σ's diagonal that it changes the density. Use Σ as it is given.",
        covariances=[lambda s, size=size: s + size * np.eye(3) for size in (1e-3, 1e-2, 0.1)],
    ),
    Slip("missing-half", f"Your exponent lacks the ½. {EXPONENT}", exponent=np.negative),
    Slip("missing-minus", f"Your exponent lacks the minus. {EXPONENT}", exponent=lambda s: s / 2),
    Slip(
        "exponent-power",
        f"You take a root or a square in the exponent. {EXPONENT}",
        exponent=[lambda squared: -np.sqrt(squared) / 2, lambda squared: -(squared**2) / 2],
    ),
    Slip("missing-mu", f"You do not subtract μ. {EXPONENT}", means=np.zeros_like),
    Slip("shared-mu", "You use the first μ for every component.", means=_first_for_all),
    Slip("largest-component", f"You take the largest term. {SUM}", combine=lambda t: t.max(1)),
    Slip("mean-of-components", f"You divide the sum by K. {SUM}", combine=lambda t: t.mean(1)),
    Slip("product-of-components", f"You multiply the terms. {SUM}", combine=lambda t: t.prod(1)),
    Slip(
        "missing-components",
        f"You leave components out. Check your loop, and that it adds. {SUM}",
        combine=[
            lambda terms: terms[:, 0],
            lambda terms: terms[:, -1],
            lambda terms: terms[:, 1:].sum(axis=1),
            lambda terms: terms[:, :-1].sum(axis=1),
        ],
    ),
    Slip("components-not-added", f"You return each component's term. {SUM}", combine=np.ravel),
    Slip(
        "logarithm",
        "You return a logarithm. Return the density itself.",
        finish=[np.log, lambda p: -np.log(p)],
    ),
    Slip(
        "density-as-probability",
        "You clip or rescale the result. A density may be above 1, and need not add up to 1.",
        finish=[lambda p: p.clip(0, 1), lambda p: p / p.sum(), lambda p: p / p.max()],
    ),
)


def _mixture(seed: int, count: int, *phi: float) -> tuple[Floats, ...]:
    """Wide, slanted components that overlap, so that every term and every entry of Σ matters."""
    k = len(phi)
    slant = fixed_numbers(seed, k, 3, 3) - 0.3
    sigma = (0.1 * slant @ slant.mT + 0.03 * np.eye(3)).round(3)
    mu = (0.25 + fixed_numbers(seed + 10, k, 3) / 2).round(3)
    colours = (0.15 + 0.7 * fixed_numbers(seed + 20, count, 3)).round(3)
    return colours, np.array(phi), mu, sigma


MIXTURE_DENSITY = Exercise(
    "mixture_density",
    ("colours", "phi", "mu", "sigma"),
    ("p",),
    cases=(Case(_mixture(1, 4, 0.3, 0.7)), Case(_mixture(2, 12, 0.1, 0.4, 0.2, 0.3))),
    solve=solve,
    imitate=imitate,
    slips=SLIPS,
    standardise=as_vector,
    classify=classify_numbers,
    relative_tolerance=5e-3,  # Leaves room for a regulariser.
    absolute_tolerance=1e-9,
)
