"""Where it fails: a picture, a question for the class, and the setting that answers it."""

from collections.abc import Callable
from typing import NamedTuple

from segmentation.methods.gmm.settings import GMM
from segmentation.methods.graph_cut.settings import GraphCut
from segmentation.methods.histogram.settings import Histogram
from segmentation.settings import Settings
from segmentation.workflows import failure_pictures as pictures
from segmentation.workflows.samples import Sample


class Failure(NamedTuple):
    title: str  # It names the picture, and must not give the answer away.
    make: Callable[[], Sample]
    fails: Settings
    question: str
    cured: Settings
    answer: str


FAILURES = {
    "too-many-bins": Failure(
        "Two dabs",
        pictures.few_samples,
        Histogram(bins=256, sigma=0),
        "The disc is clearly brighter than its background. Why is most of it missed?",
        Histogram(bins=4, sigma=0),
        "Two dabs of the brush leave most of 256 bins empty, and a tie goes to the background. "
        "With 4 bins, every bin that matters has samples. Smoothing fills the gaps too.",
    ),
    "equal-grey": Failure(
        "Orange on blue",
        pictures.equal_grey,
        Histogram(),
        "In colour, this is a clear orange disc on blue. Why can no number of bins find it?",
        GMM(),
        "The two colours have the same grey value, so their histograms are equal. "
        "Colour mixtures see all three channels.",
    ),
    "k-too-small": Failure(
        "Stripes",
        pictures.interleaved_colours,
        GMM(k=1),
        "The classes share no colour. Why are whole stripes wrong?",
        GMM(k=2),
        "One Gaussian has to stretch over both of a class's colours, and so covers the other "
        "class's colour between them. With K = 2 each colour gets its own.",
    ),
    "noise": Failure(
        "Faint disc",
        pictures.heavy_noise,
        GraphCut(k=1, lambda1=0, lambda2=0),
        "You can see the disc. Can a rule that looks at only one pixel at a time find it?",
        GraphCut(k=1, lambda1=0.5, lambda2=0),
        "No: the two classes' intensities overlap. With λ₁ = 0.5 a single pixel pays too much "
        "for a label that its neighbours do not have, so they decide together.",
    ),
    "thin-structure": Failure(
        "Wheel",
        pictures.thin_spokes,
        GraphCut(k=1),
        "The spokes have the hub's colour. Why does the cut drop most of them?",
        GraphCut(k=1, lambda1=0.2, lambda2=1),
        "A spoke has a long boundary to pay for, and few pixels that gain. "
        "With λ₁ = 0.2 and λ₂ = 1 the boundary is cheap enough.",
    ),
    "blocky-edges": Failure(
        "Diamond",
        pictures.covered_diamond,
        GraphCut(model="histogram", sigma=0, lambda2=0, neighbourhood=4),
        "The grey discs favour neither class. Why does the boundary not cross them straight?",
        GraphCut(model="histogram", sigma=0, lambda2=0, neighbourhood=8),
        "With 4 neighbours a diagonal costs exactly as much as the square corner around it. "
        "With 8 neighbours, the diagonal is cheaper.",
    ),
    "same-colour": Failure(
        "Twins",
        pictures.twins,
        GMM(),
        "Only the left disc is wanted, and the right one is scribbled blue. Why is it taken?",
        GraphCut(),
        "A colour model cannot know where a pixel is. The graph cut keeps the blue stroke, "
        "and its edges carry that label across the disc.",
    ),
}
