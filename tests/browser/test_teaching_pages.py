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


def test_a_sweep_is_adopted_stopped_and_continued(visit):
    visitor = visit("sweeps?sample=coffee")
    visitor.press("λ₂ = 2")
    assert visitor.shows_mask(segment(PIXELS, SCRIBBLES, GraphCut(lambda2=2)).mask)
    visitor.open(f"{visitor.page.url}&lambda2_to=80")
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
