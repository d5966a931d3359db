"""The Cut out page."""

import pytest

from segmentation.imaging.metrics import iou
from tests.browser.driver import decode
from tests.pictures import disc_scene, file_of

PIXELS, _, TRUTH = disc_scene(750, 1000)
STROKES = {
    "GrabCut": [("box", (0.22, 0.14), (0.78, 0.86))],
    "GuidedCut": [
        ("foreground", (0.45, 0.5), (0.55, 0.5)),
        ("background", (0.1, 0.9), (0.1, 0.1), (0.9, 0.1)),
    ],
}


@pytest.mark.parametrize(
    ("method", "reason"), [("GrabCut", "Iteration 1"), ("GuidedCut", "Random walker × ")]
)
def test_cutting_out_from_a_box_and_from_strokes(visit, method, reason):
    visitor = visit("cut_out")
    visitor.upload("Upload a picture", "disc.png", file_of(PIXELS).getvalue())
    for stroke in STROKES[method]:
        visitor.draw(*stroke)
    assert visitor.shows.startswith(method)
    rgba = decode(visitor.download("Cut-out"))
    assert iou(rgba[..., 3] > 127, TRUTH) > 0.99
    assert (rgba[300:450, 425:575, :3] == PIXELS[300:450, 425:575]).all()
    assert ((rgba[..., 3] > 0) & (rgba[..., 3] < 255)).any()
    assert visitor.page.get_by_text(reason).count() == 1


def test_the_new_methods_join_compare_and_the_sweeps(visit):
    visitor = visit("compare?compare_all=true")
    assert visitor.page.get_by_role("row").count() == 6
    visitor.go("Sweeps")
    visitor.choose("Method", "Guided cut")
    visitor.press("smoothness = 10")
    assert "smoothness=10" in visitor.shows
