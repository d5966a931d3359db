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
    title: str
    make: Callable[[], Sample]
    fails: Settings
    question: str
    cured: Settings
    answer: str


FAILURES = {
    "too-many-bins": Failure(
        "Too many bins",
        pictures.few_samples,
        Histogram(bins=256, sigma=0),
        "The disc is plainly brighter than its ground. Why is most of it missed?",
        Histogram(bins=4, sigma=0),
        "Two dabs of the brush leave most of 256 bins empty, and a tie goes to the background. "
        "With 4 bins, every bin that matters has samples. Smoothing fills the gaps too.",
    ),
    "equal-grey": Failure(
        "Equal grey",
        pictures.equal_grey,
        Histogram(),
        "Red on green could hardly be clearer. Why does no number of bins find it?",
        GMM(),
        "The two colours have the same grey value, so their histograms coincide. "
        "Colour mixtures see all three channels.",
    ),
    "k-too-small": Failure(
        "K too small",
        pictures.interleaved_colours,
        GMM(k=1),
        "The classes share no colour. Why are whole stripes wrong?",
        GMM(k=2),
        "One Gaussian has to stretch over both of a class's colours, and so covers the other "
        "class's colour between them. With K = 2 each colour gets its own.",
    ),
    "noise": Failure(
        "Noise",
        pictures.heavy_noise,
        GraphCut(k=1, lambda1=0, lambda2=0),
        "You can see the disc. Could any rule that looks at one pixel at a time?",
        GraphCut(k=1, lambda1=0.5, lambda2=0),
        "No: the two classes' intensities overlap. With λ₁ = 0.5 a lone pixel cannot afford to "
        "differ from its neighbours, so they pool their evidence.",
    ),
    "thin-structure": Failure(
        "Thin structure",
        pictures.thin_spokes,
        GraphCut(k=1),
        "The spokes have the hub's colour. Why does the cut drop most of them?",
        GraphCut(k=1, lambda1=0.2, lambda2=1),
        "A spoke has little area to gain from and a long boundary to pay for. "
        "With λ₁ = 0.2 and λ₂ = 1 the boundary is cheap enough.",
    ),
    "blocky-edges": Failure(
        "Blocky edges",
        pictures.covered_diamond,
        GraphCut(model="histogram", sigma=0, lambda2=0, neighbourhood=4),
        "The grey discs favour neither class. Why does the boundary not cross them straight?",
        GraphCut(model="histogram", sigma=0, lambda2=0, neighbourhood=8),
        "With 4 neighbours a diagonal costs exactly as much as the square corner around it. "
        "With 8 neighbours, the diagonal is cheaper.",
    ),
    "same-colour": Failure(
        "Same colour",
        pictures.twins,
        GMM(),
        "Only the left disc is wanted, and the right one is scribbled blue. Why is it taken?",
        GraphCut(),
        "A colour model cannot know where a pixel is. The graph cut keeps the blue stroke, "
        "and its edges carry that label across the disc.",
    ),
}
