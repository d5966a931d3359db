"""The experiments of More than two classes."""

from itertools import pairwise
from typing import Any

from segmentation.lessons.three_pixels import CLASSES, LABELLINGS, Labels, ThreePixels
from segmentation.methods.graph_cut.settings import GraphCut
from segmentation.ui.chapters.try_it import TryIt, result_of
from segmentation.ui.state.document import Document
from segmentation.ui.state.page_parameters.inside import LAST_STEP
from segmentation.ui.state.page_parameters.many_classes import MOVE, ROW_LABELS, ROW_WEIGHT
from segmentation.ui.state.samples import FOUR_CLASSES


def _first_round_saves_most(document: Document) -> bool:
    energies = [move.energy for move in result_of(document, GraphCut).moves]
    never_rises = all(after <= before for before, after in pairwise(energies))
    return never_rises and energies[0] - energies[4] > 0.95 * (energies[0] - energies[-1])


def _row(labels: Labels, r: float) -> dict[str, Any]:
    return {ROW_LABELS.key: [label - 1 for label in labels], ROW_WEIGHT.key: r}


def _after(document: Document, *alphas: int, start: Labels = ()) -> tuple[float, bool]:
    """The energy after these moves, and whether they have stopped."""
    row = ThreePixels(document.value(ROW_WEIGHT))
    labels = start or tuple(int(each) + 1 for each in document.value(ROW_LABELS))
    for alpha in alphas:
        labels = row.expanded(labels, alpha)
    return row.energy(labels), row.is_stuck(labels)


ROUNDS = TryIt(
    "Four classes, move by move",
    "Press Next four times, so that each class expands once. That first round makes more than 95% "
    "of the whole saving. Later moves only adjust the outlines, and the energy never rises.",
    _first_round_saves_most,
    sample=FOUR_CLASSES,
)
FREE = TryIt(
    "Boundaries that cost nothing",
    "With both λ's at 0, the likeliest classes already have the least energy, so no move changes "
    "any pixel. The specks stay. Drag λ₂ up, and watch them go.",
    lambda document: not any(move.changed for move in result_of(document, GraphCut).moves),
    {"lambda1": 0, "lambda2": 0, MOVE.key: LAST_STEP},
    sample=FOUR_CLASSES,
)
STUCK = TryIt(
    "Get stuck",
    "Expand class 1, and the energy falls from 8 to 7. After that, no class can lower it. Now "
    "click the pixels until they read 2, 3, 3. That labelling costs only 5.",
    lambda document: (
        [_after(document), _after(document, 1), _after(document, start=(2, 3, 3))]
        == [(8, False), (7, True), (5, True)]
    ),
    _row((2, 1, 3), r=4),
    figure="three-pixels",
)
ORDER = TryIt(
    "The order matters",
    "All three pixels start in class 3. Expand class 2, and you reach the minimum, 5. Click the "
    "first pixel back to 3 and expand class 1 instead. You are stuck at 7.",
    lambda document: [_after(document, 2), _after(document, 1)] == [(5, True), (7, True)],
    _row((3, 3, 3), r=4),
    figure="three-pixels",
)
WEAK = TryIt(
    "Weak edges, r = 0.5",
    "Now the pixels hardly hold each other back. Choose any labels, and expand each class once. "
    "You always reach the minimum.",
    lambda document: all(_after(document, *CLASSES, start=each)[0] == 1 for each in LABELLINGS),
    _row((1, 1, 1), r=0.5),
    figure="three-pixels",
)
