"""The experiments of Histograms."""

import numpy as np

from segmentation.imaging.images import to_grey
from segmentation.methods.histogram.settings import Histogram
from segmentation.ui.chapters.claims import fragments_in, mask_of, score
from segmentation.ui.chapters.try_it import TryIt, result_of
from segmentation.ui.state.document import Document
from segmentation.workflows.assumptions import overlap


def _overlap(tried: Document, **changes: float) -> float:
    return overlap(*(model.pdf for model in result_of(tried, Histogram, **changes).models))


def _takes_the_coat_and_the_tripod(tried: Document) -> bool:
    return score(tried, Histogram) > 0.85 and mask_of(tried, Histogram)[340:, 230:].sum() > 1000


def _is_a_threshold(tried: Document) -> bool:
    return np.array_equal(mask_of(tried, Histogram), to_grey(tried.picture.image) <= 0.5)


GOOD_CASE = TryIt(
    "A dark coat on a bright field",
    "The two histograms hardly overlap, and the mask finds the man. It also takes the dark parts "
    "of the tripod. Point at a bin to see which pixels are in it.",
    lambda tried: _overlap(tried) < 0.2 and _takes_the_coat_and_the_tripod(tried),
    sample="camera",
)
TWO_BINS = TryIt(
    "Only 2 bins",
    "The two bins meet at 0.5, so the method is a simple threshold: all darker pixels are "
    "foreground. Drag *Bins* up to 8, and the mask comes closer to the man.",
    lambda tried: (
        _is_a_threshold(tried) and score(tried, Histogram, bins=8) > score(tried, Histogram)
    ),
    {"bins": 2, "sigma": 0},
    sample="camera",
)
NO_SMOOTHING = TryIt(
    "256 bins, no smoothing",
    "Two small dabs leave most bins empty. A bin that is empty in both classes is a tie, so most "
    "of the disc goes to the background. Drag σ up to 10, and watch the holes close.",
    lambda tried: score(tried, Histogram) < 0.5 and score(tried, Histogram, sigma=10) > 0.95,
    {"bins": 256, "sigma": 0},
    sample="too-many-bins",
)
TOO_SMOOTH = TryIt(
    "Too much smoothing",
    "With 16 bins and σ = 10, both curves are almost flat, and the mask takes more of the field. "
    "Drag σ down to 0, and the two peaks come back.",
    lambda tried: (
        _overlap(tried) > 0.8
        and _overlap(tried, sigma=0) < 0.2
        and mask_of(tried, Histogram).sum() > mask_of(tried, Histogram, sigma=0).sum()
    ),
    {"bins": 16, "sigma": 10},
    sample="camera",
)
EQUAL_GREY = TryIt(
    "Different colours, equal grey",
    "In colour, this picture is an orange disc on blue. In grey, the disc has gone. The two "
    "histograms lie on each other, and the mask is noise with any number of bins.",
    lambda tried: (
        _overlap(tried) > 0.9
        and fragments_in(tried, Histogram) > 100
        and all(score(tried, Histogram, bins=bins) < 0.3 for bins in (2, 16, 64, 256))
    ),
    sample="equal-grey",
)
