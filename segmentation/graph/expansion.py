"""α-expansion (Boykov, Veksler and Zabih, 2001): more than two classes, by repeated cuts.

A cut has two sides, so it cannot choose among three classes. It can answer a smaller question
exactly: which pixels should take the class α, if all the others keep their labels? That is one
*move*. The classes take turns until none of them can lower the energy. The result need not be the
minimum, but with costs that are not negative its energy is at most twice the least.
"""

from collections.abc import Iterator
from functools import partial
from itertools import cycle
from typing import NamedTuple

import numpy as np

from segmentation.arrays import STEPS, Bytes, Floats
from segmentation.fast.expansion import Expander
from segmentation.graph.cut import SOLVERS, minimum_cut
from segmentation.graph.energy import label_costs, likeliest_class, total_energy, unary_costs
from segmentation.graph.weights import neighbour_weights
from segmentation.imaging.neighbours import pair_windows
from segmentation.imaging.resizing import resize_labels
from segmentation.progress import report
from segmentation.scribbles import enforce_scribbles, labels_of, reduce_scribbles

BLOCK = 8  # The side of the squares that the first labels are made of.


class Move(NamedTuple):
    alpha: int  # The class that expanded, or 0 for the labelling that the moves start from.
    labels: Bytes  # After the move.
    changed: int  # How many pixels took α.
    energy: float


def expand(q: Floats, weights: Floats, y: Bytes, alpha: int, solver: str = "grid") -> Bytes:
    """The best labelling in which each pixel either keeps its label in `y` or takes α.

    A pair (t, s) pays a if both keep their labels, b if only s takes α, c if only t takes α, and
    nothing if both do. An edge of weight w = (b + c − a) / 2 gives exactly these four prices, if
    taking α costs t a further c − a − w, and s a further b − a − w. As a ≤ b + c, w is not
    negative, which a cut requires.
    """
    saving = label_costs(y, q) - q[..., alpha - 1]
    w = np.zeros_like(weights)
    for d, step in enumerate(STEPS[: len(weights)]):
        t, s = pair_windows(y.shape, step)
        r = weights[d][t]
        a, b, c = r * (y[t] != y[s]), r * (y[t] != alpha), r * (y[s] != alpha)
        w[d][t] = (b + c - a) / 2
        saving[t] -= c - a - w[d][t]
        saving[s] -= b - a - w[d][t]
    return np.where(SOLVERS[solver](saving, w), np.uint8(alpha), y)


def expansions(
    costs: Floats, weights: Floats, scribbles: Bytes, solver: str = "grid"
) -> Iterator[tuple[int, Bytes]]:
    """(0, the first labels), and then (α, the labels) after each move."""
    classes = [y for y, cost in enumerate(costs[0, 0], start=1) if np.isfinite(cost)]
    if solver == "grid":  # `expand`, compiled.
        move = Expander(costs, weights, scribbles).expand
    else:
        move = partial(expand, unary_costs(costs, scribbles), weights, solver=solver)
    labels = enforce_scribbles(first_labels(costs, weights, scribbles), scribbles)
    yield 0, labels
    settled: set[int] = set()  # The classes that cannot improve the present labels.
    for alpha in cycle(classes):
        if len(settled) == len(classes):
            return
        report(f"Expanding class {alpha}")
        before, labels = labels, move(labels, alpha)
        settled = settled | {alpha} if np.array_equal(before, labels) else {alpha}
        yield alpha, labels


def first_labels(costs: Floats, weights: Floats, scribbles: Bytes) -> Bytes:
    """The moves may start anywhere, but they are quicker from the answer for a small copy."""
    if min(scribbles.shape) < 8 * BLOCK or not weights.any():
        return likeliest_class(costs)
    small_costs = costs[::BLOCK, ::BLOCK]
    shape, neighbourhood = small_costs.shape[:2], 2 * len(weights)
    # A small pixel stands for BLOCK² pixels, and each of its edges for about BLOCK average edges.
    r = float(weights[:, ::BLOCK, ::BLOCK].mean()) / BLOCK
    small_weights = neighbour_weights(np.zeros(shape), neighbourhood, lambda1=r, lambda2=0).values
    small = best_labels(small_costs, small_weights, reduce_scribbles(scribbles, shape))
    return resize_labels(small, scribbles.shape)


def best_labels(costs: Floats, weights: Floats, scribbles: Bytes, solver: str = "grid") -> Bytes:
    """One exact cut for two classes, and α-expansion for more.

    `costs` is (H, W, classes). A class that is left out costs infinity everywhere.
    """
    if costs.shape[2] == 2:
        return labels_of(minimum_cut(costs, weights, scribbles, solver))
    for _, labels in expansions(costs, weights, scribbles, solver):  # noqa: B007 (the last counts)
        pass
    return labels


def record_moves(
    costs: Floats, weights: Floats, scribbles: Bytes, solver: str = "grid"
) -> tuple[Move, ...]:
    """The start and every move, with the energy after each."""
    moves: list[Move] = []
    for alpha, labels in expansions(costs, weights, scribbles, solver):
        changed = np.count_nonzero(labels != moves[-1].labels) if moves else 0
        energy = total_energy(labels, costs, weights)
        moves.append(Move(alpha, labels, int(changed), energy))
    return tuple(moves)


def stuck_example() -> tuple[Floats, Floats, Bytes]:
    """The costs, weights and scribbles of three pixels in a row, where the moves stop too soon.

    They end at the labels 1, 1, 3, with energy 7. The labels 2, 3, 3 have energy 5, but to reach
    them two pixels must take different classes at once, and neither change alone saves anything.
    """
    costs = np.array([[[3.0, 0, 9], [0, 9, 1], [8, 1, 0]]])
    weights = np.array([[[4, 4, 0]], [[0, 0, 0]]], np.float32)
    return costs, weights, np.zeros((1, 3), np.uint8)
