"""How strongly every two pixels attract each other."""

from collections.abc import Callable
from typing import Any

import numpy as np

from segmentation.arrays import Floats
from segmentation.homework.exercise import (
    Case,
    Exercise,
    Outputs,
    Slip,
    WrongShape,
    classify_numbers,
    fixed_numbers,
    unchanged,
)
from segmentation.spectral.affinities import Affinity


def solve(image: Floats, sigma_distance: float, sigma_intensity: float) -> Floats:
    positions = _by_row(*image.shape).T
    return Affinity(sigma_distance, sigma_intensity).of_all_pairs(positions, image.reshape(-1, 1))


def _by_row(height: int, width: int) -> Floats:
    return np.indices((height, width), float).reshape(2, -1)


def _by_column(height: int, width: int) -> Floats:
    return _by_row(width, height)[::-1]


def _twice_squared(sigma: float) -> float:
    return 2 * sigma**2


def imitate(
    image: Floats,
    sigma_distance: float,
    sigma_intensity: float,
    positions: Callable = _by_row,
    intensities: Callable = np.ravel,
    distance: Callable = lambda dy, dx: dy**2 + dx**2,
    difference: Callable = np.square,
    sigmas: Callable = unchanged,
    distance_scale: Callable = _twice_squared,
    intensity_scale: Callable = _twice_squared,
    combine: Callable = np.multiply,
    finish: Callable = unchanged,
) -> Floats:
    dy, dx, di = (abs(v[:, None] - v) for v in (*positions(*image.shape), intensities(image)))
    sigma_distance, sigma_intensity = sigmas((sigma_distance, sigma_intensity))
    near = np.exp(-distance(dy, dx) / distance_scale(sigma_distance))
    alike = np.exp(-difference(di) / intensity_scale(sigma_intensity))
    return finish(combine(near, alike))


def standardise(outputs: Outputs, image: Floats, *_: Any) -> Floats:
    if outputs[0].shape != (image.size, image.size):
        raise WrongShape(
            f"Your matrix has the shape {outputs[0].shape}. A picture of {image.size} pixels "
            f"needs {(image.size, image.size)}: a row and a column for each pixel."
        )
    return outputs[0].ravel()


FORMULA = "W = exp(−‖Δposition‖² / 2σ_d²) · exp(−ΔI² / 2σ_i²)."
ROWS = "Pixels are numbered row by row."


def _scale_slips(name: str, finding: str, *scales: Callable) -> list[Slip]:
    """The same slip in both factors, or in one of them."""
    forms = list(scales)
    return [
        Slip(
            name,
            f"Both your factors have {finding}. {FORMULA}",
            distance_scale=forms,
            intensity_scale=forms,
        ),
        Slip(
            f"distance-{name}", f"Your first factor has {finding}. {FORMULA}", distance_scale=forms
        ),
        Slip(
            f"intensity-{name}",
            f"Your second factor has {finding}. {FORMULA}",
            intensity_scale=forms,
        ),
    ]


SLIPS = (
    *_scale_slips("sigma-without-2", "σ² for 2σ²", np.square),
    *_scale_slips("sigma-not-squared", "a σ that is not squared", lambda s: 2 * s, unchanged),
    *_scale_slips("sigma-brackets", "misplaced brackets", lambda s: 4 * s**2, lambda s: 2 / s**2),
    *_scale_slips("missing-minus", "no minus", lambda s: -2 * s**2),
    Slip("swapped-sigmas", f"You swap the two σ's. {FORMULA}", sigmas=lambda both: both[::-1]),
    Slip(
        "one-sigma",
        f"You use one σ in both factors. {FORMULA}",
        sigmas=[lambda both: both[:1] * 2, lambda both: both[1:] * 2],
    ),
    Slip(
        "nothing-squared",
        f"You square neither difference. {FORMULA}",
        distance=np.hypot,
        difference=unchanged,
    ),
    Slip("distance-not-squared", f"You do not square the distance. {FORMULA}", distance=np.hypot),
    Slip("intensity-not-squared", f"You do not square ΔI. {FORMULA}", difference=unchanged),
    Slip(
        "wrong-distance",
        "Your distance is not Euclidean. ‖Δposition‖² is Δrow² + Δcolumn².",
        distance=[
            np.add,
            lambda dy, dx: (dy + dx) ** 2,
            lambda dy, dx: np.maximum(dy, dx) ** 2,
            lambda dy, dx: (dy**2 + dx**2) ** 2,
            lambda dy, _: dy**2,
            lambda _, dx: dx**2,
        ],
    ),
    Slip(
        "missing-distance",
        f"You leave out the first factor. {FORMULA}",
        distance=lambda y, _: 0 * y,
    ),
    Slip(
        "missing-intensity", f"You leave out the second factor. {FORMULA}", difference=np.zeros_like
    ),
    Slip(
        "range-255",
        "You rescale the intensities. Keep them from 0 to 1.",
        difference=lambda d: (255 * d) ** 2,
    ),
    Slip(
        "column-major",
        f"You number the pixels column by column. {ROWS}",
        positions=_by_column,
        intensities=lambda image: image.T.ravel(),
    ),
    Slip(
        "positions-by-column",
        "Your positions go column by column, unlike your intensities, "
        f"or you divide by the height and not by the width. {ROWS}",
        positions=_by_column,
    ),
    Slip(
        "intensities-by-column",
        f"Your intensities go column by column, unlike your positions. {ROWS}",
        intensities=lambda image: image.T.ravel(),
    ),
    Slip(
        "scaled-positions",
        "You rescale the positions. Measure them in pixels.",
        positions=[
            lambda h, w: _by_row(h, w) / [[h], [w]],
            lambda h, w: _by_row(h, w) / [[h - 1], [w - 1]],
            lambda h, w: _by_row(h, w) / max(h, w),
        ],
    ),
    Slip(
        "distance-of-numbers",
        "Your distance is the difference of the pixels' numbers. Use their rows and columns.",
        positions=lambda h, w: _by_row(1, h * w),
    ),
    Slip(
        "factors-added",
        f"You add the two factors. Multiply them. {FORMULA}",
        combine=[np.add, lambda near, alike: (near + alike) / 2],
    ),
    Slip(
        "zero-diagonal",
        "Your diagonal is 0. Here the formula holds for a pixel and itself too, which gives 1.",
        finish=lambda w: w - np.diag(w.diagonal()),
    ),
    Slip(
        "half-matrix",
        "You fill only one triangle. W is symmetric.",
        finish=[np.triu, np.tril, lambda w: np.triu(w, 1), lambda w: np.tril(w, -1)],
    ),
    Slip(
        "doubled-diagonal", "Your diagonal is 2. It must be 1.", finish=lambda w: w + np.eye(len(w))
    ),
    Slip(
        "normalised-rows",
        "Your rows add up to 1. Do not normalise W.",
        finish=lambda w: w / w.sum(1, keepdims=True),
    ),
)
CUT_OFF = Slip(
    "distant-pairs-dropped",
    "Some of your entries are 0. Here every pair of pixels has an affinity.",
)


def classify(got: Floats, right: Floats, *_: Any) -> Slip | None:
    if got.any() and np.allclose(got[got != 0], right[got != 0], rtol=1e-4):
        return CUT_OFF
    return classify_numbers(got, right)


AFFINITY_MATRIX = Exercise(
    "affinity_matrix",
    ("image", "sigma_distance", "sigma_intensity"),
    ("W",),
    cases=(
        Case((np.array([[0.1, 0.3], [0.9, 0.6]]), 1.5, 0.4)),
        Case((fixed_numbers(1, 3, 2), 3.0, 0.3)),
        Case((fixed_numbers(2, 3, 6), 2.5, 0.6)),
    ),
    solve=solve,
    imitate=imitate,
    slips=SLIPS,
    standardise=standardise,
    classify=classify,
    absolute_tolerance=1e-6,
)
