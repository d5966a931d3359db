"""The experiments of Sweeps."""

from segmentation.methods.gmm.settings import GMM
from segmentation.methods.graph_cut.settings import GraphCut
from segmentation.methods.histogram.settings import Histogram
from segmentation.ui.chapters.claims import score
from segmentation.ui.chapters.try_it import TryIt
from segmentation.ui.state.document import Document


def _is_best_in_the_middle(tried: Document) -> bool:
    low, middle, high = (score(tried, GraphCut, lambda1=value) for value in (0, 1, 100))
    return max(low, high) < 0.5 and middle > 0.9


BEST_LAMBDA = TryIt(
    "The best λ₁ is in the middle",
    "A low price leaves the noise, and a high price shrinks the disc to its stroke. In between, "
    "the mask is the disc.",
    _is_best_in_the_middle,
    {"k": 1, "lambda1": 0, "lambda2": 0, "sweep_across": "lambda1"},
    sample="noise",
)
BINS_AND_SIGMA = TryIt(
    "Bins against smoothing",
    "Many bins fail in the top row, which has no smoothing. The rows below repair them.",
    lambda tried: score(tried, Histogram) < 0.5 and score(tried, Histogram, sigma=20) > 0.9,
    {"sweep_method": "histogram", "sweep_across": "bins", "sweep_down": "sigma", "sweep_steps": 4},
    sample="too-many-bins",
)
COMPONENTS = TryIt(
    "Enough components",
    "Each class here has two colours. K = 1 is wrong and K = 2 is right. More components change "
    "almost nothing.",
    lambda tried: (
        score(tried, GMM, k=1) < 0.5 and all(score(tried, GMM, k=k) > 0.98 for k in range(2, 7))
    ),
    {"sweep_method": "gmm", "sweep_across": "k", "k_to": 6},
    sample="k-too-small",
)
