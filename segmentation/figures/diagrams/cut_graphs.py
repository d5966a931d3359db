"""A small graph drawn with its weights, and with a cut or a flow."""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise

import numpy as np

from segmentation.arrays import Mask
from segmentation.figures.diagrams.cut_layouts import RADIUS, Edge, Layout, Route
from segmentation.figures.diagrams.markup import Action, drawing, number, pill, pressable, tag, text
from segmentation.graph.small_graph import SATURATED, W1, W2, SmallGraph, Step

TERMINALS = {W1: "w₁", W2: "w₂"}
SIDES = {W1: "first", W2: "second"}  # The CSS classes of the two labels.


class GraphDrawing:
    """`edits` says what a press on an edge's number does, and `press` what one on a pixel does."""

    def __init__(
        self,
        graph: SmallGraph,
        layout: Layout,
        edits: Mapping[Edge, Action] | None = None,
        press: Action | None = None,
        names: Sequence[str] = (),
    ) -> None:
        self.graph, self.layout, self.edits, self.press = graph, layout, edits or {}, press
        self.names = names or [str(pixel + 1) for pixel in range(len(layout.pixels))]
        self._edge = cache(self._draw_edge)  # From one step to the next, few edges change.

    def name(self, node: int) -> str:
        return TERMINALS.get(node) or self.names[node]

    def removed(self, mask: Mask) -> list[Edge]:
        """The drawn edges that these labels cut."""
        is_cut = self.graph.cut_edges(mask)
        return [edge for edge in self.layout.routes if is_cut[edge] or is_cut[edge[::-1]]]

    def draw(self, mask: Mask | None = None) -> str:
        return "".join(self.pieces(mask))

    def pieces(self, mask: Mask | None = None, step: Step | None = None) -> list[str]:
        """Cut edges are dashed. With a `step`, arrows show its flow, and full edges stand out."""
        layout, removed = self.layout, set(() if mask is None else self.removed(mask))
        flow = np.zeros_like(self.graph.capacities) if step is None else step.flow
        edges = (self._edge(edge, float(flow[edge]), edge in removed) for edge in layout.routes)
        lines, labels = zip(*edges, strict=True)
        rails = (tag("path", kind=f"rail {SIDES[end]}", d=path) for end, path in layout.rails)
        ground = layout.ground and tag("path", kind="ground", d=layout.ground)
        opening = drawing(layout.width, layout.height, "The graph", ground).removesuffix("</svg>")
        return [
            f'<div class="scrolls">{opening}',
            tag("path", kind="route", d=self._path(step.path) if step else ""),
            "".join(rails),
            *lines,
            *labels,
            "".join(self._nodes(mask)) + "</svg></div>",
        ]

    def _path(self, nodes: Sequence[int]) -> str:
        routes = self.layout.routes
        taken = (routes.get(edge) or routes[edge[::-1]] for edge in pairwise(nodes))
        return "".join(route.rail + _segment(route) for route in taken)

    def _draw_edge(self, edge: Edge, flow: float, is_cut: bool) -> tuple[str, str]:
        """Its line with any arrow, and its label."""
        route, capacity = self.layout.routes[edge], float(self.graph.capacities[edge])
        if capacity == 0 and edge not in self.edits:
            return "", ""
        flows = abs(flow) > SATURATED
        states = {
            SIDES.get(min(edge), "pair"): True,
            "absent": capacity == 0,
            "cut": is_cut and capacity > 0,
            "endless": math.isinf(capacity),
            "flows": flows,
            "full": flows and capacity - abs(flow) <= SATURATED,
        }
        kind = " ".join(state for state, holds in states.items() if holds)
        line = tag("path", kind="link", d=_segment(route)) + _arrow(route, flow) * flows
        words = f"{number(abs(flow))} of {number(capacity)}" if flows else number(capacity)
        action = self.edits.get(edge) if math.isfinite(capacity) else None
        name = f"Edge {self.name(edge[0])}–{self.name(edge[1])}: {words}"
        press = pressable(name, action) if action else {}
        return tag("g", line, kind=kind), pill(route.label, words, kind, **press)

    def _nodes(self, mask: Mask | None) -> list[str]:
        nodes = [
            tag("g", _circle(place, 20), text(place, TERMINALS[end]), kind=f"terminal {SIDES[end]}")
            for end, place in self.layout.terminals.items()
        ]
        for pixel, place in enumerate(self.layout.pixels):
            kind, press = "node", {}
            if mask is not None:
                kind += " first" if mask.flat[pixel] else " second"
                label = "foreground" if mask.flat[pixel] else "background"
                if self.press:
                    action = {**self.press, "index": pixel}
                    press = pressable(f"Pixel {self.names[pixel]}: {label}", action)
            is_scribbled = np.isinf(self.graph.costs.reshape(-1, 2)[pixel]).any()
            ring = _circle(place, RADIUS + 5, "ring") * bool(is_scribbled)
            content = ring + _circle(place, RADIUS) + text(place, self.names[pixel])
            nodes.append(tag("g", content, kind=kind, **press))
        return nodes


def _circle(place: np.ndarray, radius: int, kind: str | None = None) -> str:
    return tag("circle", kind=kind, cx=float(place[0]), cy=float(place[1]), r=radius)


def _segment(route: Route) -> str:
    return "M{:.0f} {:.0f}L{:.0f} {:.0f}".format(*route.start, *route.end)


def _arrow(route: Route, flow: float) -> str:
    """At the end of the edge where the flow arrives."""
    tail, tip = (route.start, route.end) if flow > 0 else (route.end, route.start)
    angle = math.degrees(math.atan2(*(tip - tail)[::-1]))
    place = f"translate({tip[0]:.0f} {tip[1]:.0f}) rotate({angle:.0f})"
    return tag("path", kind="arrow", d="M1 0l-14 -7v14z", transform=place)
