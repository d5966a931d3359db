"""The state of Inside the cut."""

from segmentation.settings import Parameter
from segmentation.ui.state.page_parameters.numbers import Numbers
from segmentation.workflows import small_graphs

LARGEST_ENTRY = 1000.0
LAST_STEP = 9999  # Stands for the last frame of a figure, however many it has.


def _flips(key: str, count: int) -> Numbers:
    """1 for each pixel to which the visitor has given the other label than the minimum cut."""
    return Numbers(key, count, (0, 1), default=(0.0,) * count)


def _graph(key: str, numbers: tuple[float, ...]) -> Numbers:
    return Numbers(key, len(numbers), (0, LARGEST_ENTRY), default=numbers)


INSIDE_PART = Parameter("part", "Part", "", default=1, choices=(1, 2, 3, 4, 5))

LONE_COSTS = _graph("lone_costs", (1.0, 4.0, 2.0, 5.0, 2.0, 3.0, 6.0, 1.0))  # q₁ and q₂ of each.
LONE_FLIPS = _flips("lone_flips", 4)

PAIR_COSTS = _graph("pair_costs", (1.0, 7.0, 6.0, 3.0))
PAIR_WEIGHT = Parameter(
    "pair_weight", "r(t, s)", "", default=2.0, limits=(0.0, LARGEST_ENTRY), stops=(0, 2, 4, 6, 8)
)

CENTRE_COST = Parameter(
    "centre_cost",
    "The centre's q₂",
    "Its q₁ is 0, so this is how strongly it prefers foreground.",
    default=6.0,
    limits=(0.0, 12.0),
    stops=(0, 4, 8, 12),
)

ROW_GRAPH = _graph("row_graph", small_graphs.numbers_of(small_graphs.row_of_five()))
ROW_SCRIBBLES = Numbers("row_scribbles", 5, (0, 2), default=(1.0, 0.0, 0.0, 0.0, 0.0))

GRAPH_ORIGIN = Parameter(
    "origin", "Graph", "", default="By hand", choices=("By hand", "Clicked patch")
)
GRAPH_SIDE = Parameter("side", "Pixels a side", "", default=3, choices=(2, 3, 4, 5))
# By the pixels along a side, as `small_graphs.numbers_of` lists them. None is the practice graph.
EDITED_GRAPHS = {
    side: Numbers(f"graph_{side}", 4 * side**2, (-LARGEST_ENTRY, LARGEST_ENTRY))
    for side in GRAPH_SIDE.choices
}
FLOW_FLIPS = _flips("flow_flips", max(GRAPH_SIDE.choices) ** 2)
FLOW_STEP = Parameter("flow_step", "Step", "", default=0, limits=(0, LAST_STEP))

CHOICES = (
    LONE_COSTS,
    LONE_FLIPS,
    PAIR_COSTS,
    PAIR_WEIGHT,
    CENTRE_COST,
    ROW_GRAPH,
    ROW_SCRIBBLES,
    GRAPH_ORIGIN,
    GRAPH_SIDE,
    *EDITED_GRAPHS.values(),
    FLOW_FLIPS,
)
VIEWS = (INSIDE_PART, FLOW_STEP)
