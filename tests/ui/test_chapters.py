"""What the chapters say, against an independent calculation."""

import itertools
import math
import re

import numpy as np
import pytest

from segmentation.figures.histogram_plots import kernel_plot
from segmentation.ui.chapters.glossary import entries
from segmentation.ui.chapters.kit import TEXT_FOLDER
from segmentation.ui.chapters.parts.histograms import by_hand
from segmentation.ui.chapters.tries import tries_by_page
from segmentation.ui.navigation import TITLES
from segmentation.workflows.pixel_row import ROW_COSTS, cut_row, row_payments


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


@pytest.mark.parametrize("page", ["start", "histograms", "colour_mixtures", "graph_cut"])
def test_a_chapter_has_experiments_questions_and_symbols(page):
    text = (TEXT_FOLDER / f"{page}.md").read_text("utf-8")
    assert len(tries_by_page()[page]) >= 3 and "\n??? " in text and "\n@symbols" in text
