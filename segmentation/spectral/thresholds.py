"""Where to cut an eigenvector in two. The values must differ; those above go to one side."""

from collections.abc import Callable

import numpy as np

from segmentation.arrays import Floats, Mask
from segmentation.spectral.graph import Graph, group_weights, ncut_term

MOST_ROUNDS = 1000  # 2-means settles in dozens, unless rounding makes it alternate.
SWEEP_STEPS = 32


def side_mean(values: Floats, side: Mask, graph: Graph) -> float:
    """The mean value over the pixels of one side."""
    sizes = graph.sizes * side
    return sizes @ values / sizes.sum()


def two_means(values: Floats, graph: Graph) -> float:
    """The midpoint of two clusters that start at the least and the greatest value."""
    threshold = (values.min() + values.max()) / 2
    for _ in range(MOST_ROUNDS):
        above = values > threshold
        threshold = (side_mean(values, above, graph) + side_mean(values, ~above, graph)) / 2
        if np.array_equal(above, values > threshold):
            break
    return float(threshold)


def zero(values: Floats, graph: Graph) -> float:
    return 0.0


def median(values: Floats, graph: Graph) -> float:
    """Half of the pixels on each side, whatever the picture shows."""
    middle = np.quantile(values, 0.5, weights=graph.sizes, method="inverted_cdf")
    return float(min(middle, values[values < values.max()].max()))  # Ties must leave some above.


def best_ncut(values: Floats, graph: Graph) -> float:
    """Of evenly spaced thresholds, the one whose two sides have the least Ncut."""
    thresholds = np.linspace(values.min(), values.max(), SWEEP_STEPS + 1)[1:-1]
    between = group_weights(graph.weights, np.searchsorted(thresholds, values))

    def first_groups_term(between: Floats) -> Floats:
        within = between.cumsum(axis=0).cumsum(axis=1).diagonal()
        return ncut_term(within, between.sum(axis=1).cumsum())[:-1]

    ncuts = first_groups_term(between) + first_groups_term(between[::-1, ::-1])[::-1]
    return float(thresholds[ncuts.round(10).argmin()])


Threshold = Callable[[Floats, Graph], float]
THRESHOLDS: dict[str, Threshold] = {
    "two-means": two_means,
    "zero": zero,
    "median": median,
    "best-ncut": best_ncut,
}
