"""The state of Inside the cut."""

from segmentation.settings import Parameter
from segmentation.ui.state.page_parameters.numbers import Numbers

INSIDE_PART = Parameter("part", "Part", "", default=1, choices=(1, 2, 3, 4))
GRAPH_ORIGIN = Parameter(
    "origin", "Graph", "", default="By hand", choices=("By hand", "Clicked patch")
)
GRAPH_SIDE = Parameter("side", "Pixels a side", "", default=3, choices=(2, 3, 4, 5))
LARGEST_ENTRY = 1000.0
# By the pixels along a side: each pixel's q₁ and q₂, then r to the right, then r downwards.
EDITED_GRAPHS = {
    side: Numbers(f"graph_{side}", 4 * side**2, (-LARGEST_ENTRY, LARGEST_ENTRY))
    for side in GRAPH_SIDE.choices
}

CHOICES = (GRAPH_ORIGIN, GRAPH_SIDE, *EDITED_GRAPHS.values())
VIEWS = (INSIDE_PART,)
