import numpy as np
from PIL import Image

from segmentation import read_scribbles
from segmentation.workflows.samples import load_photograph
from tests.pictures import file_of

PIXELS, SCRIBBLES, _ = load_photograph("coffee")
TRIMAP = file_of(np.uint8([128, 255, 0])[SCRIBBLES][::-1]).getvalue()


def name(visitor, swatch, meaning):
    choices = visitor.page.get_by_role("dialog").get_by_role("radiogroup", name=swatch)
    choices.get_by_text(meaning).click()
    visitor.settle()


def test_an_unclear_scribble_file_is_named_by_clicking_its_swatches(visit):
    visitor = visit("?sample=coffee")
    visitor.upload("Load scribbles", "*tri*map.png", TRIMAP)
    assert visitor.page.get_by_role("button", name="Load", exact=True).is_disabled()
    visitor.page.keyboard.press("Escape")
    visitor.settle()
    np.testing.assert_array_equal(read_scribbles(visitor.download("Scribbles")), SCRIBBLES)

    visitor.upload("Load scribbles", "*tri*map.png", TRIMAP)
    name(visitor, "White (255)", "Foreground")
    name(visitor, "Black (0)", "Background")
    visitor.page.get_by_role("button", name="Load", exact=True).click()
    visitor.settle()
    assert "Read from *tri*map.png" in visitor.text
    assert f"Foreground: White (255), {np.sum(SCRIBBLES == 1):,} pixels" in visitor.text
    np.testing.assert_array_equal(read_scribbles(visitor.download("Scribbles")), SCRIBBLES[::-1])

    visitor.press("Change what the colours mean")
    name(visitor, "Black (0)", "Unmarked")
    visitor.page.get_by_role("button", name="Load", exact=True).click()
    visitor.settle()
    assert read_scribbles(visitor.download("Scribbles")).max() == 1
    visitor.press("Undo")
    visitor.open(visitor.page.url)
    np.testing.assert_array_equal(read_scribbles(visitor.download("Scribbles")), SCRIBBLES[::-1])


def test_strokes_painted_on_a_copy_are_found(visit):
    visitor, strokes = visit("?sample=coffee"), SCRIBBLES[:, ::-1]
    brushes = np.uint8([(0, 0, 0), (237, 28, 36), (0, 162, 232)])[strokes]
    painted = np.where(strokes[..., None], brushes, PIXELS)
    visitor.upload("Load scribbles", "painted.png", file_of(painted).getvalue())
    assert "Background: Colour (0, 162, 232)" in visitor.text
    assert np.sum(read_scribbles(visitor.download("Scribbles")) != strokes) < 20


def test_a_true_mask_is_asked_about_shown_and_removed(visit):
    visitor = visit("compare?sample=coffee")
    truth = np.zeros_like(SCRIBBLES)
    truth[40:360, 140:460], truth[50:350, 150:450] = 102, 255
    visitor.upload("Load a true mask", "truth.png", file_of(truth).getvalue())
    name(visitor, "White (255)", "Foreground")
    name(visitor, "Black (0)", "Background")
    visitor.page.get_by_role("button", name="Load", exact=True).click()
    visitor.settle()
    assert "Ignored: Value 102, 12,400 pixels" in visitor.text
    visitor.open(visitor.page.url)
    visitor.press("Remove the true mask")
    assert "The true mask:" not in visitor.text
    visitor.press("Undo")
    assert "The true mask:" in visitor.text


def test_a_picture_of_several_pages_says_that_the_first_is_used(visit):
    visitor = visit()
    stack = file_of(PIXELS, "TIFF", save_all=True, append_images=[Image.fromarray(~PIXELS)])
    visitor.upload("Upload a picture", "stack.tif", stack.getvalue())
    visitor.page.get_by_text("Only the first page is used").wait_for()
