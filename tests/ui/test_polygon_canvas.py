import numpy as np
import pytest

from segmentation.projects.outlines import Polygon
from segmentation.ui.widgets.polygon_canvas import from_shape, to_shape

SIZE = 200, 100
WEDGE = Polygon(((0.4, 0.4), (0.6, 0.4), (0.6, 0.6)), is_hole=True)  # Centred on (100, 50).


def test_a_polygon_survives_the_canvas():
    assert from_shape(to_shape(WEDGE, SIZE), SIZE) == WEDGE


@pytest.mark.parametrize(
    ("edit", "corners"),
    [
        ({"left": 110, "top": 45}, [(90, 35), (130, 35), (130, 55)]),
        ({"scaleX": 2}, [(60, 40), (140, 40), (140, 60)]),
        ({"flipY": True}, [(80, 60), (120, 60), (120, 40)]),
        ({"angle": 90, "scaleX": 0.5}, [(110, 40), (110, 60), (90, 60)]),
        ({"skewX": 45}, [(70, 40), (110, 40), (130, 60)]),
    ],
)
def test_an_edit_of_the_whole_shape_moves_its_corners(edit, corners):
    edited = from_shape(to_shape(WEDGE, SIZE) | edit, SIZE)
    np.testing.assert_allclose(np.multiply(edited.points, SIZE), corners, atol=0.01)
