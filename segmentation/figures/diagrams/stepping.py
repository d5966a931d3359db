"""A figure with many frames, all sent at once, so that a step needs no answer from the server."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from segmentation.figures.diagrams.markup import box, pressable, tag


class Frames(NamedTuple):
    pieces: list[str]  # The first frame's markup, in pieces.
    changes: list[dict[int, str]]  # For each later frame, the pieces that differ from the last.

    @classmethod
    def of(cls, frames: Iterable[list[str]]) -> "Frames":
        """Every frame must have the same number of pieces."""
        frames = list(frames)
        changes = [
            {i: new for i, (old, new) in enumerate(zip(*pair, strict=True)) if old != new}
            for pair in pairwise(frames)
        ]
        return cls(frames[0], changes)


def step_buttons(index: int, last: int) -> str:
    moves = {"Start": -last, "Back": -1, "Next": 1, "End": last}
    buttons = (
        tag(
            "button",
            label,
            aria_disabled=str(index == (0 if label in ("Start", "Back") else last)).lower(),
            **pressable(label, {"step": move}),
        )
        for label, move in moves.items()
    )
    return box("switch", *buttons, role="group", aria_label="Steps")
