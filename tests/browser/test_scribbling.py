"""Drawing, sliders and files, with the mask on screen checked against the package's each time."""

import numpy as np
import pytest

import segmentation
from segmentation import GMM, GraphCut, Histogram, segment
from segmentation.imaging.metrics import iou
from segmentation.workflows.samples import PHOTOGRAPHS, load_photograph
from tests.browser.driver import decode
from tests.pictures import disc_scene, file_of

COFFEE = load_photograph("coffee")


def check_mask(visitor, pixels):
    """The canvas shows what Python makes of the strokes and settings on it."""
    settings = eval(
        visitor.shows, {name: getattr(segmentation, name) for name in dir(segmentation)}
    )
    mask = segment(pixels, visitor.scribbles, settings).mask
    assert visitor.shows_mask(mask)
    return settings, mask


def test_upload_draw_erase_undo_and_download(visit):
    pixels = load_photograph("cat").pixels
    visitor = visit("?sample=coffee")
    check_mask(visitor, COFFEE.pixels)
    visitor.upload("Upload a picture", "cat.png", file_of(pixels).getvalue())
    assert not visitor.scribbles.any()

    visitor.draw("foreground", (0.35, 0.36), (0.4, 0.42))
    assert "Nothing is marked as background" in visitor.text
    visitor.draw("background", (0.1, 0.8), (0.9, 0.8), (1.2, 0.1))
    drawn, (_, mask) = visitor.scribbles, check_mask(visitor, pixels)
    assert (drawn[108, 158], drawn[240, 225], drawn[10, 10]) == (1, 2, 0)

    visitor.draw("eraser", (0.1, 0.8), (0.5, 0.8))
    erased = visitor.scribbles
    assert erased[240, 100] == 0 and erased[240, 300] == 2
    check_mask(visitor, pixels)
    for button, expected in ("Undo", drawn), ("Redo", erased), ("Clear", 0 * drawn):
        visitor.press(button)
        np.testing.assert_array_equal(visitor.scribbles, expected)
    for _ in range(2):
        visitor.page.keyboard.press("Control+z")
    visitor.settle()
    assert visitor.shows_mask(mask)

    np.testing.assert_array_equal(decode(visitor.download("Mask")), 255 * mask)
    np.testing.assert_array_equal(decode(visitor.download("Cut-out"))[..., 3] > 127, mask)
    np.testing.assert_array_equal(decode(saved := visitor.download("Scribbles")), drawn)
    visitor.press("Clear")
    visitor.upload("Load scribbles", "scribbles.png", saved)
    assert visitor.shows_mask(mask)


@pytest.mark.parametrize(
    ("page", "method", "sliders"),
    [
        ("histograms", Histogram, {"Smoothing": "sigma", "Bins": "bins"}),
        ("colour_mixtures", GMM, {"k-means iterations": "kmeans_iter", "Components": "k"}),
        ("graph_cut", GraphCut, {"λ₁": "lambda1", "λ₂": "lambda2", "Components": "k"}),
    ],
)
def test_each_slider_and_a_stroke_change_the_mask(visit, page, method, sliders):
    visitor = visit(f"{page}?sample=coffee")
    settings, mask = check_mask(visitor, COFFEE.pixels)
    assert settings == method()
    for label, name in sliders.items():
        visitor.slide(label, 0.1)
        visitor.settle()
        before, (settings, mask) = (settings, mask), check_mask(visitor, COFFEE.pixels)
        assert getattr(settings, name) < getattr(before[0], name)
        assert (mask != before[1]).any()
    visitor.draw("foreground", (0.8, 0.95), (0.95, 0.95), (0.95, 0.05), (0.6, 0.05))
    assert (check_mask(visitor, COFFEE.pixels)[1] != mask).any()
    visitor.page.get_by_text("Show the code").click()
    visitor.page.get_by_test_id("stCode").filter(has_text="def ").first.wait_for()


def test_pages_share_strokes_and_settings(visit):
    visitor = visit("graph_cut?sample=coffee")
    visitor.press("4", role="radio")
    visitor.press("More settings")
    visitor.page.get_by_role("spinbutton", name="Components K").fill("12")
    visitor.page.keyboard.press("Enter")
    visitor.settle()
    visitor.page.keyboard.press("Escape")
    visitor.draw("background", (0.9, 0.9))
    drawn = visitor.scribbles
    for title, expected in ("Colour mixtures", GMM(12)), ("Compare", GraphCut(12, neighbourhood=4)):
        visitor.go(title)
        assert check_mask(visitor, COFFEE.pixels)[0] == expected
        np.testing.assert_array_equal(visitor.scribbles, drawn)


def test_no_stroke_is_lost_to_fast_drawing_or_a_page_switch(visit):
    visitor = visit()
    visitor.press("Clear")
    for index in range(20):
        visitor.page.keyboard.press("fb"[index % 2])
        visitor.drag((0.025 + index / 20, 0.3), (0.025 + index / 20, 0.6))
    visitor.go("Spectral cuts")
    visitor.go("Histograms")
    assert visitor.scribbles[180, 15::30].tolist() == [1, 2] * 10


def test_drawing_by_keyboard(visit):
    visitor = visit()
    visitor.press("Clear")
    visitor.page.keyboard.press("h")
    assert visitor.page.locator(".stage .labels").is_hidden()
    visitor.stage.focus()
    visitor.page.keyboard.down("Shift")
    for _ in range(5):
        visitor.page.keyboard.press("ArrowRight")
    visitor.page.keyboard.up("Shift")
    visitor.settle()
    assert (
        visitor.scribbles[200, 300:360].all()
        and visitor.page.locator(".stage .labels").is_visible()
    )


def test_a_large_upload_is_reduced_and_downloads_at_full_size(visit):
    pixels, _, truth = disc_scene(1800, 2400)
    visitor = visit()
    visitor.upload("Upload a picture", "disc.jpg", file_of(pixels, "JPEG").getvalue())
    visitor.draw("foreground", (0.4, 0.5), (0.6, 0.5))
    visitor.draw("background", (0.1, 0.1), (0.9, 0.1))
    assert "worked on at 640 × 480" in visitor.text
    assert iou(decode(visitor.download("Mask")) > 0, truth) > 0.998
    visitor.go("Compare")
    visitor.upload("Load a true mask", "truth.png", file_of(truth).getvalue())
    assert "IoU" in visitor.text and visitor.page.get_by_text("Errors: Graph cut").is_visible()


def test_a_failed_upload_says_why_and_keeps_the_work(visit):
    visitor = visit()
    visitor.draw("background", (0.9, 0.9))
    before = visitor.overlay
    for label, content, message in [
        ("Upload a picture", b"notes", "not a JPEG"),
        ("Upload a picture", file_of(COFFEE.pixels, "JPEG").getvalue()[:9000], "incomplete"),
        ("Load scribbles", file_of(COFFEE.scribbles[1:]).getvalue(), "600 × 399"),
        ("Open a project", b"notes", "damaged"),
    ]:
        visitor.upload(label, "bad.png", content)
        assert message in visitor.text
        np.testing.assert_array_equal(visitor.overlay, before)


def test_every_sample_opens_segmented(visit):
    visitor = visit()
    for name, title in PHOTOGRAPHS.items():
        visitor.press(title)
        pixels, scribbles, _ = load_photograph(name)
        assert visitor.shows_mask(segment(pixels, scribbles).mask)
