"""Look values up in a histogram."""

from collections.abc import Callable

import numpy as np

from segmentation.arrays import Floats
from segmentation.homework.exercise import (
    Case,
    Exercise,
    Slip,
    as_vector,
    classify_numbers,
    unchanged,
)
from segmentation.homework.exercises.binning import (
    BINNING_SLIPS,
    BINNING_SYMPTOMS,
    bin_numbers,
    grey_values,
    nearest,
)
from segmentation.homework.exercises.histogram_pdf import ENDS, TIE
from segmentation.models.histogram import nearest_bin


def solve(values: Floats, pdf: Floats) -> Floats:
    return pdf[nearest_bin(values, len(pdf))]


def imitate(
    values: Floats,
    pdf: Floats,
    position: Callable | None = nearest,
    shift: Callable = unchanged,
    finish: Callable = unchanged,
) -> Floats:
    if position is None:
        return finish(np.interp(values, np.linspace(0, 1, len(pdf)), pdf), pdf)
    return finish(pdf[bin_numbers(position, shift, values, len(pdf))], pdf)


ITSELF = "Return the entry of pdf itself."
SLIPS = (
    *BINNING_SLIPS,
    Slip(
        "interpolated",
        "You interpolate between two bins. Take the nearest bin's value.",
        position=None,
    ),
    Slip(
        "logarithm",
        f"You return a logarithm. {ITSELF}",
        finish=[lambda p, _: np.log(p), lambda p, _: -np.log(p)],
    ),
    Slip(
        "normalised-again",
        f"You rescale the probabilities. {ITSELF}",
        finish=[
            lambda p, _: p / p.sum(),
            lambda p, _: p / len(p),
            lambda p, pdf: p / pdf.max(),
            lambda p, pdf: p * len(pdf),
            lambda p, pdf: p * (len(pdf) - 1),
        ],
    ),
    Slip(
        "bin-numbers",
        f"You return the bin's number. {ITSELF}",
        finish=lambda p, pdf: abs(p[:, None] - pdf).argmin(axis=1),
    ),
)


def _uneven_pdf(bins: int) -> Floats:
    """No two bins are equal, so a probability tells which bin was read."""
    heights = np.random.RandomState(bins).permutation(bins) + 1.0
    return heights / heights.sum()


HISTOGRAM_PROBABILITY = Exercise(
    "histogram_probability",
    ("values", "pdf"),
    ("p",),
    cases=(
        Case((np.array([0.1, 0.2, 0.45, 0.8, 0.9]), _uneven_pdf(4))),
        Case((np.array([0.0, 0.4, 1.0]), _uneven_pdf(4)), ENDS),
        Case((grey_values(6, 30), _uneven_pdf(256))),
        Case((grey_values(7, 40), _uneven_pdf(9))),
        Case((np.array([0.125, 0.375, 0.625]), _uneven_pdf(5)), TIE, required=False),
    ),
    solve=solve,
    imitate=imitate,
    slips=SLIPS,
    standardise=as_vector,
    classify=classify_numbers,
    symptoms=BINNING_SYMPTOMS,
    absolute_tolerance=2e-6,
)
