"""The experiments of Start."""

import numpy as np

from segmentation.methods.gmm.settings import GMM
from segmentation.methods.graph_cut.settings import GraphCut
from segmentation.projects.marks import Layer, Marks, Stroke
from segmentation.scribbles import BACKGROUND, FOREGROUND
from segmentation.ui.chapters.claims import mask_after, mask_of
from segmentation.ui.chapters.try_it import TryIt
from segmentation.ui.state.document import Document

Path = tuple[tuple[float, float], ...]


def _only(shape: tuple[int, int], red: Path, *blue: Path) -> Marks:
    """These strokes in the place of a sample's own."""
    strokes = Stroke(FOREGROUND, red, 0.014), *(Stroke(BACKGROUND, path, 0.014) for path in blue)
    return Layer.of(np.zeros(shape, np.uint8)), *strokes


def _finds_only_the_nose(tried: Document) -> bool:
    mask = mask_of(tried, GraphCut)
    return bool(mask[235:245, 255:275].all() and not mask[:200].any())


def _is_mended_by_a_stroke(tried: Document) -> bool:
    leaves = np.s_[300:, :200]
    stroke = Stroke(BACKGROUND, ((0.05, 0.85), (0.35, 0.85)), 0.014)
    before, after = mask_of(tried, GraphCut), mask_after(tried, GraphCut, stroke)
    return before[leaves].mean() > 0.5 and after[leaves].mean() < 0.05


def _confuses_head_and_body(tried: Document) -> bool:
    mask = mask_of(tried, GMM)
    return 0.2 < mask[20:150, 20:180].mean() < 0.8 and mask[300:, :200].mean() < 0.1


ANOTHER_OBJECT = TryIt(
    "Choose another object",
    "Usually, this picture opens with red strokes on the eyes. Here the red stroke is on the nose, "
    "so the mask is the nose. Only the scribbles say what the object is.",
    _finds_only_the_nose,
    sample="cat",
    marks=_only(
        (300, 451),
        ((0.54, 0.775), (0.63, 0.775), (0.585, 0.85)),
        ((0.1, 0.85), (0.38, 0.38), (0.72, 0.45), (0.92, 0.85)),
        ((0.45, 0.72), (0.5, 0.94), (0.67, 0.94), (0.7, 0.7), (0.58, 0.63)),
    ),
)
UNFAIR_SAMPLE = TryIt(
    "An unfair sample",
    "The blue stroke touches only a dark shadow, so the bright leaves are taken as foreground. "
    "Choose *Background*, and draw one stroke across the leaves at the bottom left.",
    _is_mended_by_a_stroke,
    sample="raccoon",
    marks=_only((400, 600), ((0.08, 0.15), (0.4, 0.35), (0.75, 0.15)), ((0.6, 0.95), (0.75, 0.95))),
)
SAME_LOOK = TryIt(
    "Two classes that look alike",
    "The head is scribbled red, and the body and the leaves blue. Histograms and colour mixtures "
    "use only pixel values. They cannot tell the head's fur from the body's, so their masks take "
    "many parts of the body.",
    _confuses_head_and_body,
    sample="raccoon",
    marks=_only(
        (400, 600),
        ((0.45, 0.35), (0.6, 0.12), (0.8, 0.25), (0.8, 0.42)),
        ((0.3, 0.1), (0.05, 0.25), (0.28, 0.5), (0.1, 0.8), (0.35, 0.9)),
    ),
    figure="plan",
)
