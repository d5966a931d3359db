"""The state of Compare."""

from dataclasses import replace
from typing import Any

from segmentation.methods.gmm.settings import GMM
from segmentation.methods.graph_cut.settings import GraphCut
from segmentation.methods.histogram.settings import Histogram
from segmentation.settings import Parameter, Settings

COMPARED = {method.name: method for method in (Histogram, GMM, GraphCut)}
THREE_METHODS, WIPE, PAIR, NETWORK = VIEW_NAMES = (
    "Three methods",
    "Wipe",
    "Side by side",
    "Segment Anything",
)

COMPARE_VIEW = Parameter("compare_view", "View", "", default=THREE_METHODS, choices=VIEW_NAMES)
LOOKS = {"Cut-out": "cut-out", "Overlay": "overlay", "Mask": "mask"}
COMPARE_LOOK = Parameter("compare_look", "Look", "", default="Cut-out", choices=tuple(LOOKS))
COMPARE_ALL = Parameter(
    "compare_all",
    "Add GrabCut and the guided cut",
    "The two methods of Cut out, with the settings that they have there. Here they get only the "
    "strokes, like the others, and no box.",
    default=False,
    choices=(False, True),
)
COMPARE_TIMES = Parameter(
    "compare_times",
    "Measure the times",
    "Runs each method once more, from the beginning.",
    default=False,
    choices=(False, True),
)
METHOD_B = Parameter("method_b", "Method B", "", default="graphcut", choices=tuple(COMPARED))
# Until something is pinned, side A is a graph cut's per-pixel result.
METHOD_A = Parameter(
    "method_a", "Method A", "", default="unpinned", choices=("unpinned", *COMPARED)
)
PINNED = {
    parameter.key: replace(parameter, key=f"a_{parameter.key}")
    for method in COMPARED.values()
    for parameter in method.parameters().values()
}

CHOICES = (COMPARE_VIEW, COMPARE_ALL, METHOD_A, METHOD_B, *PINNED.values())
VIEWS = (COMPARE_LOOK, COMPARE_TIMES)


def pin(settings: Settings) -> dict[str, Any]:
    """The values that put these settings on side A."""
    pinned = {PINNED[key].key: value for key, value in settings.values_by_key().items()}
    return {METHOD_A.key: settings.name, **pinned}
