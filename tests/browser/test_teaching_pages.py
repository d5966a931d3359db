import io
import re
import zipfile

import numpy as np
from scipy.io import loadmat

from segmentation import GMM, GraphCut, Histogram, segment
from segmentation.workflows.failures import FAILURES
from segmentation.workflows.samples import load_photograph

PIXELS, SCRIBBLES, _ = load_photograph("coffee")


def test_why_this_pixel(visit):
    visitor = visit("graph_cut?sample=coffee")
    visitor.draw("pick", (150.5 / 600, 120.5 / 400))
    y, x = map(int, re.search(r"Row (\d+), column (\d+)", visitor.text).groups())
    assert abs(y - 120) + abs(x - 150) <= 2
    result = segment(PIXELS, SCRIBBLES)
    assert f"{result.weights[0, y, x]:.2f}" in visitor.text
    np.testing.assert_array_equal(visitor.scribbles, SCRIBBLES)
    for title, settings in (
        ("Graph cut", GraphCut()),
        ("Histograms", Histogram()),
        ("Colour mixtures", GMM()),
    ):
        visitor.go(title)
        assert all(
            f"{abs(q):.2f}" in visitor.text
            for q in segment(PIXELS, SCRIBBLES, settings).costs[y, x]
        )
        card = visitor.page.locator(".st-key-why").bounding_box()
        assert card["y"] + card["height"] <= 768, title
    visitor.press("Close")
    assert f"Row {y}" not in visitor.text


def test_inside_the_cut(visit):
    visitor = visit("inside_the_cut")
    assert "dotted, costs 6" in visitor.text
    visitor.press("2. Two pixels", role="tab")
    assert "q₁(t) + q₂(s) + r = 6 cheapest" in visitor.text
    visitor.slide("r(t, s)", 0.9)
    visitor.settle()
    assert "q₁(t) + q₁(s) = 7 cheapest" in visitor.text
    visitor.press("3. Four or eight neighbours", role="tab")
    assert "4 neighbours the centre stands alone" in visitor.text and "gives in" in visitor.text

    visitor.press("4. Flow, step by step", role="tab")
    for button, expected in ("Next", 1), ("Next", 2), ("Back", 1):
        visitor.press(button)
        assert f"Path {expected} of" in visitor.text
    for origin in "By hand", "Clicked patch":
        visitor.press(origin, role="radio")
        visitor.press("End")
        flow = re.search(r"Flow (\S+) = cut", visitor.text)[1]
        assert float(flow) > 0 and f"= cut {flow} =" in visitor.text
        assert f"PyMaxflow finds {flow}." in visitor.text
        visitor.page.get_by_test_id("stCheckbox").nth(4).click()
        visitor.settle()
        assert "above the minimum" in visitor.text


def test_editing_a_graph_changes_its_flow(visit):
    visitor = visit("inside_the_cut")
    visitor.press("4. Flow, step by step", role="tab")
    visitor.press("Edit")
    box = visitor.page.get_by_test_id("stDataFrame").first.bounding_box()
    visitor.page.mouse.click(box["x"] + 30, box["y"] + 50)
    visitor.settle()
    for key in "Enter", "Control+a", "-", "5", "0", "Enter":
        visitor.page.keyboard.press(key, delay=150)
    visitor.settle()
    visitor.press("Edit")
    visitor.go("Start")
    visitor.go("Inside the cut")
    visitor.press("End")
    assert "shift 50" in visitor.text


def test_a_sweep_is_adopted_stopped_and_continued(visit):
    visitor = visit("sweeps?sample=coffee")
    visitor.press("λ₂ = 2")
    assert visitor.shows_mask(segment(PIXELS, SCRIBBLES, GraphCut(lambda2=2)).mask)
    visitor.slide("Range of", 0.8)
    visitor.settle()
    visitor.open(visitor.page.url)
    assert visitor.page.locator(".tiles button").last.inner_text() == "λ₂ = 80"
    visitor.slide("Values", 1)
    visitor.settle()
    visitor.page.get_by_role("combobox", name="Down").click()
    visitor.page.get_by_role("option", name="Components K").click()
    visitor.press("Stop")
    cells = visitor.page.locator(".tiles button")
    assert "Stopped" in visitor.text and cells.count() < 100
    visitor.press("Continue")
    assert cells.count() == 100 and visitor.page.get_by_role("img", name="measures").count()
    visitor.press("K = 2, λ₂ = 80")
    visitor.go("Graph cut")
    assert visitor.shows == repr(GraphCut(k=2, lambda2=80))


def test_every_failure_is_asked_and_answered(visit):
    visitor = visit()
    for failure in FAILURES.values():
        pixels, scribbles, _ = failure.make()
        visitor.press(failure.title)
        assert failure.question in visitor.text
        assert visitor.shows_mask(segment(pixels, scribbles, failure.fails).mask)
        visitor.press("Show the answer")
        assert failure.answer in visitor.text
        assert visitor.shows_mask(segment(pixels, scribbles, failure.cured).mask)
        visitor.go("Start")


def test_take_it_home(visit):
    visitor = visit("graph_cut?k=2&lambda1=1")
    mask = segment(PIXELS, SCRIBBLES, GraphCut(2, 1)).mask
    for label, load in ("Arrays (.npz)", np.load), ("Arrays (.mat)", loadmat):
        np.testing.assert_array_equal(load(io.BytesIO(visitor.download(label)))["mask"], mask)
    script = zipfile.ZipFile(io.BytesIO(visitor.download("Python script"))).read("reproduce.py")
    assert repr(GraphCut(2, 1)) in script.decode()
    assert (
        "models.svg"
        in zipfile.ZipFile(io.BytesIO(visitor.download("Figures (PNG, SVG)"))).namelist()
    )
