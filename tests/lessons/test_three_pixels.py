import numpy as np
import pytest

from segmentation import GraphCut, segment
from segmentation.figures.diagrams.expansions import move_frames
from segmentation.graph.energy import total_energy
from segmentation.graph.expansion import expand, stuck_example
from segmentation.lessons.three_pixels import CLASSES, LABELLINGS, ThreePixels


@pytest.mark.parametrize("r", [0.3, 4, 7.7])
def test_the_figures_moves_are_as_good_as_the_methods(r):
    costs, weights, _ = stuck_example()
    weights, row = np.float32(r) * (weights > 0), ThreePixels(r)
    for labels in LABELLINGS:
        for alpha in CLASSES:
            moved = expand(costs, weights, np.array([labels], np.uint8), alpha)
            expected = total_energy(moved, costs, weights)
            assert row.energy(row.expanded(labels, alpha)) == pytest.approx(expected, abs=1e-4)


def test_a_class_name_stays_text_in_every_frame():
    image = np.random.default_rng(0).random((12, 12, 3))
    scribbles = np.zeros((12, 12), np.uint8)
    scribbles[0], scribbles[5], scribbles[11] = 1, 2, 4
    moves = segment(image, scribbles, GraphCut(1)).moves
    frames = move_frames(image, moves, ["<script>"] * 4)
    assert len(frames.changes) == len(moves) - 1
    assert "&lt;script&gt;" in str(frames) and "<script>" not in str(frames)
