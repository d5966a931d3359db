"""Three first-in, first-out queues of nodes, numbered −1, 0 and 1, for compiled code."""

from typing import NamedTuple

import numpy as np

from segmentation.arrays import Bytes, Integers
from segmentation.fast.compiling import formula


class Queues(NamedTuple):
    slots: Integers  # (3, nodes): rings.
    first: Integers  # (3,)
    lengths: Integers  # (3,)
    holds: Bytes  # (nodes,): one bit a queue. No node is in one twice, so no ring overflows.


def empty_queues(nodes: int) -> Queues:
    slots = np.empty((3, nodes), np.uint32)
    return Queues(slots, np.zeros(3, np.int64), np.zeros(3, np.int64), np.zeros(nodes, np.uint8))


@formula
def length(queues: Queues, queue: int) -> int:
    return queues.lengths[queue]


@formula
def enqueue(queues: Queues, queue: int, node: int) -> None:
    if not queues.holds[node] & _bit(queue):
        queues.holds[node] |= _bit(queue)
        queues.slots[queue, _wrap(queues, queues.first[queue] + queues.lengths[queue])] = node
        queues.lengths[queue] += 1


@formula
def dequeue(queues: Queues, queue: int) -> int:
    node = queues.slots[queue, queues.first[queue]]
    queues.holds[node] &= ~_bit(queue)
    queues.lengths[queue] -= 1
    # An empty ring starts again at its first slot, which is still in the processor's cache.
    queues.first[queue] = _wrap(queues, queues.first[queue] + 1) if queues.lengths[queue] else 0
    return node


@formula
def _bit(queue: int) -> int:
    return 1 << (queue + 1)


@formula
def _wrap(queues: Queues, position: int) -> int:
    return position - len(queues.holds) if position >= len(queues.holds) else position
