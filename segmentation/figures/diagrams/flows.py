"""A small graph's maximum flow, one path a frame, and then the cut that it proves."""

from dataclasses import replace
from itertools import pairwise

from segmentation.arrays import Mask
from segmentation.figures.diagrams.cut_graphs import GraphDrawing
from segmentation.figures.diagrams.cut_layouts import rail_layout
from segmentation.figures.diagrams.markup import Action, box, number, sum_of
from segmentation.figures.diagrams.small_cuts import Edits, cut_sum, paragraphs, verdict
from segmentation.figures.diagrams.stepping import Frames, step_buttons
from segmentation.graph.reference import has_pymaxflow
from segmentation.graph.small_graph import SATURATED, SmallGraph

MOST_TERMS = 10  # A longer sum is not written out.


def flow_frames(graph: SmallGraph, mask: Mask, edits: Edits, flip: Action, extra: str) -> Frames:
    """`mask` is the visitor's labels for the last frame. `extra` follows every frame's text."""
    is_wide = max(len(number(capacity)) for capacity in graph.capacities.ravel().tolist()) > 2
    layout = rail_layout(graph.shape, len(graph.weights) == 4, is_wide)
    drawn, last = GraphDrawing(graph, layout, edits, flip), len(graph.steps)
    final_flow = replace(graph.steps[-1], path=()) if (mask == graph.best_mask).all() else None
    frames = [
        *((drawn.pieces(step=step), _story(drawn, i)) for i, step in enumerate(graph.steps)),
        (drawn.pieces(mask, final_flow), _conclusion(drawn, mask)),
    ]
    return Frames.of(
        [
            '<div class="bench wide">',
            box("keys", step_buttons(index, last)),
            *pieces,
            '<div class="notes">',
            box("", paragraphs(*lines), aria_live="polite"),
            extra + "</div></div>",
        ]
        for index, (pieces, lines) in enumerate(frames)
    )


def _story(drawn: GraphDrawing, index: int) -> list[str]:
    steps = drawn.graph.steps
    if index == 0:
        return [
            "Think of the edges as pipes, and of each number as the most that its pipe can carry. "
            "How much water can flow from w₁ to w₂?",
            "The thin red and blue lines only bundle the terminals' edges. They have no limit.",
            "Press <b>Next</b> to fill the shortest path that has room.",
            *["Click a number to change it."] * bool(drawn.edits),
            *_shift_note(drawn.graph),
        ]
    before, step = steps[index - 1 : index + 1]
    edges = list(pairwise(step.path))
    rooms = ", ".join(number(drawn.graph.capacities[edge] - before.flow[edge]) for edge in edges)
    turned = [
        f"Water was flowing from {drawn.name(head)} to {drawn.name(tail)}. This path <b>pushes "
        "it back</b>, which is why that edge has more room than its weight."
        for tail, head in edges
        if before.flow[tail, head] < -SATURATED
    ]
    return [
        f"<b>Path {index} of {len(steps) - 1}:</b> {' → '.join(map(drawn.name, step.path))}",
        f"Its edges had room for {rooms}. The least of these is <b>{number(step.amount)}</b>, so "
        "that much is sent.",
        *turned[:1],
        f"The flow is now {sum_of([before.total, step.amount])}.",
        "“2 of 5” means that 2 flows in an edge of weight 5. A filled label marks a full edge.",
    ]


def _conclusion(drawn: GraphDrawing, mask: Mask) -> list[str]:
    graph = drawn.graph
    flow, cut = number(graph.steps[-1].total), number(graph.cut_value(mask))
    terms = cut_sum(drawn, mask)
    lines = [
        f"No path has room left, so the <b>maximum flow is {flow}</b>."
        + (f" PyMaxflow finds {number(graph.pymaxflow_value())}." if has_pymaxflow() else ""),
        f"The dashed edges cost {terms if terms.count('+') < MOST_TERMS else cut}. "
        + verdict(graph, mask),
        "A red pixel has lost its edge to w₁, so it is foreground. "
        "<b>Try to beat the cut:</b> click pixels to change their labels.",
    ]
    if shift := -graph.shifts.sum():
        energy = number(graph.energy(mask))
        lines.insert(2, f"Energy is cut minus shift: {cut} − {number(shift)} = {energy}.")
    return lines


def _shift_note(graph: SmallGraph) -> list[str]:
    if not (shift := -graph.shifts.sum()):
        return []
    return [
        "A pipe's capacity cannot be negative. So where a cost was negative, both of that pixel's "
        f"costs were raised by the same amount. In all, this shift is {number(shift)}."
    ]
