"""A head start for the maximum flow, taken from the same problem at half the size.

Moving flow a long way is what takes the time, and on a coarse grid the way is short. Any flow
within the capacities leaves the minimum cut unchanged, so nothing here can affect the result.
"""

import numpy as np

from segmentation.fast.compiling import formula, kernel
from segmentation.fast.network import (
    EAST,
    NORTH_EAST,
    SOUTH,
    SOUTH_EAST,
    SOUTH_WEST,
    Network,
    deciding_excess,
    edge,
    incoming,
    link,
    neighbour,
    node_at,
    push,
)

# Edges are (row, column, direction), from a pixel of a 2 × 2 block.
Edges = tuple[tuple[int, int, int], ...]
TO_EAST = ((0, 1, EAST), (0, 1, SOUTH_EAST), (1, 1, EAST), (1, 1, NORTH_EAST))
TO_SOUTH = ((1, 0, SOUTH), (1, 0, SOUTH_EAST), (1, 1, SOUTH), (1, 1, SOUTH_WEST))
TO_SOUTH_EAST = ((1, 1, SOUTH_EAST),)
TO_SOUTH_WEST = ((1, 0, SOUTH_WEST),)
INSIDE = (
    (0, 0, EAST),
    (0, 0, SOUTH),
    (0, 0, SOUTH_EAST),
    (0, 1, SOUTH_WEST),
    (0, 1, SOUTH),
    (1, 0, EAST),
)


@kernel
def contract(fine: Network, coarse: Network) -> None:
    """Merge each 2 × 2 block into one node, adding up its excess and its outgoing edges."""
    for y in range(coarse.height):
        for x in range(coarse.width):
            block = node_at(coarse, y, x)
            link(coarse, block, EAST, _capacity(fine, y, x, TO_EAST))
            link(coarse, block, SOUTH, _capacity(fine, y, x, TO_SOUTH))
            link(coarse, block, SOUTH_EAST, _capacity(fine, y, x, TO_SOUTH_EAST))
            link(coarse, block, SOUTH_WEST, _capacity(fine, y, x, TO_SOUTH_WEST))
            total, limit = sum(_excesses(fine, y, x)), deciding_excess(coarse, block)
            coarse.excess[block] = min(max(total, -limit), limit)


@kernel
def expand_flow(coarse: Network, fine: Network) -> None:
    """Send the coarse flow along the fine edges that it stands for."""
    for y in range(coarse.height):
        for x in range(coarse.width):
            block = node_at(coarse, y, x)
            _spread(fine, y, x, TO_EAST, _flow(coarse, block, EAST))
            _spread(fine, y, x, TO_SOUTH, _flow(coarse, block, SOUTH))
            _spread(fine, y, x, TO_SOUTH_EAST, _flow(coarse, block, SOUTH_EAST))
            _spread(fine, y, x, TO_SOUTH_WEST, _flow(coarse, block, SOUTH_WEST))
            _even_out(fine, y, x)


@formula
def _excesses(fine: Network, y: int, x: int) -> tuple[int, int, int, int]:
    top, bottom = node_at(fine, 2 * y, 2 * x), node_at(fine, 2 * y + 1, 2 * x)
    return fine.excess[top], fine.excess[top + 1], fine.excess[bottom], fine.excess[bottom + 1]


@formula
def _capacity(fine: Network, y: int, x: int, edges: Edges) -> int:
    total = 0
    for row, column, direction in edges:
        total += fine.residual[edge(node_at(fine, 2 * y + row, 2 * x + column), direction)]
    return total


@formula
def _flow(network: Network, node: int, direction: int) -> int:
    """An edge starts with equal room both ways, and flow moves room from one way to the other."""
    return (incoming(network, node, direction) - network.residual[edge(node, direction)]) // 2


@formula
def _spread(fine: Network, y: int, x: int, edges: Edges, flow: int) -> None:
    """Share `flow` among the edges in proportion to their capacities."""
    if flow == 0:
        return
    fullness, capacity, sent = flow / _capacity(fine, y, x, edges), 0, 0
    for row, column, direction in edges:
        node = node_at(fine, 2 * y + row, 2 * x + column)
        capacity += fine.residual[edge(node, direction)]
        share = round(capacity * fullness) - sent  # So the rounded shares add up to `flow`.
        _push_what_fits(fine, node, direction, share)
        sent += share


@formula
def _even_out(fine: Network, y: int, x: int) -> None:
    """Flow enters a block at some pixels and leaves at others: carry it across."""
    before = _excesses(fine, y, x)
    if min(before) < 0 < max(before):
        for (row, column, direction), other in zip(INSIDE, (1, 2, 3, 2, 3, 3)):  # noqa: B905
            amount = (before[2 * row + column] - before[other]) // 4
            _push_what_fits(fine, node_at(fine, 2 * y + row, 2 * x + column), direction, amount)
        # Rounding leaves tiny excesses, and each would cost the search as much as a large one.
        corner, mean = node_at(fine, 2 * y, 2 * x), int(sum(before) / 4)
        for direction in (EAST, SOUTH, SOUTH_EAST):
            lack = mean - fine.excess[neighbour(fine, corner, direction)]
            _push_what_fits(fine, corner, direction, lack)


@formula
def _push_what_fits(network: Network, node: int, direction: int, amount: int) -> None:
    most, least = network.residual[edge(node, direction)], -incoming(network, node, direction)
    push(network, node, direction, min(max(amount, least), most))


@kernel
def cancel_neighbours(network: Network) -> None:
    """Use up the shortest paths of all, from an excess to a deficit next to it."""
    opposed = np.empty(network.width, np.bool_)
    for y in range(network.height):
        row = network.excess[node_at(network, y, 0) :]
        below = network.excess[node_at(network, y + 1, -1) :]
        for x in range(network.width):  # Few nodes qualify, and SIMD lanes find them quickly.
            beside = row[x + 1], below[x], below[x + 1], below[x + 2]
            opposed[x] = ((row[x] > 0) & (min(beside) < 0)) | ((row[x] < 0) & (max(beside) > 0))
        for x in range(network.width):
            if opposed[x]:
                _cancel_at(network, node_at(network, y, x))


@formula
def _cancel_at(network: Network, node: int) -> None:
    for direction in (EAST, SOUTH, SOUTH_EAST, SOUTH_WEST):
        own, other = network.excess[node], network.excess[neighbour(network, node, direction)]
        if own * other < 0:
            _push_what_fits(network, node, direction, own if abs(own) < abs(other) else -other)
