"""From eigenvectors to labels: start with one segment, and apply the best split until done."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from segmentation.arrays import Floats, Integers, Mask
from segmentation.progress import report
from segmentation.spectral.graph import Graph, ncut_term
from segmentation.spectral.thresholds import Threshold, side_mean

# Differences beyond this many decimals are the solver's rounding, and must decide nothing.
DECIMALS = 8


@dataclass(frozen=True, eq=False)
class Split:
    """One segment cut in two."""

    nodes: Integers
    vector: int  # Which column of the eigenvectors.
    values: Floats  # That vector at `nodes`.
    threshold: float
    cost: float

    @property
    def sides(self) -> tuple[Integers, Integers]:
        above = self.values > self.threshold
        return self.nodes[~above], self.nodes[above]


def squared_error_change(values: Floats, above: Mask, segment: Graph) -> float:
    """The change in a vector's squared error when each side gets its own mean. At most 0."""
    step = side_mean(values, above, segment) - side_mean(values, ~above, segment)
    high, low = segment.sizes @ above, segment.sizes @ ~above
    return float(-high * low / (high + low) * step**2)


def ncut_change(segment: Graph, above: Mask, degrees: Floats) -> float:
    """The change in the Ncut of a graph in which the segment's nodes have `degrees`."""
    to_above = segment.weights @ above.astype(float)
    within = [to_above @ above, (segment.degrees - to_above) @ ~above]
    association = [degrees @ above, degrees @ ~above]
    before = ncut_term(segment.degrees.sum(), degrees.sum())
    return float(ncut_term(np.array(within), np.array(association)).sum() - before)


def without_rounding_noise(vectors: Floats) -> Floats:
    unit = abs(vectors).max(axis=0)
    return (vectors / unit).round(DECIMALS) * unit


def varies(values: Floats) -> bool:
    return bool(np.ptp(values) > 10.0 ** (2 - DECIMALS) * abs(values).max())


def find_splits(
    graph: Graph,
    vectors: Floats,
    segments: int,
    threshold: Threshold,
    rule: str,
    solve_again: Callable[[Graph], Floats] | None = None,
) -> tuple[Split, ...]:
    """The splits in the order applied; too few if no vector divides any segment further.

    With `solve_again`, each new segment is a graph of its own, with its own vectors and its own
    two-way Ncut (Shi and Malik 2000).
    """
    vectors = without_rounding_noise(vectors)
    energies = graph.sizes @ vectors**2

    def candidates(nodes: Integers) -> list[Split]:
        segment = graph.among(nodes)
        own, own_energies, degrees = vectors[nodes], energies, graph.degrees[nodes]
        if solve_again and segment is not graph:
            own = without_rounding_noise(solve_again(segment))
            own_energies, degrees = segment.sizes @ own**2, segment.degrees
        found = []
        for index, values in enumerate(own.T.copy()):
            if not varies(values):
                continue
            level = threshold(values, segment)
            above = values > level
            if above.all() or not above.any():
                continue
            if rule == "least-ncut":
                cost = ncut_change(segment, above, degrees)
            else:
                cost = squared_error_change(values, above, segment) / own_energies[index]
            found.append(Split(nodes, index, values, level, cost))
        return found

    applied: list[Split] = []
    waiting: list[Split] = []
    new_segments: tuple[Integers, ...] = (np.arange(len(graph)),)
    for step in range(segments - 1):
        report("Splitting", step / (segments - 1))
        waiting += [split for nodes in new_segments for split in candidates(nodes)]
        if not waiting:
            break
        best = min(waiting, key=lambda split: round(split.cost, DECIMALS + 2))
        applied.append(best)
        waiting = [split for split in waiting if split.nodes is not best.nodes]
        new_segments = best.sides
    return tuple(applied)


def label_nodes(splits: tuple[Split, ...], node_count: int) -> Integers:
    """Each split's smaller side takes the next label, so one more segment recolours little."""
    labels = np.zeros(node_count, np.int32)
    for label, split in enumerate(splits, start=1):
        labels[min(split.sides, key=lambda side: (len(side), -side[0]))] = label
    return labels
