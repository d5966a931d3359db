"""The experiments of Compare."""

from segmentation.methods.gmm.settings import GMM
from segmentation.methods.graph_cut.settings import GraphCut
from segmentation.methods.histogram.settings import Histogram
from segmentation.ui.chapters.claims import fragments_in, score
from segmentation.ui.chapters.try_it import TryIt
from segmentation.ui.state.page_parameters.compare import PAIR, WIPE, pin
from segmentation.workflows.failures import FAILURES

CAT = TryIt(
    "Each method improves on the last",
    "Intensity cannot find the cat's eyes. Colour finds them, with over a hundred specks. The "
    "graph cut leaves fewer than ten fragments.",
    lambda tried: (
        score(tried, Histogram) < 0.1
        and score(tried, GMM) > 0.5
        and fragments_in(tried, GMM) > 110
        and fragments_in(tried, GraphCut) < 10
    ),
    sample="cat",
)
NEIGHBOURS = TryIt(
    "4 neighbours against 8",
    "A has 4 neighbours, and B has 8. Only B comes close to the diamond that lies under the discs.",
    lambda tried: score(tried, GraphCut, neighbourhood=4) + 0.1 < score(tried, GraphCut) > 0.9,
    {
        **pin(FAILURES["blocky-edges"].fails),
        **FAILURES["blocky-edges"].cured.values_by_key(),
        "compare_view": PAIR,
        "compare_look": "Mask",
    },
    sample="blocky-edges",
)
SMALL_LAMBDA = TryIt(
    "A cheap boundary against the default",
    "A pays little for its boundary, and B pays the default price. Drag the line across the "
    "picture: A keeps many specks that B removes.",
    lambda tried: (
        fragments_in(tried, GraphCut, lambda1=0.1, lambda2=1) > 10 * fragments_in(tried, GraphCut)
    ),
    {**pin(GraphCut(lambda1=0.1, lambda2=1)), "compare_view": WIPE},
    sample="astronaut",
)
