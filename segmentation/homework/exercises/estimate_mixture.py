"""The maximum-likelihood φ, μ and Σ of each cluster."""

from collections.abc import Callable
from typing import Any

import numpy as np

from segmentation.arrays import Floats, Integers
from segmentation.homework.exercise import (
    Case,
    Exercise,
    Outputs,
    Slip,
    WrongShape,
    fixed_numbers,
    unchanged,
)
from segmentation.models.mixture import estimate_mixture


def solve(colours: Floats, clusters: Integers) -> Outputs:
    mixture = estimate_mixture(colours, clusters)
    return mixture.weights, mixture.means, mixture.covariances


def imitate(
    colours: Floats,
    clusters: Integers,
    components: Callable = range,
    weight: Callable = lambda own, every, k: len(own) / len(every),
    mean: Callable = lambda own, every: own.mean(axis=0),
    offsets: Callable = lambda own, every, mean: own - own.mean(axis=0),
    divisor: Callable = lambda offsets, every: len(offsets),
    finish: Callable = unchanged,
) -> Outputs:
    k = clusters.max() + 1
    phi, mu, sigma = [], [], []
    for own in (colours[clusters == cluster] for cluster in components(k)):
        phi.append(weight(own, colours, k))
        mu.append(mean(own, colours))
        centred = offsets(own, colours, mu[-1])
        sigma.append(finish(centred.T @ centred / divisor(centred, colours)))
    return np.array(phi), np.array(mu), np.array(sigma)


def standardise(outputs: Outputs, *_: Any) -> Floats:
    """One row of φ, μ and Σ for each component, in the order of φ."""
    phi, mu, sigma = outputs
    if phi.size == 3 * mu.size:
        raise WrongShape("You return μ first. Return φ, then μ, then Σ.", "swapped-outputs")
    k = phi.size
    if sigma.shape == (3, 3, k) != (k, 3, 3):  # As MATLAB stacks matrices.
        sigma = np.moveaxis(sigma, 2, 0)
    if k not in (1, 3) and mu.shape == (3, k):
        raise WrongShape("Your μ has a column for each component. Give it a row.", "transposed")
    if (mu.size, sigma.size) != (3 * k, 9 * k):
        shapes = ", ".join(str(each.shape) for each in outputs)
        raise WrongShape(
            f"Your φ, μ and Σ have the shapes {shapes}. They must be (K,), (K, 3) and (K, 3, 3)."
        )
    rows = np.column_stack([phi.ravel(), mu.reshape(k, 3), sigma.reshape(k, 9)])
    return rows[np.lexsort(rows[:, :2].round(3).T[::-1])].ravel()


PHI = "φ is the cluster's size divided by the number of all colours."
MU = "μ is the mean of the cluster's own colours, channel by channel."
SIGMA = "Σ is the mean of (x − μ)ᵀ(x − μ) over the cluster's own colours."
PARTS = {
    Slip("wrong-phi", f"Your μ and Σ are right, but φ is not. {PHI}"): slice(0, 1),
    Slip("wrong-mu", f"Your φ and Σ are right, but μ is not. {MU}"): slice(1, 4),
    Slip("wrong-sigma", f"Your φ and μ are right, but Σ is not. {SIGMA}"): slice(4, 13),
}


def classify(got: Floats, right: Floats, *_: Any) -> Slip | None:
    if got.shape != right.shape:
        return None
    ours, theirs = (_in_order_of_mu(each.reshape(-1, 13)) for each in (right, got))
    for mine, yours in (ours, theirs), (right.reshape(-1, 13), got.reshape(-1, 13)):
        agree = np.isclose(mine, yours, atol=2e-4)
        wrong = [slip for slip, columns in PARTS.items() if not agree[:, columns].all()]
        if len(wrong) == 1:
            return wrong[0]
    return None


def _in_order_of_mu(rows: Floats) -> Floats:
    return rows[rows[:, 1].argsort()]


SLIPS = (
    Slip(
        "n-minus-1",
        "Your Σ divides by N − 1, as np.cov and cov(x) do. Maximum likelihood divides by N.",
        divisor=lambda offsets, _: len(offsets) - 1,
    ),
    Slip("sigma-not-divided", f"Your Σ is a sum, not a mean. {SIGMA}", divisor=lambda *_: 1),
    Slip(
        "sigma-over-all-colours",
        f"Your Σ divides by the number of all colours. {SIGMA}",
        divisor=[lambda _, every: len(every), lambda _, every: len(every) - 1],
    ),
    Slip("sigma-not-centred", f"Your Σ does not subtract μ. {SIGMA}", offsets=lambda own, *_: own),
    Slip(
        "sigma-about-overall-mean",
        f"Your Σ subtracts the mean of all colours. {SIGMA}",
        offsets=lambda own, every, _: own - every.mean(axis=0),
    ),
    Slip(
        "shared-sigma",
        f"All your components have the Σ of all the colours. {SIGMA}",
        offsets=lambda _, every, mean: every - every.mean(axis=0),
    ),
    Slip(
        "diagonal-sigma",
        "Your Σ holds only variances. It also needs the covariances between the channels.",
        finish=[lambda s: np.diag(s.diagonal()), lambda s: np.eye(3) * s.trace() / 3],
    ),
    Slip(
        "standard-deviations",
        f"Your Σ holds square roots. {SIGMA}",
        finish=[np.sqrt, lambda s: np.sqrt(abs(s)), lambda s: np.diag(np.sqrt(s.diagonal()))],
    ),
    Slip(
        "correlations",
        f"Your Σ holds correlations. {SIGMA}",
        finish=lambda s: s / np.sqrt(np.outer(s.diagonal(), s.diagonal())),
    ),
    Slip(
        "inner-product",
        "Every entry of your Σ is the same. For a one-dimensional array, x.T @ x is a number: "
        "use np.outer.",
        finish=lambda s: np.full((3, 3), s.trace()),
    ),
    Slip("inverted-sigma", "You return Σ⁻¹. Return Σ itself.", finish=np.linalg.inv),
    Slip(
        "large-regulariser",
        "You add so much to Σ's diagonal that it changes the model. 10⁻⁶ is enough.",
        finish=[lambda s, size=size: s + size * np.eye(3) for size in (1e-3, 1e-2, 0.1, 1)],
    ),
    Slip("phi-as-counts", f"Your φ counts colours. {PHI}", weight=lambda own, *_: len(own)),
    Slip(
        "equal-phi",
        f"All your φ are equal. {PHI}",
        weight=[lambda own, every, k: 1 / k, lambda *_: 1],
    ),
    Slip(
        "phi-divisor",
        f"Your φ do not add up to 1. {PHI}",
        weight=[
            lambda own, every, k: len(own) / k,
            lambda own, every, k: len(own) / every.size,
            lambda own, every, k: own.size / len(every),
            lambda own, every, k: len(own) / (len(every) - 1),
            lambda own, every, k: len(own) // len(every),
        ],
    ),
    *(
        # A wrong μ may or may not be carried into Σ.
        Slip(name, f"{finding} {MU}", mean=mean, offsets=[
            lambda own, every, mean: own - own.mean(axis=0), lambda own, every, mean: own - mean
        ])
        for name, finding, mean in (
            ("shared-mu", "Your μ is the mean of all colours.", lambda _, every: every.mean(0)),
            ("mu-as-sum", "Your μ is a sum.", lambda own, _: own.sum(0)),
            ("mu-as-median", "Your μ is a median.", lambda own, _: np.median(own, 0)),
            ("grey-mu", "Your μ mixes the channels.", lambda own, _: np.full(3, own.mean())),
            (
                "mu-over-all-colours",
                "Your μ divides by the number of all colours.",
                lambda own, every: own.sum(0) / len(every),
            ),
        )
    ),
    Slip(
        "cluster-numbers",
        "One cluster is missing. Check where your loop over the clusters starts and ends.",
        components=[lambda k: range(k - 1), lambda k: range(1, k), lambda k: range(1, k + 1)],
    ),
)  # fmt: skip


def _clustered(seed: int, *sizes: int) -> tuple[Floats, Integers]:
    clusters = np.random.RandomState(seed).permutation(np.repeat(range(len(sizes)), sizes))
    return fixed_numbers(seed, sum(sizes), 3), clusters


BETWEEN_PIXELS = Slip(
    "covariance-of-pixels",
    "Your Σ seems to have a row for each pixel, not for each channel. np.cov needs rowvar=False.",
)
LONE_COLOUR = Slip(
    "lone-colour",
    "Your function fails on a cluster of one colour, whose Σ is zero. k-means can make one.",
)
ESTIMATE_MIXTURE = Exercise(
    "estimate_mixture",
    ("colours", "clusters"),
    ("phi", "mu", "sigma"),
    # K is never 3, which would hide a transposed μ.
    cases=(
        Case(_clustered(1, 5, 4)),
        Case(_clustered(2, 6, 9, 4, 7)),
        Case(_clustered(3, 4, 1), LONE_COLOUR, required=False),
    ),
    solve=solve,
    imitate=imitate,
    slips=SLIPS,
    standardise=standardise,
    classify=classify,
    # The first input's first cluster has five colours.
    symptoms={r"\(5, ?5\)|5x5|inhomogeneous|same shape|tuple is not of that kind": BETWEEN_PIXELS},
    absolute_tolerance=1.2e-4,  # Leaves room for a regulariser of up to 10⁻⁴.
)
