from segmentation.ui.navigation import TITLES
from tests.browser.test_chapters import SMALLEST_TEXT

STICKING_OUT = """() => [...document.querySelectorAll(
    ".stMain :is(img, button, table, .stBidiComponent)")]
    .filter((element) => !element.closest("[role=tablist]") && element.checkVisibility())
    .filter((element) => element.getBoundingClientRect().right > innerWidth + 1)
    .map((element) => element.outerHTML.slice(0, 80))"""

# What must be seen without scrolling.
FIRST_SCREENS = {
    "start": (".stage", ".tiles"),
    "compare": (".sheet", ".track"),
    **dict.fromkeys(
        ("histograms", "colour_mixtures", "graph_cut", "sweeps"), (".stage", ".track[role=slider]")
    ),
}


def test_nothing_is_cut_off(visit, url):
    visitor = visit(color_scheme="dark")
    for name, title in TITLES.items():
        if name != "start":
            visitor.open(f"{url}/{name}")
        assert visitor.page.locator(".stMain .stImage img:not([alt]), .katex-error").count() == 0
        for width, height in (1366, 768), (1024, 768), (390, 844):
            visitor.page.set_viewport_size({"width": width, "height": height})
            visitor.settle()
            assert visitor.page.evaluate(STICKING_OUT) == [], (title, width)
            for selector in FIRST_SCREENS.get(name, ()) if width > 1000 else ():
                box = visitor.page.locator(selector).first.bounding_box()
                assert box["y"] + box["height"] <= height, (title, width)


def test_a_presentation_fits_a_small_projector(visit, url):
    visitor = visit()
    steps = [f"lesson?step={step}&present=1" for step in (2, 5, 8, 9, 13, 15)]
    pages = [f"{name}?present=1" for name in ("graph_cut", "spectral_cuts", "four_experiments")]
    for address in *steps, *pages:
        visitor.open(f"{url}/{address}")
        if not visitor.page.locator(".drawing").count():  # Its text has the drawing's own units.
            assert visitor.page.evaluate(SMALLEST_TEXT)[0] >= 24, address
        parts = visitor.page.locator(".stage, .views, .slider, .drawing, .cell, .plot, .frame")
        boxes = [part.bounding_box() for part in parts.all()]
        assert max(box["y"] + box["height"] for box in boxes) <= 768, address
        assert max(box["x"] + box["width"] for box in boxes) <= 1366, address


def test_a_presentation_can_be_stopped_on_a_page_with_nothing_to_present(visit):
    for name in "homework", "build_a_lesson":
        visitor = visit(f"{name}?present=1")
        visitor.press("Stop presenting")
        assert "present=" not in visitor.page.url
