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

from segmentation.arrays import Bytes, Integers
from segmentation.fast.compiling import formula, kernel
from segmentation.fast.network import (
    DIRECTIONS,
    Network,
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
    level, outer = forests.level, np.empty(network.width, np.bool_)
    for y in range(network.height):
        first = node_at(network, y, 0)
        row = level[first : first + network.width]
        outer[:] = False
        for direction in range(DIRECTIONS):
            beside = level[neighbour(network, first, direction) :]
            for x in range(len(row)):
                outer[x] |= beside[x] != row[x]
        for x in range(len(row)):
            if outer[x] and row[x] != 0:
                enqueue(forests.queues, row[x], first + x)


@kernel
def grow_forests(network: Network, forests: Forests, budget: int) -> bool:
    """Grow each forest a level in turn, for about `budget` nodes. True once the cut is found."""
    while length(forests.queues, SOURCE) and budget > 0:
        for side in (SINK, SOURCE):
            forests.depth[side] += 1
            for _ in range(length(forests.queues, side)):
                node = dequeue(forests.queues, side)
                level = side * forests.level[node]
                if level > forests.depth[side]:  # It has slipped a level while waiting.
                    enqueue(forests.queues, side, node)
                elif level > 0:
                    _grow_from(network, forests, node, side)
                budget -= 1
    return length(forests.queues, SOURCE) == 0


@formula
def _room_to_child(network: Network, node: int, direction: int, side: int) -> int:
    return network.residual[node, direction] if side > 0 else incoming(network, node, direction)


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
                _adopt(network, forests, dequeue(forests.queues, ORPHANS))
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
def _adopt(network: Network, forests: Forests, node: int) -> None:
    """Graft an orphan on to the possible parent nearest the terminal, or set it free."""
    side = SOURCE if forests.level[node] > 0 else SINK
    best_level, best_direction = UNREACHABLE, NO_PARENT
    for direction in range(DIRECTIONS):
        level = side * forests.level[neighbour(network, node, direction)]
        room = _room_from_parent(network, node, direction, side)
        if (level > 0) & (level < best_level) & (room > 0):
            best_level, best_direction = level, direction

    if best_level >= side * forests.level[node]:  # It slips deeper, so its children must move.
        for direction in range(DIRECTIONS):
            child = neighbour(network, node, direction)
            if forests.parent[child] == opposite(direction):
                _orphan(forests, child)
    if best_level > forests.depth[side]:  # Any such parent is in the queue, and will find it again.
        forests.level[node] = 0
        return
    forests.level[node], forests.parent[node] = side * (best_level + 1), best_direction
    if best_level == forests.depth[side]:
        enqueue(forests.queues, side, node)
