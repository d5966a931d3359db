"""Neighbours, their price and a tiny graph, for the chapter on the graph cut."""

import itertools
import math

import numpy as np

from segmentation.arrays import STEPS, Floats, Mask
from segmentation.class_colours import class_colour
from segmentation.figures.plots import Plot, legend, number, remark, side_by_side
from segmentation.figures.style import AMBER, BLUE, GREY, INK, PALE, PAPER, RED, TEAL, with_theme
from segmentation.graph.weights import neighbour_weight, similarity


def price_plot(beta: float, lambda1: float, lambda2: float, neighbourhood: int) -> str:
    typical = math.sqrt(beta)
    differences = np.linspace(0, 5 * typical or 0.1, 60)
    plot = Plot(
        "The price <i>r</i>(<i>t</i>, <i>s</i>)",
        "colour difference ‖<i>x<sub>t</sub></i> − <i>x<sub>s</sub></i>‖",
        (0, differences[-1]),
        (0, 1.12 * max(lambda1 + lambda2, 10)),
    )
    kinds = [
        ("side by side, d = 1", 1, TEAL, "solid"),
        ("diagonal, d = √2", 2**0.5, AMBER, "dashed"),
    ]
    kinds = kinds[: neighbourhood // 4]
    for _, distance, colour, style in kinds:
        prices = neighbour_weight(similarity(differences**2, beta), distance, lambda1, lambda2)
        plot.line(differences, prices, colour, 3, dashed=style == "dashed")
    plot.line([typical, typical], plot.y, GREY, 1)
    plot.note(typical, 0.92 * plot.y[1], f"\u2002√β = {typical:.3g}")
    plot.note(differences[-1], lambda1, f"λ₁ = {lambda1:g}", anchor="end")
    return plot.html() + legend([(name, colour, style) for name, _, colour, style in kinds])


def neighbourhoods_diagram() -> str:
    drawings = []
    for count in 4, 8:
        edges = "".join(
            _line(0, 0, sign * 60 * dx, sign * 60 * dy, *((TEAL, 5) if sign > 0 else (GREY, 2)))
            for (dy, dx), sign in itertools.product(STEPS[: count // 2], (1, -1))
        )
        nodes = "".join(
            _node(60 * x, 60 * y, 15, INK, "t" * (x == y == 0))
            if x * x + y * y <= count // 4
            else _node(60 * x, 60 * y, 15, PALE, "")
            for x, y in itertools.product((-1, 0, 1), repeat=2)
        )
        drawing = _svg("-80 -80 160 160", edges + nodes, 10)
        drawings.append(drawing + remark(f"{count}-neighbourhood"))
    return side_by_side(drawings, 9) + remark("Listing only the thick edges counts each pair once.")


def row_graph(costs: Floats, price: float, mask: Mask) -> str:
    """A row of pixels between its terminals, with the edges that `mask` cuts."""
    places = [40 + 95 * index for index in range(len(mask))]
    middle, edges, weights = sum(places) / len(places), [], []

    def add(ends: tuple[float, ...], weight: float, is_cut: bool, at: tuple[float, float]) -> None:
        edges.append(_line(*ends, AMBER, 4, "7 7") if is_cut else _line(*ends, GREY, 2))
        weights.append(
            # A dash that touched the number would look like a minus sign or a decimal point.
            f'<circle cx="{at[0]}" cy="{at[1]}" r="14" fill="{PAPER}" stroke="{PALE}"/>'
            f'<text x="{at[0]}" y="{at[1]}" dy="0.35em" text-anchor="middle" font-size="17" '
            f'font-weight="{700 if is_cut else 400}">{number(weight)}</text>'
        )

    for x, pair, is_foreground in zip(places, costs, mask, strict=True):
        for cost, y, is_cut in zip(
            pair, (26, 274), (is_foreground, not is_foreground), strict=True
        ):
            add(
                (x, 150, middle, y), cost, is_cut, (x + 0.42 * (middle - x), 150 + 0.42 * (y - 150))
            )
    for x, is_cut in zip(places, mask[1:] != mask[:-1], strict=False):
        add((x, 150, x + 95, 150), price, is_cut, (x + 47.5, 150))
    nodes = [_node(middle, 26, 24, RED, "w₁"), _node(middle, 274, 24, BLUE, "w₂")] + [
        _node(x, 150, 20, class_colour(2 - label), chr(ord("a") + index), is_filled=True)
        for index, (x, label) in enumerate(zip(places, mask, strict=True))
    ]
    keys = [("cut", AMBER, "dashed"), ("kept", GREY, "solid")]
    return _svg(f"0 0 {2 * middle} 300", "".join(edges + weights + nodes), 32) + legend(keys)


def _svg(box: str, content: str, width: float) -> str:
    style = f"display:block;margin:auto;width:100%;max-width:{width}em;font-size:1em"
    return with_theme(f'<svg viewBox="{box}" style="{style}"><g font-size="19">{content}</g></svg>')


def _line(*ends_and_style: float | str) -> str:
    """Two points, a colour, a width, and perhaps a pattern of dashes."""
    x1, y1, x2, y2, colour, width, *dashes = ends_and_style
    return (
        f'<path d="M{x1},{y1}L{x2},{y2}" stroke="{colour}" stroke-width="{width}" '
        f'stroke-dasharray="{dashes[0] if dashes else "none"}"/>'
    )


def _node(x: float, y: float, radius: int, colour: str, text: str, is_filled: bool = False) -> str:
    fill, ink = (colour, PAPER) if is_filled else (PAPER, INK)
    return (
        f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{colour}" stroke-width="3"/>'
        f'<text x="{x}" y="{y}" dy="0.32em" text-anchor="middle" style="fill:{ink}">{text}</text>'
    )
