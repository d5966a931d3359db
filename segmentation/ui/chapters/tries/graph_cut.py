"""The experiments of Graph cut."""

from segmentation.methods.graph_cut.settings import GraphCut
from segmentation.ui.chapters.claims import fragments_in, mask_of, score
from segmentation.ui.chapters.try_it import TryIt
from segmentation.ui.state.document import Document
from segmentation.workflows.failures import FAILURES
from segmentation.workflows.pixel_row import cut_row


def _shrinks_to_the_strokes(tried: Document) -> bool:
    stroke = (tried.scene.scribbles == 1).sum()
    return mask_of(tried, GraphCut).sum() == stroke and score(tried, GraphCut, lambda1=1) > 0.9


MELT = TryIt(
    "Melt the specks",
    "Both λ's are 0, so a boundary is free and each pixel decides alone. Drag λ₁ up to 5, or press "
    "its Play button. More than a thousand specks melt away.",
    lambda tried: fragments_in(tried, GraphCut) - fragments_in(tried, GraphCut, lambda1=5) > 1000,
    {"lambda1": 0, "lambda2": 0},
    sample="coffee",
)
TOO_DEAR = TryIt(
    "A boundary that costs too much",
    "With λ₁ = 50, the outline of the disc costs more than its pixels save. The foreground shrinks "
    "to the red stroke. Drag λ₁ down to 1, and the disc comes back.",
    _shrinks_to_the_strokes,
    {"k": 1, "lambda1": 50, "lambda2": 0},
    sample="noise",
)
FIVE_PIXELS = TryIt(
    "One pixel against its neighbours",
    "With r = 0, each pixel cuts its cheaper edge. Pixel b saves 3 by being background, but pays "
    "r on both sides. Drag r above 1.5, and b joins its neighbours.",
    lambda _: [cut_row(price)[1] for price in (0, 1.49, 1.51)] == [False, False, True],
    {"row_price": 0},
    figure="row",
)
SPOKES = TryIt(
    "Thin spokes",
    "The spokes have the colour of the hub, but the cut drops most of them. Drag λ₁ down to 0.2 "
    "and λ₂ down to 1, and they come back.",
    lambda tried: (
        score(tried, GraphCut) < 0.65 and score(tried, GraphCut, lambda1=0.2, lambda2=1) > 0.9
    ),
    {"k": 1},
    sample="thin-structure",
)
BLOCKY = TryIt(
    "4 neighbours or 8",
    "The grey discs favour neither class, so only the price of the boundary decides there. With 4 "
    "neighbours, the boundary makes square corners. Choose 8, and it crosses the discs diagonally.",
    lambda tried: score(tried, GraphCut) + 0.1 < score(tried, GraphCut, neighbourhood=8),
    FAILURES["blocky-edges"].fails.values_by_key(),
    sample="blocky-edges",
)
