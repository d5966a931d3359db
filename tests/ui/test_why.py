"""Every calculation that Why? prints gives its printed answer."""

import math
import re

import numpy as np
import pytest

from segmentation import GMM, GraphCut, Histogram, segment
from segmentation.ui.panels.why_numbers import cost_table, intensity_line, weight_table
from segmentation.ui.state.samples import SAMPLES, load_sample

NAMES = "Foreground", "Background", "Third", "Fourth"


def rows_of(markdown):
    lines = [line.strip("| ").split(" | ") for line in markdown.splitlines() if line[:1] == "|"]
    return [[cell.replace("−", "-").replace("*", "") for cell in row] for row in lines[2:]]


def like(printed, value):
    """The value, rounded to as many decimals as `printed` has."""
    return format(value, f"z.{len(printed.partition('.')[2])}f")


def minus_log(printed):
    factor, power = re.fullmatch(
        r"(?:0, raised to )?\$?([\d.]+?(?= |$))?(?: \\cdot )?(?:10\^\{(-?\d+)\}\$)?", printed
    ).groups()
    return -math.log(float(factor or 1)) - int(power or 0) * math.log(10)


def explanations(name, settings):
    """Of pixels on the boundary, where the amounts are close, and of some anywhere."""
    result = segment(*load_sample(name)[:2], settings)
    mask, rng = result.mask, np.random.default_rng(0)
    boundary = rng.permutation(np.argwhere(mask[1:] != mask[:-1]))[:15]
    anywhere = rng.integers(0, mask.shape, (10, 2))
    return [result.explain(y, x) for y, x in [*boundary, *anywhere, (0, 0)]]


@pytest.mark.parametrize("name", SAMPLES)
def test_each_weight_and_total_can_be_recomputed(name):
    for why in explanations(name, GraphCut(k=2, lambda1=0.3)):
        text = weight_table(why, NAMES)
        pattern = r"= (\S+) \+ \\frac\{(\S+)\}\{d\}.*2 \\cdot ([\d.]+)"
        lambda1, lambda2, beta = map(float, re.search(pattern, text).groups())
        labels, _, distances, squares, weights = (row[1:] for row in rows_of(text))
        for d, square, weight in zip(distances, squares, weights, strict=True):
            falling = math.exp(-float(square) / (2 * beta))
            assert like(weight, lambda1 + lambda2 / {"1": 1, "√2": 2**0.5}[d] * falling) == weight
        totals = {}
        for label, p, q, edges, total in rows_of(cost_table(why, NAMES)):
            paid = sum(float(r) for r, other in zip(weights, labels, strict=True) if other != label)
            assert like(edges, paid) == edges
            if "∞" not in q:
                assert like(q, minus_log(p)) == q and like(total, float(q) + paid) == total
                totals[label] = float(total)
        # The solver rounds its weights, so a near tie may go either way.
        assert totals[NAMES[why.label - 1]] <= min(totals.values()) + 0.01


@pytest.mark.parametrize("settings", [Histogram(256, 0), GMM(1)])
@pytest.mark.parametrize("name", ["cell", "rocket", "too-many-bins"])
def test_each_cost_is_minus_the_logarithm_of_its_density(name, settings):
    for why in explanations(name, settings):
        for _, p, q in rows_of(cost_table(why, NAMES)):
            assert like(q, minus_log(p)) == q


def test_an_intensity_is_printed_inside_its_bin():
    assert intensity_line(0.50001, 2) == "Its intensity is $x_t = 0.50001$, which is in bin 1."
