"""The settings of the histogram method."""

from dataclasses import dataclass

from segmentation.settings import Parameter, Settings

BINS = Parameter(
    "bins",
    "Bins",
    "How many intervals the intensities from 0 to 1 are sorted into.",
    default=64,
    limits=(2, 1024),
    stops=(2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256),
)
SIGMA = Parameter(
    "sigma",
    "Smoothing σ",
    "The width, in bins, of the Gaussian that smooths each histogram. 0 is no smoothing.",
    default=2.0,
    limits=(0.0, 50.0),
    stops=(0, 0.5, 1, 1.5, 2, 3, 4, 5, 6, 8, 10, 15, 20),
)
KEEP_SCRIBBLES = Parameter(
    "keep_scribbles",
    "Keep the scribbles",
    "Give scribbled pixels their own label, even where their value suggests the other.",
    default=False,
    choices=(False, True),
)


@dataclass(frozen=True)
class Histogram(Settings):
    """Label each pixel by the smoothed histogram in which its intensity is likeliest.

    Parameters
    ----------
    bins : int
        How many intervals the intensities from 0 to 1 are sorted into.
    sigma : float
        The width, in bins, of the Gaussian that smooths each histogram. 0 is no smoothing.
    keep_scribbles : bool
        Give scribbled pixels their own class, even where their value suggests another.

    Examples
    --------
    >>> segment([[0.1, 0.1, 0.9, 0.9]], [[1, 0, 0, 2]], Histogram(bins=16)).labels.tolist()
    [[1, 1, 2, 2]]
    """

    name = "histogram"
    title = "Histogram"

    bins: int = BINS.field()
    sigma: float = SIGMA.field()
    keep_scribbles: bool = KEEP_SCRIBBLES.field()
