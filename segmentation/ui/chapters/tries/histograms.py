"""The experiments of Histograms."""

from segmentation.imaging.metrics import fragments
from segmentation.methods.histogram.settings import Histogram
from segmentation.ui.chapters.try_it import TryIt, result_of

NO_SMOOTHING = TryIt(
    "256 bins, no smoothing",
    "The curves are jagged. Drag σ up to 3, and many of the specks disappear.",
    lambda tried: (
        fragments(result_of(tried, Histogram).mask)
        > fragments(result_of(tried, Histogram, sigma=3).mask)
    ),
    {"bins": 256, "sigma": 0},
    sample="cell",
)
