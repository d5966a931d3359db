"""One pixel's calculation as Markdown, with enough digits for a reader to repeat every step."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from segmentation.figures.plots import number
from segmentation.graph.weights import neighbour_weight, similarity
from segmentation.methods.explanation import Explanation, Neighbour
from segmentation.models.histogram import LEAST_PROBABILITY, nearest_bin
from segmentation.ui.widgets.tables import markdown_table

ARROWS = dict(zip(((y, x) for y in (-1, 0, 1) for x in (-1, 0, 1)), "↖↑↗←·→↙↓↘", strict=True))


def intensity_line(intensity: float, bins: int) -> str:
    own = nearest_bin(np.array(intensity), bins)
    digits = _fewest(3, lambda n: nearest_bin(np.array(round(intensity, n)), bins) == own)
    return f"Its intensity is $x_t = {intensity:.{digits}f}$, which is in bin {own}."


def cost_table(why: Explanation, names: Sequence[str]) -> str:
    """What the pixel would pay for each label, if its neighbours kept theirs."""
    decimals, rows = _decimals(why), []
    for label in why.classes:
        cost, q = why.costs[label - 1], why.q[label - 1]
        row = [f"**{names[label - 1]}**" if label == why.label else names[label - 1]]
        row += [_density(cost, decimals)] * why.has_densities
        row.append("∞ (ruled out)" if math.isinf(q) else number(q, f".{decimals}f"))
        if why.neighbours:
            edges, total = _payments(why, label, decimals)
            row += [f"{edges:.{decimals}f}", number(total, f".{decimals}f")]
        rows.append(row)
    header = [r"$p$", r"$q = -\log p$"] if why.has_densities else ["Cost $q$"]
    return markdown_table(["Label", *header, *["Edges", "Total"] * bool(why.neighbours)], rows)


def weight_table(why: Explanation, names: Sequence[str]) -> str:
    decimals = _decimals(why)

    def gives_each_weight(digits: int) -> bool:
        beta = float(_significant(why.beta, digits))
        for s in why.neighbours:
            alike = similarity(float(_significant(s.squared_difference, digits)), beta)
            weight = float(neighbour_weight(alike, s.distance, *why.lambdas))
            if round(weight, decimals) != round(s.weight, decimals):
                return False
        return True

    digits = _fewest(4, gives_each_weight)
    rows: dict[str, Callable[[Neighbour], str]] = {
        "Label": lambda s: names[s.label - 1],
        "Edge": lambda s: "kept" if s.label == why.label else "**cut**",
        "$d$": lambda s: "1" if s.distance == 1 else "√2",
        r"$\lVert x_t - x_s \rVert^2$": lambda s: _significant(s.squared_difference, digits),
        "$r(t, s)$": lambda s: f"{s.weight:.{decimals}f}",
    }
    table = markdown_table(
        ("Neighbour $s$", *(ARROWS[s.dy, s.dx] for s in why.neighbours)),
        [(name, *map(cell, why.neighbours)) for name, cell in rows.items()],
    )
    exponent = rf"\frac{{\lVert x_t - x_s \rVert^2}}{{2 \cdot {_significant(why.beta, digits)}}}"
    alike = rf"\exp\left(-{exponent}\right)" if why.beta else ""
    first, second = (_significant(each, 12) for each in why.lambdas)
    return f"$$\nr(t, s) = {first} + \\frac{{{second}}}{{d}} {alike}\n$$\n\n{table}"


def _payments(why: Explanation, label: int, decimals: int) -> tuple[float, float]:
    """The sums of the numbers as they are printed."""
    edges = sum(round(s.weight, decimals) for s in why.neighbours if s.label != label)
    return edges, round(why.q[label - 1], decimals) + edges


def _decimals(why: Explanation) -> int:
    """Enough to show which label is cheaper."""

    def order(decimals: int) -> list[float]:
        totals = [round(_payments(why, label, decimals)[1], decimals) for label in why.classes]
        return [sorted(totals).index(total) for total in totals]

    return _fewest(2, lambda decimals: order(decimals) == order(5))


def _density(cost: float, decimals: int) -> str:
    if math.isclose(cost, -math.log(LEAST_PROBABILITY), rel_tol=1e-12):
        return "0, raised to $10^{-12}$"
    # Far from a model the density is too small for a float, but not for a power of ten.
    power = math.floor(-cost / math.log(10))
    power = 0 if -4 <= power < 4 else power
    rest = math.exp(-cost - power * math.log(10))

    def gives_the_cost(digits: int) -> bool:
        printed = math.log(float(_significant(rest, digits))) + power * math.log(10)
        return round(-printed, decimals) == round(cost, decimals)

    text = _significant(rest, _fewest(3, gives_the_cost))
    return rf"${text} \cdot 10^{{{power}}}$" if power else text


def _significant(value: float, digits: int) -> str:
    return np.format_float_positional(value, digits, fractional=False, trim="-")


def _fewest(least: int, is_enough: Callable[[int], bool]) -> int:
    return next(filter(is_enough, range(least, 12)), 12)
