"""A graph small enough to watch: its maximum flow is found one augmenting path at a time.

It is built as in the textbook. Pixel t is joined to the terminal w₁ by an edge of weight q₁(t),
and to w₂ by one of weight q₂(t). Whichever of the two is cut gives the pixel its label.
"""

import itertools
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse.csgraph import breadth_first_order

from segmentation.arrays import Floats, Mask
from segmentation.graph.energy import data_energy, smoothness_energy
from segmentation.graph.reference import cut_graph, grid_edges

# Pixels are nodes 0, 1, … row by row, and the terminals are the last two.
PIXELS, W1, W2 = np.s_[:-2], -2, -1
SATURATED = 1e-9


@dataclass(frozen=True, eq=False)
class Step:
    flow: Floats  # (nodes, nodes), with flow[a, b] = −flow[b, a].
    path: tuple[int, ...] = ()  # The path that was just filled, from W1 to W2.
    amount: float = 0.0

    @property
    def total(self) -> float:
        return float(self.flow[W1].sum())


@dataclass(frozen=True, eq=False)
class SmallGraph:
    costs: Floats  # (h, w, 2): q₁ and q₂. One of the two may be infinite.
    weights: Floats  # r, laid out as in `graph.weights`.

    @property
    def shape(self) -> tuple[int, int]:
        return self.costs.shape[0], self.costs.shape[1]

    @cached_property
    def shifts(self) -> Floats:
        """What each pixel's two costs are lowered by, so that neither is a negative capacity."""
        return np.minimum(self.costs.min(axis=2), 0)

    @cached_property
    def capacities(self) -> Floats:
        terminal_edges = (self.costs - self.shifts[..., np.newaxis]).reshape(-1, 2)
        matrix = np.zeros((len(terminal_edges) + 2,) * 2)
        matrix[W1, PIXELS], matrix[PIXELS, W2] = terminal_edges.T
        pairs, weights = grid_edges(self.weights)
        matrix[pairs[:, 0], pairs[:, 1]] = matrix[pairs[:, 1], pairs[:, 0]] = weights
        return matrix

    def energy(self, mask: Mask) -> float:
        return data_energy(mask, self.costs) + smoothness_energy(mask, self.weights)

    def cut_edges(self, mask: Mask) -> Mask:
        """Which entries of `capacities` this labelling cuts. Foreground ends on w₂'s side."""
        with_w2 = np.append(mask.ravel(), [False, True])
        return np.outer(~with_w2, with_w2)

    def cut_value(self, mask: Mask) -> float:
        return float(self.capacities[self.cut_edges(mask)].sum())

    @cached_property
    def steps(self) -> list[Step]:
        """Edmonds and Karp: fill the shortest path that still has room, until there is none."""
        steps = [Step(np.zeros_like(self.capacities))]
        while path := _shortest_path(self.capacities - steps[-1].flow):
            flow, edges = steps[-1].flow.copy(), list(itertools.pairwise(path))
            amount = min(self.capacities[edge] - flow[edge] for edge in edges)
            for tail, head in edges:
                flow[tail, head] += amount
                flow[head, tail] -= amount
            steps.append(Step(flow, path, float(amount)))
        return steps

    @cached_property
    def best_mask(self) -> Mask:
        """A pixel that can still send flow to w₂ has lost its edge to w₁: it is foreground."""
        has_room = self.capacities - self.steps[-1].flow > SATURATED
        reached = breadth_first_order(has_room.T, len(has_room) + W2, return_predecessors=False)
        return np.isin(np.arange(len(has_room) - 2), reached).reshape(self.shape)

    def pymaxflow_value(self) -> float:
        """The maximum flow by an independent solver."""
        q1, q2 = self.capacities[W1, PIXELS], self.capacities[PIXELS, W2]
        return cut_graph(q2 - q1, *grid_edges(self.weights))[1] + float(np.minimum(q1, q2).sum())


def _shortest_path(room: Floats) -> tuple[int, ...]:
    source = len(room) + W1
    came_from = breadth_first_order(room > SATURATED, source)[1]
    if came_from[W2] < 0:
        return ()
    path = [W2]
    while (node := int(came_from[path[-1]])) != source:
        path.append(node)
    return W1, *reversed(path)
