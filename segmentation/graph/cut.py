"""The labelling of least energy."""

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
