"""Maximum flow by incremental breadth-first search (Goldberg et al., 2011).

One forest grows from the nodes with excess and another from those with a deficit. Where they
touch there is a path from source to sink, and flow is sent along it. That breaks some branches,
which are grafted on again, so the forests are never rebuilt. `docs/solver.md` has the whole story.

Between the steps, three things always hold:

1. The roots are exactly the nodes whose excess is not zero.
2. Any other node of a forest is one level deeper than its parent, and the edge between them has
   room for flow away from the source, or towards the sink.
3. A forest's queue holds its deepest level, and any other node from which it could still grow.

So once the source's queue is empty, its forest is all that the source can reach, and every edge
that leaves it is saturated: a minimum cut.
"""

from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from segmentation.arrays import Bytes, Integers
from segmentation.fast.compiling import formula, kernel
from segmentation.fast.network import (
    DIRECTIONS,
    Network,
    edge,
    incoming,
    neighbour,
    node_at,
    opposite,
    push,
)
from segmentation.fast.queues import Queues, dequeue, empty_queues, enqueue, length

# A side is a sign, so that one piece of code serves both forests. Each also names its queue.
SOURCE, SINK, ORPHANS = 1, -1, 0
NO_PARENT = DIRECTIONS
UNREACHABLE = 2**30


class Forests(NamedTuple):
    level: Integers  # Side × distance from the terminal; 0 for a node in neither forest.
    parent: Bytes  # The direction in which it lies.
    depth: Integers  # By side: the level that was last grown from.
    queues: Queues


def plant_forests(network: Network) -> Forests:
    """Make every node with excess or deficit a root."""
    nodes = len(network.excess)
    parent = np.full(nodes, NO_PARENT, np.uint8)
    forests = Forests(np.sign(network.excess), parent, np.zeros(3, np.int64), empty_queues(nodes))
    _queue_outer_roots(network, forests)
    return forests


@kernel
def _queue_outer_roots(network: Network, forests: Forests) -> None:
    """Most roots are surrounded by their own kind, and have nowhere to grow."""
    outer = np.empty(network.width, np.bool_)
    for y in range(network.height):
        above = forests.level[node_at(network, y - 1, -1) :]
        row = forests.level[node_at(network, y, -1) :]
        below = forests.level[node_at(network, y + 1, -1) :]
        for x in range(network.width):
            total = 0  # It is ±9 only if the node and all its neighbours are roots of one forest.
            for dx in range(3):
                total += above[x + dx] + row[x + dx] + below[x + dx]
            outer[x] = (row[x + 1] != 0) & (abs(total) != 9)
        for x in range(network.width):
            if outer[x]:
                enqueue(forests.queues, row[x + 1], node_at(network, y, x))


@kernel
def grow_forests(network: Network, forests: Forests, budget: int) -> bool:
    """Grow each forest a level in turn, for about `budget` nodes. True once the cut is found."""
    while length(forests.queues, SOURCE) and budget > 0:
        budget -= _grow_level(network, forests, SOURCE)
        budget -= _grow_level(network, forests, SINK)
    return length(forests.queues, SOURCE) == 0


@formula
def _grow_level(network: Network, forests: Forests, side: int) -> int:
    """Grow from all the nodes that are waiting, and return their number."""
    forests.depth[side] += 1
    waiting = length(forests.queues, side)
    for _ in range(waiting):
        node = dequeue(forests.queues, side)
        level = side * forests.level[node]
        if level > forests.depth[side]:  # It has slipped a level while waiting.
            enqueue(forests.queues, side, node)
        elif level > 0:
            _grow_from(network, forests, node, side)
    return waiting


@formula
def _room_to_child(network: Network, node: int, direction: int, side: int) -> int:
    if side == SOURCE:
        return network.residual[edge(node, direction)]
    return incoming(network, node, direction)


@formula
def _room_from_parent(network: Network, node: int, direction: int, side: int) -> int:
    return _room_to_child(network, node, direction, -side)


@formula
def _grow_from(network: Network, forests: Forests, node: int, side: int) -> None:
    """Take in the free neighbours, and send flow to those of the other forest."""
    level = forests.level[node]
    for direction in range(DIRECTIONS):
        other = neighbour(network, node, direction)
        while side * forests.level[other] <= 0 and _room_to_child(network, node, direction, side):
            if forests.level[other] == 0:
                forests.level[other], forests.parent[other] = level + side, opposite(direction)
                enqueue(forests.queues, side, other)
                break
            _augment(network, forests, node, direction, side)
            while length(forests.queues, ORPHANS):
                orphan = dequeue(forests.queues, ORPHANS)
                if forests.level[orphan] > 0:  # A constant side gives each forest quicker code.
                    _adopt(network, forests, orphan, SOURCE)
                else:
                    _adopt(network, forests, orphan, SINK)
            if forests.level[node] != level:
                return


@formula
def _augment(network: Network, forests: Forests, node: int, direction: int, side: int) -> None:
    """Fill the path that runs from root to root through this edge between the forests."""
    other = neighbour(network, node, direction)
    amount = min(
        _bottleneck(network, forests, node, side),
        _room_to_child(network, node, direction, side),
        _bottleneck(network, forests, other, -side),
    )
    push(network, node, direction, side * amount)
    _push_along_branch(network, forests, node, side, amount)
    _push_along_branch(network, forests, other, -side, amount)


@formula
def _bottleneck(network: Network, forests: Forests, node: int, side: int) -> int:
    """The most that can flow between `node` and its terminal."""
    room = 2**31
    while forests.parent[node] != NO_PARENT:
        direction = forests.parent[node]
        room = min(room, _room_from_parent(network, node, direction, side))
        node = neighbour(network, node, direction)
    return min(room, side * network.excess[node])


@formula
def _push_along_branch(
    network: Network, forests: Forests, node: int, side: int, amount: int
) -> None:
    """A node becomes an orphan when the edge to its parent, or to its terminal, fills up."""
    while forests.parent[node] != NO_PARENT:
        direction = forests.parent[node]
        push(network, node, direction, -side * amount)
        if _room_from_parent(network, node, direction, side) == 0:
            _orphan(forests, node)
        node = neighbour(network, node, direction)
    if network.excess[node] == 0:
        _orphan(forests, node)


@formula
def _orphan(forests: Forests, node: int) -> None:
    forests.parent[node] = NO_PARENT
    enqueue(forests.queues, ORPHANS, node)


@formula
def _adopt(network: Network, forests: Forests, node: int, side: int) -> None:
    """Graft an orphan on to the possible parent nearest the terminal, or set it free."""
    best_level, best_direction = _best_parent(network, forests, node, side)
    if best_level >= side * forests.level[node]:  # It slips deeper, so its children must move.
        _orphan_children(network, forests, node)
    if best_level > forests.depth[side]:  # Any such parent is in the queue, and will find it again.
        forests.level[node] = 0
        return
    forests.level[node], forests.parent[node] = side * (best_level + 1), best_direction
    if best_level == forests.depth[side]:
        enqueue(forests.queues, side, node)


# These two take most of the search's time. A processor cannot predict which neighbours qualify, so
# they use arithmetic where an `if` for each neighbour would be plainer.
@formula
def _best_parent(network: Network, forests: Forests, node: int, side: int) -> tuple[int, int]:
    """The least level among the neighbours that could be its parent, and that one's direction."""
    best = DIRECTIONS * UNREACHABLE
    for direction in range(DIRECTIONS):
        # Unsigned, the level of a node outside this forest wraps round to a huge number.
        rank = np.uint32(side * forests.level[neighbour(network, node, direction)] - 1)
        is_full = _room_from_parent(network, node, direction, side) == 0
        best = min(best, DIRECTIONS * (rank | UNREACHABLE * is_full) + direction)
    return best // DIRECTIONS + 1, best % DIRECTIONS


@formula
def _orphan_children(network: Network, forests: Forests, node: int) -> None:
    children = 0  # One bit for each direction.
    for direction in range(DIRECTIONS):
        is_child = forests.parent[neighbour(network, node, direction)] == opposite(direction)
        children |= is_child << direction
    while children:
        direction = trailing_zeros(children)  # type: ignore[call-arg]
        _orphan(forests, neighbour(network, node, direction))
        children &= children - 1
