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
