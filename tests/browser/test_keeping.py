"""Coming back to one's work: by a reload, another tab, the menu or the Back button."""

import copy

import numpy as np

from segmentation import NormalizedCut
from tests.browser.work import experiment_of, screen, work_on_an_upload


def another_tab(visitor, url):
    other = copy.copy(visitor)
    other.page = visitor.context.new_page()
    other.stage = other.page.locator(".stage")
    other.open(url)
    return other


def test_work_outlasts_a_reload_a_sample_and_a_closed_tab(visit, url):
    visitor = visit("?sample=cat&k=3")
    work_on_an_upload(visitor)
    before = screen(visitor)
    visitor.open(visitor.page.url)
    assert screen(visitor) == before
    visitor.press("Rocket")
    visitor.choose("Current picture", "disc.png")
    assert screen(visitor) == before
    visitor.page.close()
    visitor = another_tab(visitor, url)
    assert screen(visitor) == before
    visitor.press("Undo")
    assert "lambda2=45" in visitor.shows
    visitor.press("Undo")
    assert np.unique(visitor.scribbles).tolist() == [0, 1]


def test_two_tabs_add_to_each_others_marks_and_each_keeps_its_own_picture(visit, url):
    first = visit()
    second = another_tab(first, url)
    first.draw("foreground", (0.9, 0.5))
    second.draw("background", (0.9, 0.8))
    assert second.scribbles[[200, 320], 540].tolist() == [1, 2]
    both = screen(second)
    second.press("Rocket")
    first.open(url)
    assert screen(first) == both


def test_a_sample_is_as_it_was_left(visit):
    visitor = visit()
    visitor.press("Rocket")
    visitor.choose("Working size", "Up to 320 pixels a side")
    visitor.go("Graph cut")
    visitor.slide("λ₂", 0.3)
    before = screen(visitor)
    visitor.choose("Current picture", "Cell")
    visitor.slide("λ₂", 0.9)
    visitor.go("Start")
    visitor.press("Rocket")
    assert screen(visitor) == before and max(visitor.overlay.shape) == 320


def test_work_on_a_link_outlasts_back_a_reload_and_its_tile(visit):
    visitor = visit("?sample=cat")
    untouched = screen(visitor)
    visitor.draw("background", (0.5, 0.9))
    drawn = screen(visitor)
    visitor.press("Cell")
    visitor.press("Cat's eyes")
    assert screen(visitor) == drawn != untouched
    visitor.page.go_back()
    visitor.open(visitor.page.url)
    assert screen(visitor) == drawn and "opened this link before" in visitor.text
    visitor.press("Show it as it was sent")
    assert screen(visitor) == untouched
    visitor.press("Undo")
    assert screen(visitor) == drawn


def test_a_look_at_a_spectral_test_leaves_ones_own_settings_alone(visit):
    visitor = visit("spectral_cuts?sample=cell&segments=3&sigma_intensity=0.1")
    visitor.choose("Picture", "test 3")
    visitor.choose("Picture", "current")
    assert experiment_of(visitor).settings(NormalizedCut) == NormalizedCut(3, sigma_intensity=0.1)


def test_undoing_a_box_and_adopting_a_cell_show_their_own_masks_on_cut_out(visit):
    visitor = visit(
        "cut_out?sample=cell&sweep_method=grabcut&sweep_across=iterations&sweep_steps=2"
    )
    guided = screen(visitor)
    visitor.draw("box", (0.2, 0.2), (0.9, 0.9))
    assert visitor.shows.startswith("GrabCut")
    visitor.press("Undo")
    assert screen(visitor) == guided
    visitor.go("Sweeps")
    visitor.page.locator(".tiles button").first.click()
    visitor.settle()
    adopted = screen(visitor)
    visitor.go("Cut out")
    assert screen(visitor) == adopted and "iterations=1," in visitor.shows


def test_listing_opening_deleting_and_forgetting(visit, url):
    visitor = visit()
    untouched = screen(visitor)
    work_on_an_upload(visitor)
    visitor.press("Cell")
    visitor.draw("foreground", (0.1, 0.1))
    visitor.press("Your work")
    fold = visitor.page.get_by_test_id("stPopoverBody")
    assert all(text in fold.inner_text() for text in ("on this computer", "disc.png", "Cell"))
    visitor.press("Delete")
    visitor.press("Delete for good")
    assert "Cell" not in fold.inner_text() and experiment_of(visitor).title == "disc.png"
    visitor.press("Forget everything")
    visitor.press("Delete all my work for good")
    assert "disc.png" not in fold.inner_text()
    visitor.open(url)
    assert screen(visitor) == untouched


def test_an_upload_over_the_limit_shows_the_reason(visit, tmp_path):
    visitor = visit()
    with (path := tmp_path / "large.png").open("wb") as file:
        file.truncate(106 * 2**20)
    uploader = visitor.page.get_by_test_id("stFileUploader").filter(has_text="Upload a picture")
    uploader.locator("input[type=file]").set_input_files(path)
    reason = visitor.page.get_by_role("alert").filter(has_text="or smaller")
    assert reason.bounding_box()["width"] > 100
