"""The examples that build a cut's graph: lone pixels, two pixels, a neighbourhood, scribbles."""

import itertools
from collections.abc import Mapping

import numpy as np

from segmentation.arrays import Mask
from segmentation.figures.diagrams import cut_layouts as layouts
from segmentation.figures.diagrams.cut_graphs import GraphDrawing
from segmentation.figures.diagrams.markup import Action, box, columns, figure, number, sum_of, tag
from segmentation.graph.small_graph import SATURATED, SmallGraph

Edits = Mapping[layouts.Edge, Action]


def paragraphs(*lines: str) -> str:
    return "".join(tag("p", line) for line in lines)


def beside(graph: str, *lines: str, buttons: str = "") -> str:
    return box("bench", box("keys", buttons), graph, box("notes", paragraphs(*lines)))


def cut_sum(drawn: GraphDrawing, mask: Mask) -> str:
    weights = [float(drawn.graph.capacities[edge]) for edge in drawn.removed(mask)]
    return sum_of([weight for weight in weights if weight])


def verdict(graph: SmallGraph, mask: Mask) -> str:
    excess = graph.cut_value(mask) - graph.cut_value(graph.best_mask)
    if excess <= SATURATED:
        return "This is a <b>minimum cut</b>."
    return f"This is <b>{number(excess)} above the minimum</b>."


def labels_line(mask: Mask) -> str:
    def listed(chosen: Mask) -> str:
        return ", ".join(str(pixel + 1) for pixel in np.flatnonzero(chosen)) or "none"

    first, second = (tag("span", kind=f"swatch {side}") for side in ("first", "second"))
    return f"{first}Foreground: {listed(mask)}<br>{second}Background: {listed(~mask)}"


def lone_pixels(graph: SmallGraph, mask: Mask, edits: Edits, flip: Action, buttons: str) -> str:
    drawn = GraphDrawing(graph, layouts.square_layout(), edits, flip)
    return beside(
        drawn.draw(mask),
        "Each of the four pixels is joined to w₁ by an edge of weight q₁, its cost as foreground. "
        "It is joined to w₂ by an edge of weight q₂, its cost as background.",
        "To separate the two terminals, every pixel must lose one of its two edges. "
        "<b>The edge that is cut gives the label.</b>",
        labels_line(mask),
        f"The dashed edges cost {cut_sum(drawn, mask)}.<br>{verdict(graph, mask)}",
        "Click a pixel to change its label, or a number to change that cost.",
        buttons=buttons,
    )


def two_pixels(graph: SmallGraph, edits: Edits, buttons: str) -> str:
    """All four cuts."""
    drawn = GraphDrawing(graph, layouts.row_layout(2), edits, names="ts")
    least, panels = graph.cut_value(graph.best_mask), []
    for labels in itertools.product((True, False), repeat=2):
        mask = np.array([labels])
        t, s = np.where(labels, "₁", "₂")
        terms = [*graph.costs[0, [0, 1], np.where(labels, 0, 1)]]
        terms += [graph.capacities[0, 1]] * (t != s)
        is_least = graph.cut_value(mask) - least <= SATURATED
        title = "The minimum" if is_least else f"Minimum + {number(graph.cut_value(mask) - least)}"
        caption = f"q{t}(t) + q{s}(s){' + r' * (t != s)}<br>= {sum_of(terms)}"
        panels.append(box("best" * is_least, figure(drawn.draw(mask), title, caption)))
    hint = "Two pixels can be labelled in four ways. Click a number to change it."
    return columns(*panels, least=10, kind="cards four") + box("toolbar", buttons, tag("p", hint))


def neighbourhoods(graphs: Mapping[int, SmallGraph]) -> str:
    panels = []
    for count, graph in graphs.items():
        drawn = GraphDrawing(graph, layouts.plain_layout(3, has_diagonals=count == 8))
        outcome = "stays foreground" if graph.best_mask.any() else "becomes background"
        caption = (
            f"As foreground, pixel 5 pays {count} × 1 = {count} for its edges.<br>As background, "
            f"it pays q₂ = {number(graph.costs[1, 1, 1])}.<br>It <b>{outcome}</b>."
        )
        panels.append(figure(drawn.draw(graph.best_mask), f"{count} neighbours", caption))
    return columns(*panels, least=15, kind="short")


def scribbles(graph: SmallGraph, edits: Edits, scribble: Action, buttons: str) -> str:
    drawn = GraphDrawing(graph, layouts.row_layout(graph.shape[1]), edits, scribble)
    return beside(
        drawn.draw(graph.best_mask),
        "A ring marks a scribbled pixel. The other label costs it ∞, so no minimum cut can "
        "contain that edge.",
        labels_line(graph.best_mask),
        f"The minimum cut costs {cut_sum(drawn, graph.best_mask)}.",
        "Click a pixel to scribble it as foreground, again for background, and again to erase. "
        "Click a number to change it.",
        buttons=buttons,
    )
