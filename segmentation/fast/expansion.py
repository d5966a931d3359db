"""Expansion moves on the grid solver, each starting from the flow of its class's last move.

After the first round few labels change, so a class's network differs from its last one in few
places. Only those are rewritten, and the old flow is nearly a maximum flow already (Alahari, Kohli
and Torr, 2008). All moves round the energy alike, so each change lowers one integer, and they end.
"""

import math

import numpy as np

from segmentation.arrays import Bytes, Floats, Integers
from segmentation.fast.compiling import as_input, formula, kernel
from segmentation.fast.grid_solver import halvings_for, largest_capacity, saturate
from segmentation.fast.network import (
    DIRECTIONS,
    FRAME,
    Network,
    build_network,
    edge,
    empty_network,
    neighbour,
    node_at,
    on_pixels,
)

# Once this share of the labels has changed, starting again from a coarse flow is quicker.
MOST_CHANGED = 0.3
MOST_NODES_KEPT = 2**23  # Of all the classes' networks together, at 37 bytes each.


class Expander:
    def __init__(self, costs: Floats, weights: Floats, scribbles: Bytes) -> None:
        self.costs, self.scribbles = as_input(costs, np.float64), as_input(scribbles)
        self.halvings = halvings_for(scribbles.shape)
        # A move can halve an edge, so capacities are counted in halves of r. With a power of two
        # as the scale, round numbers stay exact, and a tie moves nothing.
        heaviest = float(weights.max()) or 1.0
        self.scale = 2.0 ** min(
            math.floor(math.log2(largest_capacity(self.halvings) / heaviest)), 60
        )
        no_preference = np.zeros(scribbles.shape, np.float32)
        self.halves = build_network(no_preference, weights, heaviest * self.scale / 2).residual
        self.latest: dict[int, tuple[Network, Bytes]] = {}  # By α, with the labels it was for.

    def expand(self, labels: Bytes, alpha: int) -> Bytes:
        framed = np.pad(labels, (1, FRAME - 1), mode="edge").ravel()
        network, before = self.latest.pop(alpha, (None, framed))
        halvings = 0
        if network is None or np.count_nonzero(framed != before) > MOST_CHANGED * labels.size:
            # An empty network is the move for a picture that is α all over.
            network, before = empty_network(*labels.shape), np.full_like(framed, alpha)
            halvings = self.halvings
        inputs = self.halves, self.costs, self.scribbles, self.scale
        _rewrite(network, before, framed, alpha, *inputs)
        takes_alpha = saturate(network, halvings)
        after = framed.copy()
        on_pixels(network, after)[takes_alpha] = alpha
        if labels.size * self.costs.shape[2] <= MOST_NODES_KEPT:
            _rewrite(network, framed, after, alpha, *inputs)
            self.latest[alpha] = network, after
        return on_pixels(network, after).copy()


@kernel
def _rewrite(
    network: Network,
    before: Bytes,
    labels: Bytes,
    alpha: int,
    halves: Integers,
    costs: Floats,
    scribbles: Bytes,
    scale: float,
) -> None:
    """Turn the move's network for the labels `before` into that for `labels`."""
    width, stride = network.width, network.width + FRAME
    stale, mixed = np.empty(width, np.bool_), np.empty(width, np.bool_)
    for y in range(network.height):
        first = node_at(network, y, 0)
        row, old_row = labels[first : first + width], before[first : first + width]
        stale[:], mixed[:] = False, False
        for start in (first - stride - 1, first - 1, first + stride - 1):
            beside, old_beside = labels[start:], before[start:]
            for x in range(width):
                has_changed, differs = False, False
                for dx in range(3):
                    has_changed |= beside[x + dx] != old_beside[x + dx]
                    differs |= (beside[x + dx] != row[x]) | (old_beside[x + dx] != old_row[x])
                stale[x] |= has_changed
                mixed[x] |= differs
        for x in range(width):
            if stale[x]:
                own = np.floor(costs[y, x, row[x] - 1] * scale)
                saving = own - np.floor(costs[y, x, alpha - 1] * scale)
                saving = -np.inf if scribbles[y, x] else saving
                node = node_at(network, y, x)
                if mixed[x] or (row[x] != alpha and old_row[x] != alpha):
                    _rewrite_node(network, before, labels, alpha, halves, node, saving)
                else:
                    _reset_node(network, halves, node, row[x] != alpha, saving)


@formula
def _edge_in_halves(own: int, other: int, alpha: int) -> int:
    """b + c − a of `graph.expansion.expand`, for r = 1."""
    return int(own != alpha) + int(other != alpha) - int(own != other)


@formula
def _rewrite_node(
    network: Network,
    before: Bytes,
    labels: Bytes,
    alpha: int,
    halves: Integers,
    node: int,
    saving: float,
) -> None:
    """Give its edges their new capacities, and keep as much of their flow as still fits."""
    own, deciding, outflow, spared = labels[node], 1, 0, 0
    for direction in range(DIRECTIONS):
        other, half = neighbour(network, node, direction), halves[edge(node, direction)]
        capacity = half * _edge_in_halves(own, labels[other], alpha)
        old_capacity = half * _edge_in_halves(before[node], before[other], alpha)
        flow = min(max(old_capacity - network.residual[edge(node, direction)], -capacity), capacity)
        network.residual[edge(node, direction)] = capacity - flow
        spared += capacity + 2 * half * (int(own != labels[other]) - int(labels[other] != alpha))
        deciding, outflow = deciding + capacity, outflow + flow
    wish = min(max(saving + spared, -deciding), deciding) if own != alpha else 0
    network.excess[node] = int(wish) - outflow


@formula
def _reset_node(
    network: Network, halves: Integers, node: int, is_free: bool, saving: float
) -> None:
    """`_rewrite_node` in the usual case: inside a region that was α, or has become α."""
    deciding = 1
    for direction in range(DIRECTIONS):
        network.residual[edge(node, direction)] = 2 * halves[edge(node, direction)] * is_free
        deciding += network.residual[edge(node, direction)]
    network.excess[node] = int(min(max(saving, -deciding), deciding)) * is_free
