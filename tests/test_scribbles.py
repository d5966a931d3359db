import numpy as np
import pytest

from segmentation.scribbles import draw_stroke, enlarge_scribbles, reduce_scribbles


def test_a_dot_is_round_and_the_eraser_rubs_it_out():
    dot = draw_stroke(np.zeros((30, 30), np.uint8), [(15, 15)], 11, 1)
    assert dot.sum() == pytest.approx(np.pi * 5.5**2, rel=0.1)
    assert not draw_stroke(dot, [(-50, 15), (90, 15)], 13, 0).any()
    assert draw_stroke(0 * dot, [(3, 4)], 0.2, 2)[4, 3] == 2


def test_a_hairline_survives_reduction():
    scribbles = np.eye(900, dtype=np.uint8)
    np.testing.assert_array_equal(reduce_scribbles(scribbles, (90, 90)), np.eye(90))


def test_reducing_undoes_enlarging():
    rng = np.random.default_rng(0)
    for _ in range(200):
        small = rng.choice(3, rng.integers(1, 25, 2), p=[0.7, 0.15, 0.15]).astype(np.uint8)
        shape = tuple(small.shape + rng.integers(0, rng.choice([3, 90]), 2))
        large = enlarge_scribbles(small, shape)
        np.testing.assert_array_equal(reduce_scribbles(large, small.shape), small)
