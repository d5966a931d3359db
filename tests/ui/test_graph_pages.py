"""The spectral pages and Inside the cut, rendered without a browser."""

import sys

import pytest
from streamlit.testing.v1 import AppTest

from segmentation import AffinityCut, NormalizedCut, partition
from segmentation.methods.spectral import steps
from segmentation.ui.panels.spectral_code import functions_behind
from segmentation.ui.widgets import diagram, live
from tests.ui.test_pages import run_page

TEST_PICTURE = [[0.1 * (x // 5) + 0.01 * y for x in range(15)] for y in range(15)]


def visit(name, **query):
    app = AppTest.from_function(run_page, args=(name,), default_timeout=120)
    app.query_params.update(query)
    app.run()
    assert not app.exception
    return app


@pytest.fixture
def figures(monkeypatch):
    """The markup of each diagram that a page draws, in order."""
    drawn = []
    for module in diagram, live:
        monkeypatch.setattr(module, "widget", lambda name, data, *_, **__: drawn.append(data))
    return lambda: ["".join(each["pieces"]) for each in drawn if "pieces" in (each or {})]


@pytest.mark.parametrize(
    ("page", "query", "shown"),
    [
        ("spectral_cuts", {}, "The least normalized cut"),
        ("spectral_cuts", {"sample": "coffee", "weight_24": "3"}, "3 + 1 = 4"),
        ("spectral_cuts", {"spectral_picture": "test 3"}, "ARI 1.00"),
        ("spectral_cuts", {"sample": "cell", "sigma_distance": "25"}, "= 25,"),
        ("inside_the_cut", {"part": "2"}, "q₁(t) + q₂(s) + r"),
        ("inside_the_cut", {"part": "3"}, "8 neighbours"),
        ("inside_the_cut", {"part": "4"}, "Think of the edges as pipes"),
    ],
)
def test_an_address_shows_what_it_names_first(page, query, shown, figures):
    visit(page, present="1", **query)
    assert shown in figures()[1]


@pytest.mark.parametrize("view", ["segments", "splits"])
@pytest.mark.parametrize("picture", ["current", "test 4"])
def test_another_visitor_who_picks_another_pixel_solves_nothing(picture, view, monkeypatch):
    query = {"sample": "cell", "spectral_picture": picture, "spectral_view": view}
    visit("spectral_cuts", picked="0.2,0.2", **query)
    monkeypatch.setattr(steps, "_solve", None)
    assert not visit("spectral_cuts", picked="0.7,0.6", **query).error


def test_a_graph_that_is_too_large_leaves_the_chapter_readable():
    app = visit("spectral_cuts", sample="cell", graph="all-pairs")
    assert "Choose the superpixels" in app.error[0].value
    assert any("Write it yourself" in each.value for each in app.markdown)


@pytest.mark.parametrize(
    "settings",
    [
        NormalizedCut(3),
        NormalizedCut(3, threshold="best-ncut", graph="pixels", recursive=True),
        AffinityCut(3, threshold="median", graph="superpixels"),
    ],
)
def test_all_the_code_that_is_shown_has_run(settings):
    ran = set()
    sys.setprofile(lambda frame, *_: ran.add(frame.f_code))
    try:
        result = partition(TEST_PICTURE, settings)
    finally:
        sys.setprofile(None)
    assert {function.__code__ for function in functions_behind(result)} <= ran
