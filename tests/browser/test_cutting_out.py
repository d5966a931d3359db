import io

import numpy as np
import pytest

from segmentation import load_project
from segmentation.imaging.metrics import iou
from segmentation.methods.guided_cut.networks.files import SAM2
from tests.browser.driver import decode
from tests.cutouts.test_networks import needs_extra
from tests.pictures import blobs_scene, file_of

PIXELS, BLOBS = (each.repeat(3, 0).repeat(3, 1) for each in blobs_scene()[::2])


def on_blobs(visit, **options):
    visitor = visit("cut_out", **options)
    visitor.upload("Upload a picture", "blobs.png", file_of(PIXELS).getvalue())
    return visitor


def mask_of(visitor):
    mask = decode(visitor.download("Mask")) > 0
    assert visitor.shows_mask(mask)
    return mask


def test_corrections_survive_undo_a_reload_a_slider_and_the_eraser(visit):
    visitor = on_blobs(visit)
    visitor.draw("box", (0.08, 0.25), (0.5, 0.75))
    visitor.draw("foreground", (0.25, 0.5), (0.32, 0.5))
    visitor.press("Guided cut", role="radio")
    opening = mask_of(visitor)
    assert visitor.shows.startswith("GuidedCut") and iou(opening, BLOBS == 1) > 0.97
    visitor.press("Start correcting")
    visitor.draw("foreground", (0.7, 0.25), (0.73, 0.25))
    corrected = mask_of(visitor)
    assert iou(corrected, np.isin(BLOBS, (1, 2))) > 0.97
    visitor.press("Undo")
    assert visitor.shows_mask(opening)
    visitor.press("Redo")
    visitor.open(visitor.page.url)
    assert "you are correcting" in visitor.text and visitor.shows_mask(corrected)
    project = load_project(io.BytesIO(visitor.download("Project")))
    np.testing.assert_array_equal(project.segment().mask, corrected)
    visitor.slide("Smoothness", 0.8)
    visitor.settle()
    assert iou(mask_of(visitor), corrected) > 0.97
    for y in 0.24, 0.25, 0.26:
        visitor.draw("eraser", (0.65, y), (0.78, y))
    assert iou(mask_of(visitor), BLOBS == 1) > 0.97

    visitor.press("Green", role="radio")
    visitor.page.get_by_text("Crop to the object").click()
    visitor.settle()
    cut_out = decode(visitor.download("Cut-out"))
    assert cut_out.shape[0] < 160 and cut_out[0, 0].tolist() == [0, 177, 64, 255]


@pytest.mark.parametrize("size", [(1366, 768), (390, 800)])
def test_an_outline_with_a_hole_is_edited_saved_and_undone(visit, size):
    visitor = on_blobs(visit, size=size)
    surface = visitor.page.locator("canvas.upper-canvas")

    def open_editor():
        visitor.page.get_by_text("Outline the true mask").click()
        surface.wait_for()
        visitor.settle()

    def place(x, y):
        surface.evaluate("canvas => canvas.scrollIntoView({block: 'center'})")
        box = surface.bounding_box()
        return box["x"] + x * box["width"], box["y"] + y * box["height"]

    def click(*points):
        for point in points:
            visitor.page.mouse.click(*place(*point))
        visitor.page.wait_for_timeout(300)
        visitor.settle()

    def saved_corners():
        outline = load_project(io.BytesIO(visitor.download("Project"))).experiment.truth
        assert [polygon.is_hole for polygon in outline.polygons] == [False, True]
        return np.array([polygon.points for polygon in outline.polygons])

    outer = [(0.1, 0.1), (0.9, 0.1), (0.5, 0.9)]
    hole = [(0.4, 0.2), (0.6, 0.2), (0.5, 0.4)]
    open_editor()
    click(*outer, outer[0])
    visitor.press("hole", role="radio")
    click(*hole, hole[0])
    np.testing.assert_allclose(saved_corners(), [outer, hole], atol=0.01)

    visitor.open(visitor.page.url)
    open_editor()
    visitor.press("Edit")
    click((0.5, 0.65))
    click((0.5, 0.65))
    visitor.page.mouse.move(*place(0.5, 0.9))
    visitor.page.mouse.down()
    visitor.page.mouse.move(*place(0.2, 0.8), steps=3)
    visitor.page.mouse.up()
    click()
    np.testing.assert_allclose(saved_corners(), [[*outer[:2], (0.2, 0.8)], hole], atol=0.01)
    visitor.press("Undo")
    np.testing.assert_allclose(saved_corners(), [outer, hole], atol=0.01)


@needs_extra
def test_compare_shows_the_masks_that_the_strokes_chose_from(visit):
    SAM2.download()
    visitor = visit("compare?sample=coffee")
    visitor.press("Segment Anything", role="radio")
    proposals = visitor.page.get_by_role("img", name="The masks that the network proposed")
    assert proposals.locator("img").count() == 6 and "A (chosen)" in visitor.text
