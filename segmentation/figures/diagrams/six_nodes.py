"""The six-node graph: its matrices, its cuts and its eigenvector."""

from collections.abc import Mapping, Sequence

import numpy as np

from segmentation.figures import plots
from segmentation.figures.diagrams.markup import (
    SUBSCRIPTS,
    Action,
    box,
    columns,
    drawing,
    figure,
    grid,
    number,
    pill,
    pressable,
    rounded,
    sum_of,
    tag,
    text,
)
from segmentation.figures.diagrams.plots import Plot
from segmentation.lessons.six_nodes import NODES, WEIGHTS, SixNodes, TwoWayCut

PLACES = np.array([(28, 115), (140, 30), (140, 200), (280, 30), (280, 200), (392, 115)], float)
NAMES = [str(node + 1) for node in range(NODES)]
Edits = Mapping[tuple[int, int], Action]  # What a press on each edge's weight does.


def graph_drawing(
    six: SixNodes, edits: Edits, cut: TwoWayCut | None = None, move: Action | None = None
) -> str:
    """Thick edges are heavy, and those that `cut` removes are dashed. `move` is a node's action."""
    lines, labels, nodes = [], [], []
    for i, j in WEIGHTS:
        weight, is_cut = six.weights[i, j], cut is not None and cut.in_b[i] != cut.in_b[j]
        state = "absent" if weight == 0 else "cut" if is_cut else ""
        path = "M{:.0f} {:.0f}L{:.0f} {:.0f}".format(*PLACES[i], *PLACES[j])
        width = f"stroke-width:{1.5 + min(weight, 10):.1f}"
        lines.append(tag("path", kind=f"link {state}", d=path, style=width))
        press = pressable(f"Weight {NAMES[i]}–{NAMES[j]}: {number(weight)}", edits[i, j])
        labels.append(pill((PLACES[i] + PLACES[j]) / 2, number(weight), state, **press))
    for node, (x, y) in enumerate(PLACES):
        side = "" if cut is None else "AB"[int(cut.in_b[node])]
        press = pressable(f"Node {NAMES[node]}, in {side}", {**move, "index": node}) if move else {}
        circle = tag("circle", cx=x, cy=y, r=21)
        nodes.append(tag("g", circle, text((x, y), NAMES[node]), kind=f"node {side}", **press))
    return drawing(420, 230, "A graph of six nodes", *lines, *labels, *nodes, kind="six")


def two_cuts(six: SixNodes, edits: Edits) -> str:
    """The least cut beside the least normalized cut."""
    panels = (
        figure(
            graph_drawing(six, edits, cut),
            title,
            f"{_sides(cut)}<br>cut = {sum_of(cut.removed)}<br>Ncut = {_ncut(cut)}",
        )
        for title, cut in (
            ("The least cut", six.by_cut[0]),
            ("The least normalized cut", six.by_ncut[0]),
        )
    )
    return columns(*panels, least=18)


def matrices(six: SixNodes, edits: Edits) -> str:
    def table(matrix: np.ndarray) -> str:
        rows = (
            [name, *(number(value) if value else tag("span", "0", kind="faint") for value in row)]
            for name, row in zip(NAMES, matrix, strict=True)
        )
        return grid(["", *NAMES], rows, "matrix")

    first_row = six.weights[0]
    return columns(
        figure(graph_drawing(six, edits), "The graph"),
        figure(table(six.weights), "W, the weights", "Row i, column j holds the edge i–j."),
        figure(
            table(np.diag(six.graph.degrees)),
            "D, the degrees",
            f"d₁ = {sum_of(first_row[first_row > 0].tolist())}",
        ),
        least=17,
    )


def own_cut(six: SixNodes, edits: Edits, in_b: Sequence[float], move: Action) -> str:
    """The visitor's cut with its calculation, and the best of all 31."""
    cut = six.cut(in_b)
    if len(set(cut.in_b)) == 1:
        lines = ["All the nodes are on one side, so this is not a cut.", "Click a node to move it."]
    else:
        better = sum(other.ncut < cut.ncut - 1e-9 for other in six.all_cuts)
        lines = [
            _sides(cut),
            f"cut(A, B) = {sum_of(cut.removed)}",
            f"assoc(A, V) = {sum_of(cut.degrees[0])}",
            f"assoc(B, V) = {sum_of(cut.degrees[1])}",
            f"Ncut = {_ncut(cut)}",
            f"Cuts with a lower Ncut: <b>{better}</b> of 31",
        ]
    return columns(
        figure(graph_drawing(six, edits, cut, move), "Your cut", "Click a node to move it."),
        figure(box("lines", *(tag("p", line) for line in lines)), "What it costs"),
        least=18,
    ) + _rankings(six)


def _rankings(six: SixNodes) -> str:
    def table(cuts: list[TwoWayCut]) -> str:
        rows = ([_nodes(cut.in_b), number(cut.cut), f"{cut.ncut:.3f}"] for cut in cuts[:4])
        return grid(["B", "cut", "Ncut"], rows, "ranking")

    return columns(
        figure(table(six.by_cut), "The best four of all 31, by cut"),
        figure(table(six.by_ncut), "The best four, by Ncut"),
        least=16,
    )


def eigenvector(six: SixNodes, edits: Edits) -> str:
    cut, vector, nodes = six.spectral_cut, six.vector, np.arange(NODES)
    plot = Plot((-0.5, NODES - 0.5), Plot.around(nodes, vector).up)
    dots = (
        plot.dots(nodes[side], vector[side], f"var(--side-{name})", "large")
        for name, side in (("a", ~cut.in_b), ("b", cut.in_b))
    )
    chart = plot.draw(
        "The second eigenvector, node by node",
        plot.level(six.threshold, "threshold"),
        *dots,
        x_ticks=dict(enumerate(NAMES)),
        y_ticks={each: rounded(each, 2) for each in (vector.min(), six.threshold, vector.max())},
        x_label="node",
    )
    values = ", ".join(
        f"λ{str(index).translate(SUBSCRIPTS)} = {value:.3f}"
        for index, value in enumerate(six.spectrum.values[:3], start=1)
    )
    entries = ", ".join(plots.number(value, ".3f") for value in vector)
    best = six.by_ncut[0]
    verdict = (
        "This is the best of all 31 cuts."
        if cut.ncut <= best.ncut + 1e-9
        else f"The best of all 31 cuts is better: {best.ncut:.3f}."
    )
    return columns(
        figure(chart, "The second eigenvector y and its threshold", f"y = ({entries})<br>{values}"),
        figure(
            graph_drawing(six, edits, cut),
            "The cut that the threshold gives",
            f"Ncut = {_ncut(cut)}<br>{verdict}",
        ),
        least=18,
    )


def _nodes(chosen: np.ndarray) -> str:
    return "{" + ", ".join(NAMES[node] for node in np.flatnonzero(chosen)) + "}"


def _sides(cut: TwoWayCut) -> str:
    a, b = (tag("span", kind=f"swatch {side}") for side in "AB")
    return f"{a}A = {_nodes(~cut.in_b)} &ensp; {b}B = {_nodes(cut.in_b)}"


def _ncut(cut: TwoWayCut) -> str:
    terms = " + ".join(f"{number(cut.cut)}/{number(sum(side))}" for side in cut.degrees)
    return f"{terms} = <b>{cut.ncut:.3f}</b>"
