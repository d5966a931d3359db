"""What the chapters say, against an independent calculation."""

import itertools
import math
import re

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from segmentation import GMM, segment
from segmentation.figures.histogram_plots import kernel_plot
from segmentation.projects.marks import Stroke
from segmentation.ui.chapters.glossary import entries
from segmentation.ui.chapters.kit import TEXT_FOLDER
from segmentation.ui.chapters.parts.histograms import by_hand
from segmentation.ui.chapters.tries import tries_by_page
from segmentation.ui.navigation import TITLES
from segmentation.ui.state.session import Tab
from segmentation.ui.state.uploads import add_picture
from segmentation.workflows.pixel_row import ROW_COSTS, cut_row, row_payments
from tests.pictures import disc_scene, file_of
from tests.ui.test_pages import run_page

SCRIBBLE_CHAPTERS = "start", "histograms", "colour_mixtures", "graph_cut"


def test_the_example_by_hand_adds_up():
    sums = re.findall(
        r"= ([\d. +/]+) = ([\d.]+)\$", by_hand().replace(r"\cdot", "").replace("  ", " ")
    )
    (terms, smoothed), (quotient, probability) = sums
    products = (math.prod(map(float, term.split())) for term in terms.split("+"))
    above, below = map(float, quotient.split("/"))
    assert (f"{sum(products):.3f}", f"{above / below:.3f}") == (smoothed, probability)
    assert "| 1 | 4 | 2 | 0 | 1 |" in by_hand()


@pytest.mark.parametrize(
    ("sigma", "size"), [(0, 1), (0.2, 1), (0.21, 3), (1, 5), (2, 11), (50, 251)]
)
def test_the_kernel_has_the_size_that_the_text_gives(sigma, size):
    assert f"has {size} value" in kernel_plot(sigma)


@pytest.mark.parametrize("price", [0, 0.7, 1.5, 2, 5])
def test_the_row_of_pixels_shows_the_cheapest_of_all_masks(price):
    energies = [
        ROW_COSTS[range(5), labels].sum() + price * np.count_nonzero(np.diff(labels))
        for labels in itertools.product((0, 1), repeat=5)
    ]
    assert sum(map(sum, row_payments(cut_row(price), price))) == pytest.approx(min(energies))


def test_every_link_leads_to_a_page():
    for path in TEXT_FOLDER.rglob("*.md"):
        text = re.sub(r"\$[^$]+\$", "", path.read_text("utf-8"))
        for target in re.findall(r"\]\((?!http)([^)?#]+)", text):
            assert target.strip("./") in {"", *TITLES}, path.name


def test_the_glossary_has_each_term_once():
    terms = [term for term, _ in entries()]
    assert [term for term in terms if terms.count(term) > 1] == [] and len(terms) > 50


@pytest.mark.parametrize("page", SCRIBBLE_CHAPTERS)
def test_a_chapter_has_experiments_questions_and_symbols(page):
    text = (TEXT_FOLDER / f"{page}.md").read_text("utf-8")
    assert len(tries_by_page()[page]) >= 3 and "\n??? " in text and "\n@symbols" in text


@pytest.mark.parametrize("strokes", [(), (1, 3, 4), (2, 3)], ids=["none", "a gap", "no first"])
@pytest.mark.parametrize("name", [*SCRIBBLE_CHAPTERS, "compare", "sweeps"])
def test_a_page_takes_any_classes_and_keeps_their_names_as_text(name, strokes, workspace):
    names = "<img src=x>", "b | *c*", "$d$", "e"
    document = add_picture(workspace, "disc.png", file_of(disc_scene()[0]).getvalue())
    marks = tuple(
        Stroke(label, ((0.2 * label, 0.1), (0.2 * label, 0.9)), 0.03) for label in strokes
    )
    document.edit(
        {"picked": (0.5, 0.5), "compare_all": True, "compare_times": 1 in strokes},
        classes=names,
        marks=marks,
    )
    app = AppTest.from_function(run_page, args=(name,), default_timeout=120)
    app.session_state["tab"] = Tab(workspace, document, has_cookie=True)
    app.run()
    assert not app.exception and not app.error
    assert not any(re.search(r"(?<!\\)<img", each.value) for each in app.markdown)
    figures = [each.proto.json for each in app.get("bidi_component")]
    assert not any("<img src=x>" in each for each in figures if "<svg" in each)


def run_the_code_of(chapter, **names):
    text = (TEXT_FOLDER / f"{chapter}.md").read_text("utf-8")
    exec(re.search(r"```python(.*?)```", text, re.S)[1], names)
    return names


def test_the_printed_call_gives_our_clusters():
    pixels, scribbles, _ = disc_scene(noise=0.2)
    arrays, marked = segment(pixels, scribbles, GMM(3)).arrays(), scribbles == 1
    found = run_the_code_of("colour_mixtures", K=3, seed=0, colours=pixels[marked] / 255)["c"]
    np.testing.assert_array_equal(found + 1, arrays["clusters"][marked])


@pytest.mark.parametrize("price", [1.0, 1.5, 2.0], ids=["low", "a tie", "high"])
def test_the_printed_lines_give_our_cut(price):
    pytest.importorskip("maxflow")
    q1, q2 = np.minimum(ROW_COSTS, 99).T
    pairs = {"t": np.arange(4), "s": np.arange(1, 5), "r": np.full(4, price)}
    found = run_the_code_of("graph_cut", q1=q1, q2=q2, **pairs)["is_foreground"]
    np.testing.assert_array_equal(found, cut_row(price))
