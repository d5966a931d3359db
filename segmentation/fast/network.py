"""The flow network of a pixel grid, stored without any lists of edges.

Pixels are numbered row by row inside a frame of nodes that have no edges, so a neighbour is found
by adding an offset, with no test for the picture's border. The two terminals are not stored
either: a node's `excess` is what the source can still send it or, if negative, what it can still
send to the sink. Capacities are integers, so that "saturated" means exactly zero.
"""

from typing import NamedTuple

import numpy as np

from segmentation.arrays import STEPS, Floats, Integers
from segmentation.fast.compiling import as_input, formula, kernel

# Direction 2i is STEPS[i], and 2i + 1 is its opposite.
EAST, WEST, SOUTH, NORTH, SOUTH_EAST, NORTH_WEST, SOUTH_WEST, NORTH_EAST = range(8)
DIRECTIONS = 8
DY, DX = np.array([(sign * dy, sign * dx) for dy, dx in STEPS for sign in (1, -1)]).T.copy()
# One row and column before the picture, and two after: the first completes any odd 2 × 2 blocks.
FRAME = 3


class Network(NamedTuple):
    residual: Integers  # (8 × nodes,): how much more each edge can carry away from its node.
    excess: Integers  # (nodes,)
    height: int  # In pixels, without the frame.
    width: int
    offsets: Integers  # (8,): what to add to a node's number, to get its neighbour's.


def empty_network(height: int, width: int) -> Network:
    nodes = (height + FRAME) * (width + FRAME)
    residual, excess = np.zeros(DIRECTIONS * nodes, np.int32), np.zeros(nodes, np.int32)
    return Network(residual, excess, height, width, DY * (width + FRAME) + DX)


def build_network(preference: Floats, weights: Floats, largest_capacity: float) -> Network:
    """Scale everything so that the heaviest edge has `largest_capacity`, and round it."""
    network = empty_network(*preference.shape)
    scale = largest_capacity / (float(weights.max()) or 1.0)
    _fill(network, as_input(preference), as_input(weights), scale)
    return network


def on_pixels(network: Network, values: np.ndarray) -> np.ndarray:
    """One value for each node, as an (H, W) picture without the frame."""
    return values.reshape(network.height + FRAME, network.width + FRAME)[1:-2, 1:-2]


# Node numbers are unsigned, which spares every access Numba's test for a negative index.
@formula
def node_at(network: Network, y: int, x: int) -> int:
    return np.uint32((y + 1) * (network.width + FRAME) + x + 1)  # type: ignore[return-value]


@formula
def neighbour(network: Network, node: int, direction: int) -> int:
    return np.uint32(node + network.offsets[direction])  # type: ignore[return-value]


@formula
def opposite(direction: int) -> int:
    return direction ^ 1


@formula
def edge(node: int, direction: int) -> int:
    return np.uint64(DIRECTIONS * node + direction)  # type: ignore[return-value]


@formula
def reverse_edge(network: Network, node: int, direction: int) -> int:
    return edge(neighbour(network, node, direction), opposite(direction))


@formula
def incoming(network: Network, node: int, direction: int) -> int:
    """How much more the neighbour in this direction can send to `node`."""
    return network.residual[reverse_edge(network, node, direction)]


@formula
def push(network: Network, node: int, direction: int, amount: int) -> None:
    """Send flow to a neighbour, or draw it from there if `amount` is negative.

    This changes the value of every cut by the same number, so it keeps the minimum cut.
    """
    other = neighbour(network, node, direction)
    network.residual[edge(node, direction)] -= amount
    network.residual[edge(other, opposite(direction))] += amount
    network.excess[node] -= amount
    network.excess[other] += amount


@formula
def link(network: Network, node: int, direction: int, capacity: int) -> None:
    network.residual[edge(node, direction)] = capacity
    network.residual[reverse_edge(network, node, direction)] = capacity


@formula
def deciding_excess(network: Network, node: int) -> int:
    """An excess above all of a node's edges together settles its side, so more adds nothing."""
    total = 1
    for direction in range(DIRECTIONS):
        total += network.residual[edge(node, direction)]
    return total


@kernel
def _fill(network: Network, preference: Floats, weights: Floats, scale: float) -> None:
    """Work a row at a time, in loops that are simple enough to run on SIMD lanes."""
    width = network.width
    capacities = np.zeros((DIRECTIONS, width + 2), np.int32)  # With a spare column on each side.
    for y in range(network.height):
        for direction in range(2 * len(weights)):
            # The weight of an edge in an odd direction is stored at its other end.
            dy, dx = (DY[direction], DX[direction]) if direction % 2 else (0, 0)
            shifted = capacities[direction, 1 - dx :]
            for x in range(width if y + dy >= 0 else 0):
                shifted[x] = weights[direction // 2, y + dy, x] * scale + 0.5
        first = node_at(network, y, 0)
        residual, excess = network.residual[edge(first, 0) :], network.excess[first:]
        for x in range(width):
            for direction in range(DIRECTIONS):
                residual[DIRECTIONS * x + direction] = capacities[direction, x + 1]
        for x in range(width):
            wish, deciding = preference[y, x] * scale, 1
            for direction in range(DIRECTIONS):
                deciding += capacities[direction, x + 1]
            # Rounding away from zero lets the slightest preference decide a pixel without edges.
            excess[x] = np.copysign(np.ceil(min(abs(wish), deciding)), wish)
