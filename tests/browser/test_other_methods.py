"""The Cut out page and the two spectral pages."""

import re

import pytest
from sklearn.metrics import adjusted_rand_score

from segmentation import NormalizedCut, partition
from segmentation.imaging.metrics import iou
from segmentation.workflows.experiments import EXPERIMENTS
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
    ("method", "reason"), [("GrabCut", "Iteration 1"), ("GuidedCut", "Each cue")]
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
    visitor.page.get_by_text("Why this cut-out?").click()
    visitor.settle()
    assert reason in visitor.text


def test_the_new_methods_join_compare_and_the_sweeps(visit):
    visitor = visit("compare?compare_all=true")
    assert visitor.page.get_by_role("row").count() == 6
    visitor.go("Sweeps")
    visitor.choose("Method", "Guided cut")
    visitor.press("smoothness = 10")
    assert "smoothness=10" in visitor.shows


def test_spectral_cuts_of_an_upload_and_a_test(visit):
    visitor = visit("?segments=2")
    visitor.upload("Upload a picture", "disc.png", file_of(PIXELS).getvalue())
    visitor.go("Spectral cuts")
    labels = decode(visitor.download("Normalized cut labels"))
    assert (labels == partition(PIXELS, NormalizedCut(2), max_side=640).labels).all()
    assert adjusted_rand_score(TRUTH.ravel(), labels.ravel()) > 0.9

    visitor.choose("Picture", "test 4")
    visitor.drag((0.1, 0.14))
    visitor.settle()
    assert "W to row 3, column 2" in visitor.text
    labels = decode(visitor.download("Normalized cut labels"))
    assert adjusted_rand_score(EXPERIMENTS[4].picture()[1].ravel(), labels.ravel()) > 0.95
    before = visitor.page.locator(".picture").get_attribute("src")
    visitor.slide("Noise", 1)
    visitor.settle()
    assert visitor.page.locator(".picture").get_attribute("src") != before


def test_a_cell_of_the_experiments_opens_with_its_settings(visit):
    visitor = visit("four_experiments")
    assert visitor.page.get_by_role("button", name="ARI 1.00").count() >= 7
    assert "Which findings reproduce?" in visitor.text
    visitor.press("55 and 0.37")
    assert "σ distance 55, σ intensity 0.37" in visitor.text
    assert re.search(r"Normalized cut: Ncut \S+, ARI 0.29", visitor.text)
    visitor.choose("Picture", "current")
    assert "σ intensity 0.37" not in visitor.text
