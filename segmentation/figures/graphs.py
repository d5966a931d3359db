"""Small graphs with their weights, their flow and their cut."""

import itertools
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from segmentation.arrays import Floats, Mask
from segmentation.figures.style import BLUE, GREEN, INK, PALE, RED, YELLOW, bare_axes
from segmentation.graph.small_graph import SATURATED, W1, W2, SmallGraph, Step

# With more pixels than this, the terminal edges are drawn as stubs, which do not cross.
MOST_PIXELS_WITH_TERMINALS = 4
STUBS = {2: np.array([0.34, 0.26]), 4: np.array([0.17, 0.33])}  # Clear of the diagonals, if any.
# With more edges than this, only the ones that carry flow are numbered.
MOST_NUMBERED_EDGES = 90
PAPER: dict[str, Any] = {"boxstyle": "square,pad=0.08", "fc": "white", "lw": 0}


def graph_figure(
    graph: SmallGraph, mask: Mask | None = None, step: Step | None = None, size: float = 4.6
) -> Figure:
    """Edges that `mask` cuts, or else that `step` has saturated, are dotted. Its path is yellow."""
    height, width = graph.shape
    places = np.indices(graph.shape)[::-1].reshape(2, -1).T * np.array([1.25, 1])
    has_terminals = height * width <= MOST_PIXELS_WITH_TERMINALS and step is None
    if has_terminals:  # Seen from the side, so that no edge hides another.
        places = places @ np.array([[1, 0], [-0.55, 0.6]])
    low, high = places.min(axis=0), places.max(axis=0)
    terminals = np.array([[(low[0] + high[0]) / 2, y] for y in (low[1] - 1, high[1] + 1)])
    margin = np.array([0.35, 1.25] if has_terminals else [0.55, 0.55])
    extent = high - low + 2 * margin
    figure, axes = bare_axes(size * extent[0] / extent[1], size)
    axes.set(
        xlim=(low[0] - margin[0], high[0] + margin[0]),
        ylim=(high[1] + margin[1], low[1] - margin[1]),
    )
    font = min(13, 11.5 * size / extent[1]) * (1 if len(graph.weights) == 2 else 0.68)

    stub = STUBS[len(graph.weights)]

    def ends(tail: int, head: int) -> Floats:
        if has_terminals or min(tail, head) >= 0:
            return np.vstack([places, terminals])[[tail, head]]
        return places[head] - [stub, [0, 0]] if tail == W1 else places[tail] + [[0, 0], stub]

    edges = [(a, b) for a, b in np.argwhere(np.triu(graph.capacities[:W1, :W1]) > 0)]
    for pixel in range(len(places)):
        both = (W1, pixel), (pixel, W2)
        edges += [edge for edge in both if has_terminals or graph.capacities[edge] > 0]
    for edge in itertools.pairwise(step.path if step else ()):
        axes.plot(*ends(*edge).T, color=YELLOW, lw=11, solid_capstyle="round", zorder=0)
    _draw_edges(axes, graph, {edge: ends(*edge) for edge in edges}, mask, step, font)

    fills = np.full(len(places), PALE) if mask is None else np.where(mask.ravel(), RED, BLUE)
    axes.scatter(places[:, 0], places[:, 1], s=(1.7 * font) ** 2, c=fills, edgecolors=INK, zorder=3)
    if len(places) == 2:
        for (x, y), name in zip(places, "ts", strict=True):
            axes.text(x, y, name, color="white", size=font, ha="center", va="center")
    if has_terminals:
        for (x, y), colour, name in zip(terminals, (RED, BLUE), ("w₁", "w₂"), strict=True):
            box = {"boxstyle": "round", "fc": "white", "ec": colour, "lw": 2}
            axes.text(x, y, name, color=colour, size=font, ha="center", va="center", bbox=box)
    return figure


def _draw_edges(
    axes: Axes,
    graph: SmallGraph,
    segments: dict[tuple[int, int], Floats],
    mask: Mask | None,
    step: Step | None,
    font: float,
) -> None:
    flow = abs(step.flow) if step else np.zeros_like(graph.capacities)
    if mask is not None:
        broken = graph.cut_edges(mask) | graph.cut_edges(mask).T
    else:
        broken = (flow > 0) & (graph.capacities - flow <= SATURATED)
    colours = [RED if tail == W1 else BLUE if head == W2 else GREEN for tail, head in segments]
    dashes = [(0, (1, 1.4)) if broken[edge] else "solid" for edge in segments]
    lines = list(segments.values())
    axes.add_collection(LineCollection(lines, colors=colours, linestyles=dashes, lw=2, zorder=1))
    for (edge, (start, end)), colour in zip(segments.items(), colours, strict=True):
        if len(segments) > MOST_NUMBERED_EDGES and colour == GREEN and not flow[edge]:
            continue
        text = _number(graph.capacities[edge])
        text = f"{_number(flow[edge])}/{text}" if flow[edge] > SATURATED else text
        is_stub, is_diagonal = (
            np.allclose(end - start, STUBS[len(graph.weights)]),
            (start != end).all(),
        )
        if is_stub:
            along = 0.0 if edge[0] == W1 else 1.0
        else:  # Off centre where two diagonals would cross.
            along = 0.37 if is_diagonal and colour == GREEN and len(graph.weights) == 4 else 0.5
        weight = "bold" if broken[edge] else "normal"
        x, y = start + along * (end - start)
        axes.text(
            x,
            y,
            text,
            color=colour,
            size=font,
            weight=weight,
            ha="center",
            va="center",
            bbox=PAPER,
        )


def _number(value: float) -> str:
    if np.isinf(value):
        return "∞"
    return f"{value:.0f}" if value >= 10 else f"{round(value, 1):g}"
