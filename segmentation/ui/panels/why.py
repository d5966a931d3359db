"""Why this pixel? Its numbers in the formulas, its neighbourhood, and its place in the models."""

import math
from collections.abc import Callable

import streamlit as st

from segmentation.figures.collection import model_figure
from segmentation.figures.patch import patch_figure
from segmentation.imaging.images import to_bytes
from segmentation.methods.explanation import Explanation, Neighbour
from segmentation.scribbles import class_name
from segmentation.ui.panels.result_canvas import Live
from segmentation.ui.widgets.display import show_chart
from segmentation.ui.widgets.tables import swatch, table
from segmentation.ui.widgets.text import with_minus

ARROWS = dict(zip(((y, x) for y in (-1, 0, 1) for x in (-1, 0, 1)), "↖↑↗←·→↙↓↘", strict=True))


def why_this_pixel(live: Live) -> None:
    scene, result, why = live
    if why is None:
        return
    st.header(f"Why this pixel? Row {why.y}, column {why.x}", anchor=False)
    numbers, patch, place = st.columns([5, 3, 4])
    with numbers:
        channels = ", ".join(f"{value:.3f}" for value in why.colour)
        st.markdown(f"Its colour is {swatch(to_bytes(why.colour))} $x_t = ({channels})$.")
        st.latex(_costs(why))
        if why.neighbours:
            _edges(why)
    if why.neighbours:
        _neighbour_table(why)
    with patch:
        caption = "Red dots are foreground." + " Yellow edges are cut." * bool(why.neighbours)
        show_chart(
            "The pixels around it", patch_figure, scene, result, why.y, why.x, caption=caption
        )
    with place:
        show_chart("Its place in the two models", model_figure, scene, result, why.colour)


def _costs(why: Explanation) -> str:
    lines = []
    for y, (cost, q) in enumerate(zip(why.costs, why.q, strict=True), start=1):
        origin = rf"-\log p_{y}(x_t) =" if why.has_densities else ""
        density = rf"p_{y}(x_t) &= {_exp(-cost)} &" if why.has_densities else ""
        charge = r"\infty \text{ (marked)}" if math.isinf(q) else f"{origin} {q:.2f}"
        lines.append(rf"{density} q_{y}(t) &= {charge}")
    return r"\begin{aligned}" + r"\\".join(lines) + r"\end{aligned}"


def _exp(exponent: float) -> str:
    """Far from a model the density is too small for a float, but not for a power of ten."""
    power, rest = divmod(exponent / math.log(10), 1)
    return (
        f"{math.exp(exponent):.3g}"
        if -4 <= power < 3
        else rf"{10**rest:.1f} \cdot 10^{{{power:.0f}}}"
    )


def _edges(why: Explanation) -> None:
    lambda1, lambda2 = why.lambdas
    exponent = rf"\lVert x_t - x_s \rVert^2 / (2 \cdot {why.beta:.5f})"
    formula = rf"r(t,s) = {lambda1:.4g} + \frac{{{lambda2:.4g}}}{{d}} e^{{-{exponent}}}"
    totals = [
        f"as {class_name(label, why.classes)}, {why.q[label - 1]:.2f} + {why.edge_cost(label):.2f}"
        for label in why.classes
    ]
    st.markdown(with_minus(f"With its edges it pays: {'; '.join(totals)}."))
    st.latex(formula)


def _neighbour_table(why: Explanation) -> None:
    rows: dict[str, Callable[[Neighbour], str]] = {
        "Label": lambda s: class_name(s.label, why.classes),
        "Edge": lambda s: "kept" if s.label == why.label else "**cut**",
        "$d$": lambda s: "1" if s.distance == 1 else "√2",
        r"$\lVert x_t - x_s \rVert^2$": lambda s: f"{s.squared_difference:.5f}",
        "$r(t, s)$": lambda s: f"{s.weight:.2f}",
    }
    table(
        ("Neighbour $s$", *(ARROWS[s.dy, s.dx] for s in why.neighbours)),
        [(name, *map(cell, why.neighbours)) for name, cell in rows.items()],
    )
