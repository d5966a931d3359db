"""Inside the cut, More than two classes, Spectral cuts and The four experiments."""

import re

from playwright.sync_api import expect
from sklearn.metrics import adjusted_rand_score

from segmentation import NormalizedCut, partition
from segmentation.workflows.experiments import EXPERIMENTS
from tests.browser.driver import decode
from tests.pictures import disc_scene, file_of


def top_figure(visitor):
    """The first diagram holds the switches."""
    return visitor.page.locator(".diagram").nth(1)


def button(figure, name):
    return figure.get_by_role("button", name=re.compile(f"^{name}")).first


def enter(visitor, edge, number):
    button(top_figure(visitor), edge).focus()
    visitor.page.keyboard.press("Enter")
    visitor.page.keyboard.type(f"{number}\n")


def test_nodes_and_weights_of_the_small_graphs_are_clicked(visit):
    visitor = visit("inside_the_cut")
    figure = top_figure(visitor)
    expect(figure).to_contain_text("1 + 2 + 2 + 1 = 6.This is a minimum cut")
    button(figure, "Pixel 1").click()
    button(figure, "Pixel 4").click()
    expect(figure).to_contain_text("8 above the minimum")
    enter(visitor, "Edge w₁–1", 0.04)
    expect(figure).to_contain_text("0.04 + 2 + 2 + 1 = 5.04.This is a minimum cut")

    visitor.press("Two pixels")
    expect(figure.locator(".best")).to_contain_text("1 + 3 + 2 = 6")
    visitor.slide("r(t, s)", 0.9)
    expect(figure.locator(".best")).to_contain_text("1 + 6 = 7")
    visitor.press("Scribbles")
    button(figure, "Pixel 1").dblclick()  # From foreground, through background, to erased.
    expect(figure).to_contain_text("Foreground: none")
    expect(figure.locator(".ring")).to_have_count(0)


def test_quick_steps_are_all_taken_and_kept(visit):
    visitor = visit("inside_the_cut?part=4&side=5")
    figure = top_figure(visitor)
    for delay in 0, 0, 0, 20, 40, 60, 80, 100, 150:
        button(figure, "Next").click(delay=delay)
    button(figure, "Back").click()
    visitor.settle()
    expect(figure).to_contain_text("Path 8 of")
    visitor.open(visitor.page.url)
    expect(figure).to_contain_text("Path 8 of")

    enter(visitor, "Edge w₁–1", -50)
    visitor.press("End")
    expect(figure).to_contain_text("− 50 =")
    for origin in "By hand", "Clicked patch":
        visitor.press(origin)
        visitor.press("End")
        flow = re.search(r"maximum flow is ([\d.]+)\.", figure.inner_text())[1]
        expect(figure).to_contain_text(f"{flow}. This is a minimum cut")
        button(figure, "Pixel 5:").click()
        expect(figure).to_contain_text("above the minimum")


def test_expansion_moves_on_the_sample_and_on_three_pixels(visit):
    visitor = visit("many_classes")
    button(top_figure(visitor), "Next").dblclick()
    expect(top_figure(visitor)).to_contain_text(re.compile(r"Move 2 of \d+: Table takes"))
    visitor.press("Draw on this sample")
    visitor.press("End")
    assert set(visitor.labels.flat) == {1, 2, 3, 4}
    expect(visitor.page.locator(".moves").first).to_contain_text("No class can do better")
    visitor.press("Expand class 1")
    expect(visitor.page.get_by_text("yet it is 2 above the minimum")).to_be_visible()


def test_the_six_nodes_come_first_and_follow_their_weights(visit):
    visitor = visit("spectral_cuts")
    least = top_figure(visitor).locator("figure").first
    expect(least).to_contain_text("B = {6}")
    visitor.slide("Weight 4–6", 0.9)
    expect(least).to_contain_text("B = {4, 5, 6}")
    enter(visitor, "Weight 2–4", 0.25)
    expect(least).to_contain_text("cut = 0.25 + 1 = 1.25")


def test_spectral_cuts_of_an_upload_and_a_test(visit):
    pixels, _, truth = disc_scene(750, 1000)
    visitor = visit("?segments=2")
    visitor.upload("Upload a picture", "disc.png", file_of(pixels).getvalue())
    visitor.go("Spectral cuts")
    labels = decode(visitor.download("Normalized cut labels"))
    assert (labels == partition(pixels, NormalizedCut(2), max_side=640).labels).all()
    assert adjusted_rand_score(truth.ravel(), labels.ravel()) > 0.9

    visitor.choose("Picture", "test 4")
    picker = top_figure(visitor).locator(".picker")
    side = picker.bounding_box()["width"]
    picker.click(position={"x": 0.1 * side, "y": 0.14 * side})
    visitor.page.keyboard.press("ArrowDown")
    expect(top_figure(visitor)).to_contain_text("row 4, column 2")
    labels = decode(visitor.download("Normalized cut labels"))
    assert adjusted_rand_score(EXPERIMENTS[4].picture()[1].ravel(), labels.ravel()) > 0.95
    assert visitor.download_name == "test_4-labels.png"
    before = picker.locator("img").get_attribute("src")
    visitor.page.get_by_text("Expert settings").click()
    visitor.slide("Noise", 1)
    expect(picker.locator("img")).not_to_have_attribute("src", before)


def test_a_cell_of_the_experiments_opens_in_view_on_a_phone(visit):
    visitor = visit("four_experiments", size=(390, 800))
    visitor.page.get_by_role("button", name="σ distance 55 and σ intensity 0.37").click()
    expect(visitor.page).to_have_title(re.compile("^Spectral cuts"))
    visitor.settle()
    expect(visitor.page.get_by_role("heading", level=1)).to_be_in_viewport()
    expect(top_figure(visitor)).to_contain_text("σd = 55, σI = 0.37ARI 0.29")
    visitor.choose("Picture", "current")
    expect(top_figure(visitor)).not_to_contain_text("σI = 0.37")
