import pytest

from segmentation.ui.navigation import TITLES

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


@pytest.mark.parametrize("size", [(1366, 768), (1024, 768), (390, 844)])
def test_nothing_is_cut_off(visit, url, size):
    visitor = visit(size=size, color_scheme="dark" if size[0] == 1024 else "light")
    for name, title in TITLES.items():
        if name != "start":
            visitor.open(f"{url}/{name}")
        assert visitor.page.evaluate(STICKING_OUT) == [], title
        assert visitor.page.locator(".stMain .stImage img:not([alt]), .katex-error").count() == 0
        if visitor.stage.count():
            stage = visitor.stage.bounding_box()
            assert stage["x"] + stage["width"] <= size[0], title
        if size[0] > 1000 and name in FIRST_SCREENS:
            for selector in FIRST_SCREENS[name]:
                box = visitor.page.locator(selector).first.bounding_box()
                assert box["y"] + box["height"] <= size[1], title
