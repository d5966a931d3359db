"""Count, smooth and normalise."""

import math
from collections.abc import Callable

import numpy as np
from scipy.ndimage import convolve1d

from segmentation.arrays import Floats, Integers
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
    CENTRES,
    bin_numbers,
    grey_values,
    nearest,
)
from segmentation.models.histogram import fit_histogram


def solve(values: Floats, bins: int, sigma: float) -> Floats:
    return fit_histogram(values, bins, sigma).pdf


def _padded(mode: str) -> Callable:
    return lambda counts, taps: convolve1d(counts, taps, mode=mode)


def _zero_padded(counts: Floats, taps: Floats) -> Floats:
    return np.convolve(counts, taps)[(len(taps) - 1) // 2 :][: len(counts)]


def imitate(
    values: Floats,
    bins: int,
    sigma: float,
    position: Callable = nearest,
    shift: Callable = unchanged,
    count: Callable = lambda numbers, bins: np.bincount(numbers, minlength=bins),
    offsets: Integers | None = None,
    bell: Callable = lambda x, sigma: np.exp(-(x**2) / (2 * sigma**2)),
    convolve: Callable = _zero_padded,
    rounding: Callable = unchanged,
    total: Callable = lambda smoothed, *_: smoothed.sum(),
) -> Floats:
    counts = count(bin_numbers(position, shift, values, bins), bins).astype(float)
    if offsets is None:
        radius = math.ceil(5 * sigma) // 2
        offsets = np.arange(-radius, radius + 1)
    taps = bell(offsets, sigma)
    smoothed = rounding(convolve(counts, taps / taps.sum()))
    return smoothed / total(smoothed, counts, taps.sum(), sigma)


def _placings(size: int) -> list[Floats]:
    """Where the taps may lie. One more tap, so far away that it is 0, moves an even filter."""
    if size % 2:
        return [np.arange(size, dtype=float) - size // 2]
    placings = [np.arange(size) - size / 2 + shift for shift in (0, 0.5, 1)]
    return [
        *placings,
        *(np.append(each, 999) for each in placings),
        *(np.append(999, each) for each in placings),
    ]


SIZE = "Its size is the smallest odd number that is at least 5σ: 5 for σ = 1, and 11 for σ = 2."
GAUSSIAN = "The Gaussian is exp(−x² / 2σ²), with x and σ in bins."
ZEROS = "Pad with zeros, and keep the central part, as conv(u, v, 'same') does."
SUM = "After smoothing, divide by the sum, so that the bins add up to 1."
SLIPS = (
    *BINNING_SLIPS,
    Slip(
        "centres-as-edges",
        f"You use the centres as edges, which leaves one bin too few. {CENTRES}",
        position=lambda x, bins: np.floor(x * (bins - 1)),
        count=lambda numbers, bins: np.bincount(numbers, minlength=bins - 1),
    ),
    Slip(
        "empty-bins-dropped",
        "Your histogram ends at its last full bin. Give np.bincount a minlength.",
        count=lambda numbers, _: np.bincount(numbers),
    ),
    Slip(
        "whole-counts",
        "You smooth an array of integers, which cuts the fractions off. Make it floats first.",
        rounding=[np.floor, lambda smoothed: np.floor(smoothed + 1e-9), np.round],
    ),
    Slip(
        "counted-once",
        "No bin counts more than one value. counts[numbers] += 1 adds only once to each bin.",
        count=lambda numbers, bins: np.bincount(numbers, minlength=bins) > 0,
    ),
    Slip(
        "one-added",
        "You add 1 to every bin. Here the smoothing alone fills the empty bins.",
        count=lambda numbers, bins: np.bincount(numbers, minlength=bins) + 1,
    ),
    Slip(
        "no-smoothing",
        "Your histogram is not smoothed.",
        offsets=np.zeros(1),
        bell=lambda *_: np.ones(1),
    ),
    Slip(
        "filter-size",
        f"Your filter has the wrong size. {SIZE} SciPy's default is about 8σ.",
        offsets=[np.arange(-radius, radius + 1) for radius in range(12)],
    ),
    Slip(
        "even-filter",
        f"Your filter's size can be even, which shifts the histogram. {SIZE}",
        offsets=[offsets for size in range(2, 14) for offsets in _placings(size)],
    ),
    Slip(
        "gaussian-without-2",
        f"Your filter matches exp(−x² / σ²). {GAUSSIAN}",
        bell=lambda x, sigma: np.exp(-(x**2) / sigma**2),
    ),
    Slip(
        "sigma-not-squared",
        f"Your filter uses σ as the variance. {GAUSSIAN}",
        bell=[lambda x, s: np.exp(-(x**2) / (2 * s)), lambda x, s: np.exp(-(x**2) / s)],
    ),
    Slip(
        "gaussian-formula",
        f"Your filter's exponent has a misplaced square, bracket or sign. {GAUSSIAN}",
        bell=[
            lambda x, s: np.exp(-((x / (2 * s)) ** 2)),
            lambda x, s: np.exp(-(x**2) / 2 * s**2),
            lambda x, s: np.exp(-(x**2) / (2 * s**4)),
            lambda x, s: np.exp(-abs(x) / (2 * s**2)),
            lambda x, s: np.exp(x**2 / (2 * s**2)),
            lambda x, _: np.exp(-(x**2) / 2),
        ],
    ),
    Slip(
        "filter-off-centre",
        f"Your filter's x starts at 0. It must run from −radius to radius. {GAUSSIAN}",
        bell=lambda x, s: np.exp(-((x - x[0]) ** 2) / (2 * s**2)),
    ),
    Slip("box-filter", f"Your filter is flat. {GAUSSIAN}", bell=lambda x, _: np.ones(len(x))),
    Slip(
        "mirrored-padding",
        f"You mirror the histogram at its ends, which is SciPy's default. {ZEROS}",
        convolve=[_padded("reflect"), _padded("mirror")],
    ),
    Slip(
        "scipy-defaults",
        f"You use gaussian_filter1d's defaults: a filter of about 8σ, and mirrored ends. {SIZE} "
        f"{ZEROS}",
        offsets=[np.arange(-radius, radius + 1) for radius in (2, 4, 6, 8)],
        convolve=_padded("reflect"),
    ),
    Slip("repeated-padding", f"You repeat the end bins. {ZEROS}", convolve=_padded("nearest")),
    Slip(
        "circular-padding",
        f"Your filter wraps from white to black. {ZEROS}",
        convolve=_padded("wrap"),
    ),
    Slip(
        "rescaled-ends",
        f"You rescale the filter where it passes the ends. {ZEROS}",
        convolve=lambda c, taps: _zero_padded(c, taps) / _zero_padded(np.ones(len(c)), taps),
    ),
    Slip(
        "convolution-part",
        f"You keep the wrong part of the convolution. {ZEROS}",
        convolve=[
            np.convolve,
            lambda counts, taps: np.convolve(counts, taps, "valid"),
            lambda counts, taps: np.convolve(counts, taps)[: len(counts)],
            lambda counts, taps: np.convolve(counts, taps)[-len(counts) :],
            lambda counts, taps: np.convolve(counts, taps)[len(taps) // 2 + 1 :][: len(counts)],
            lambda counts, taps: np.convolve(counts, taps)[len(taps) // 2 - 1 :][: len(counts)],
        ],
    ),
    Slip(
        "not-normalised",
        f"You return counts. {SUM}",
        total=[
            lambda *_: 1,
            lambda _, counts, area, sigma: 1 / area,
            lambda _, counts, area, sigma: math.sqrt(math.tau) * sigma / area,
        ],
    ),
    Slip(
        "normalised-before-smoothing",
        f"You divide by the number of values, but smoothing spills some past the ends. {SUM}",
        total=[
            lambda _, counts, area, sigma: counts.sum(),
            lambda _, counts, area, sigma: counts.sum() / area,
            lambda _, counts, area, sigma: counts.sum() * math.sqrt(math.tau) * sigma / area,
        ],
    ),
    Slip("normalised-by-peak", f"Your highest bin is 1. {SUM}", total=lambda s, *_: s.max()),
    Slip(
        "normalised-by-area",
        f"The area under your curve is 1, as with density=True. {SUM}",
        total=[lambda s, *_: s.mean(), lambda s, *_: s.sum() / (len(s) - 1)],
    ),
    Slip(
        "normalised-by-length",
        f"You divide by the histogram's length or norm. {SUM}",
        total=[lambda s, *_: len(s), lambda s, *_: np.linalg.norm(s)],
    ),
)

NO_SMOOTHING = Slip("sigma-zero", "σ = 0 means no smoothing. Take care not to divide by it.")
ENDS = Slip("end-values", "The values 0 and 1 belong to the first and the last bin.")
TIE = Slip(
    "tie",
    "In the app, as in MATLAB's hist, a value halfway between two centres goes to the lower bin.",
)
LONG_FILTER = Slip(
    "long-filter",
    "Your function fails if the filter is longer than the histogram. There, "
    "np.convolve(…, 'same') returns the filter's length.",
)
HISTOGRAM_PDF = Exercise(
    "histogram_pdf",
    ("values", "bins", "sigma"),
    ("pdf",),
    cases=(
        Case((np.array([0.1, 0.2, 0.22, 0.7, 0.93]), 5, 0.0), NO_SMOOTHING),
        Case((np.array([0.05, 0.13, 0.16, 0.62]), 6, 0.5)),
        Case((np.array([0.0, 0.45, 1.0]), 6, 0.5), ENDS),
        Case((grey_values(1, 12), 12, 1.0)),
        Case((grey_values(2, 20), 16, 1.4)),
        Case((grey_values(3, 30), 24, 2.0)),
        Case((grey_values(4, 30), 20, 1.05)),
        Case((np.append(grey_values(5, 40), [0.01, 0.02, 0.99]), 18, 1.5)),
        Case((np.array([0.125, 0.375, 0.625]), 5, 0.5), TIE, required=False),
        Case((np.array([0.1, 0.4, 0.45]), 4, 2.0), LONG_FILTER),
    ),
    solve=solve,
    imitate=imitate,
    slips=SLIPS,
    standardise=as_vector,
    classify=classify_numbers,
    symptoms=BINNING_SYMPTOMS,
)
