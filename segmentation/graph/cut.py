"""The labelling of least energy for two classes, by one minimum cut.

Join each pixel t to the terminal w₁ by an edge of weight q₁(t), to w₂ by one of weight q₂(t), and
to each neighbour s by one of weight r(t, s). A cut that parts w₁ from w₂ must take one of each
pixel's two terminal edges, and we read that as its label. If two neighbours get different labels,
a path from w₁ to w₂ still runs through the edge between them, so the cut takes that edge too.
The cut's weight is therefore the labelling's energy, and the minimum cut has the least.
"""

from collections.abc import Callable

from segmentation.arrays import Bytes, Floats, Mask
from segmentation.fast.grid_solver import cut_grid
from segmentation.graph.energy import foreground_preference
from segmentation.graph.reference import cut_with_pymaxflow

# Each takes the (H, W) preference for foreground and the (directions, H, W) neighbour weights.
SOLVERS: dict[str, Callable[[Floats, Floats], Mask]] = {
    "grid": cut_grid,
    "pymaxflow": cut_with_pymaxflow,
}


def minimum_cut(costs: Floats, weights: Floats, scribbles: Bytes, solver: str = "grid") -> Mask:
    """The mask of least energy among those that respect the scribbles. Ties are background."""
    return SOLVERS[solver](foreground_preference(costs, scribbles), weights)
