"""What the spectral figures show is what the method did."""

import math
import re

import numpy as np
import pytest
from skimage.data import chelsea

from segmentation import AffinityCut, NormalizedCut, partition
from segmentation.figures.diagrams import markup, segments, spectra
from segmentation.figures.diagrams.markup import number, rounded
from segmentation.figures.diagrams.row_major import PICTURE, row_major
from segmentation.figures.spectral_formulas import affinity_formula
from segmentation.io.segment_files import SEGMENT_COLOURS
from segmentation.workflows.experiments import EXPERIMENTS

PICTURES = {"test 4": EXPERIMENTS[4].picture()[0], "photograph": chelsea()[::3, ::3]}


@pytest.mark.parametrize("recursive", [False, True])
@pytest.mark.parametrize("method", [NormalizedCut, AffinityCut])
@pytest.mark.parametrize("threshold", ["two-means", "zero", "median", "best-ncut"])
@pytest.mark.parametrize("name", PICTURES)
def test_every_drawn_threshold_divides_the_dots_as_the_labels_do(
    name, threshold, method, recursive
):
    result = partition(PICTURES[name], method(5, threshold=threshold, recursive=recursive))
    plots = re.findall(r"<svg.*?</svg>", spectra.splits_figure(result, None))
    assert len(plots) == result.segments - 1
    sizes = [len(result.node_labels)]  # Of the segments, following the drawing alone.
    for plot in plots:
        line = float(re.search(r'class="threshold" d="M0 (\S+)H', plot)[1])
        one, other = sorted(
            (np.array(re.findall(r" (\S+?)h0", path), float) for path in _dot_paths(plot)),
            key=np.mean,
        )
        assert one.max() <= line <= other.min()
        sizes.remove(len(one) + len(other))
        sizes += [len(one), len(other)]
    assert sorted(sizes) == sorted(np.bincount(result.node_labels))


def _dot_paths(plot):
    return re.findall(r'class="dots[^"]*" d="([^"]*)"', plot)


def test_a_recursive_cut_shows_only_the_vector_that_it_used():
    result = partition(PICTURES["test 4"], NormalizedCut(4, recursive=True))
    shown = spectra.spectrum_figure(result, None)
    assert "Vector 2" in shown and "Vector 3" not in shown


@pytest.mark.parametrize("combine", ["product", "sum"])
@pytest.mark.parametrize("graph", ["all-pairs", "pixels", "superpixels"])
def test_the_shown_formula_gives_the_matrix(graph, combine):
    image = np.random.default_rng(0).random((60, 60) if graph == "superpixels" else (9, 9))
    result = partition(image, NormalizedCut(2, 4, 0.2, "intensity", combine, graph=graph))
    first, second = (result.source.nodes == node for node in (0, 1))
    values = {
        "p": ((np.argwhere(first).mean(axis=0) - np.argwhere(second).mean(axis=0)) ** 2).sum(),
        "f": (image[first].mean() - image[second].mean()) ** 2,
        "m_i": first.sum(),
        "m_j": second.sum(),
        "exp": math.exp,
    }
    formula = affinity_formula(result).partition("=")[2]
    formula = re.sub(r"\\lVert (\w)_i - \w_j \\rVert\^2", r"\1", formula)
    formula = re.sub(r"\\frac{(.*?)}{(.*?)}", r"(\1)/(\2)", formula)
    formula = re.sub(r"\\(left|right)?", "", formula).replace("cdot", "*").replace("^", "**")
    assert eval(formula, values) == pytest.approx(result.weights[0, 1], rel=1e-5)


@pytest.mark.parametrize("node", range(PICTURE.size))
def test_the_worked_affinity_gives_its_answer(node):
    left, right = re.search(r"<br>(exp.*?) = <b>(.*?)</b>", row_major(node, "key")).groups()
    left = left.replace("−", "-").replace("²", "**2").replace("×", "*")
    assert f"{eval(left, {'exp': math.exp}):.2f}" == right


def test_a_true_region_has_one_colour_in_every_result():
    image, truth = EXPERIMENTS[1].picture()
    for settings in EXPERIMENTS[1].grid[0][1], *EXPERIMENTS[1].grid[1]:
        result = partition(image, settings)
        shown = segments.segment_colours(result, truth)[result.labels]
        np.testing.assert_array_equal(shown, SEGMENT_COLOURS[truth])


def test_no_two_segments_share_a_colour():
    assert len(np.unique(SEGMENT_COLOURS, axis=0)) == 256


def test_small_numbers_keep_their_digits():
    assert [number(each) for each in (0.04, 1000, -2.5, 0.1 + 0.2)] == [
        "0.04",
        "1000",
        "−2.5",
        "0.3",
    ]
    assert rounded(2.871e-5) == "2.87 × 10⁻⁵"


def test_numbers_have_a_real_minus_sign_unless_they_round_to_zero():
    values = -6.931e-6, -0.25, -0.0, 1234.0
    assert [markup.rounded(each) for each in values] == ["−6.93 × 10⁻⁶", "−0.25", "0", "1.23 × 10³"]
    assert [markup.number(each) for each in (-2.5, -1e-9, 100, np.inf)] == ["−2.5", "0", "100", "∞"]
