"""Solving the linear equations of a random walk on a grid of cells, exactly."""

from collections import defaultdict
from itertools import combinations

import numpy as np
from scipy.linalg import solveh_banded

from segmentation.arrays import Floats
from segmentation.fast.threads import one_blas_thread
from segmentation.imaging.neighbours import pair_windows
from segmentation.progress import report

# Links: for each step (dy, dx), the weights of the pairs that `pair_windows` lines up.
Links = dict[tuple[int, int], Floats]
RIGHT, DOWN = (0, 1), (1, 0)


def ending_chances(links: Links, endings: Floats, wins: Floats) -> Floats:
    """For each kind of ending in `wins`, the chances p: (Laplacian + diag(endings)) p = wins."""
    report("Following the walks")
    height, width = endings.shape
    if links.keys() != {RIGHT, DOWN} or min(height, width) < 3:
        return _by_cholesky(links, endings, wins)
    if width <= height:
        return _on_a_chessboard(links, endings, wins)
    turned = {RIGHT: links[DOWN].T, DOWN: links[RIGHT].T}
    return _on_a_chessboard(turned, endings.T, wins.mT).mT


def _on_a_chessboard(links: Links, endings: Floats, wins: Floats) -> Floats:
    """A walk from a black cell passes through a white one to a black one, so white can be left out.

    That halves the work. With rows of odd length, the black cells are those with even numbers.
    """
    height, width = endings.shape
    rows, columns = height + height % 2, width | 1

    def in_a_row(values: Floats, padding: float = 0) -> Floats:
        board = np.full((*values.shape[:-2], rows, columns), padding, float)
        board[..., : values.shape[-2], : values.shape[-1]] = values
        return board.reshape(*values.shape[:-2], -1)

    right, down = in_a_row(links[RIGHT]), in_a_row(links[DOWN])
    endings, wins = in_a_row(endings, padding=1), in_a_row(wins)
    sides = {-columns: np.roll(down, columns), -1: np.roll(right, 1), 1: right, columns: down}
    # The links from white cell number k to the black cells number k + shift.
    arms = {(step + 1) // 2: weights[1::2] for step, weights in sides.items()}
    total = endings[1::2] + sum(arms.values())

    def onto_black(values: Floats) -> Floats:
        passed = (np.roll(arm * values[..., 1::2] / total, s, axis=-1) for s, arm in arms.items())
        return sum(passed, values[..., ::2])[..., np.newaxis, :]

    through: Links = defaultdict(float)  # type: ignore[arg-type]
    for s, t in combinations(arms, 2):
        through[0, t - s] += np.roll(arms[s] * arms[t] / total, s)[np.newaxis, : s - t]
    black = _by_cholesky(through, onto_black(endings), onto_black(wins))[:, 0]
    white = sum((arm * np.roll(black, -s, axis=1) for s, arm in arms.items()), wins[:, 1::2])
    return np.dstack([black, white / total]).reshape(-1, rows, columns)[:, :height, :width]


def _by_cholesky(links: Links, diagonal: Floats, wins: Floats) -> Floats:
    """Cells numbered along the shorter side give a narrow band, which is quick to factor."""
    height, width = diagonal.shape
    cells = np.arange(diagonal.size)
    numbers = cells.reshape(height, width) if width <= height else cells.reshape(width, height).T
    pairs = [[numbers[window] for window in pair_windows(numbers.shape, step)] for step in links]
    reach = max((abs(here - to).max() for here, to in pairs), default=0)
    band = np.zeros((reach + 2, diagonal.size), order="F")  # Row d is the d-th subdiagonal.
    band[0, numbers] = diagonal
    for (here, to), weights in zip(pairs, links.values(), strict=True):
        band[0, here] += weights
        band[0, to] += weights
        band[abs(here - to), np.minimum(here, to)] = -weights
    ordered = np.empty((diagonal.size, len(wins)))
    ordered[numbers] = np.moveaxis(wins, 0, -1)
    with one_blas_thread():
        p = solveh_banded(band, ordered, lower=True, overwrite_ab=True, check_finite=False)
    return np.moveaxis(p[numbers], -1, 0)
