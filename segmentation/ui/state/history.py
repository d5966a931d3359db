"""An experiment with the steps that led to it, so that they can be undone and redone."""

from collections import deque
from typing import NamedTuple

from segmentation.limits import UNDO_STEPS
from segmentation.projects.experiment import Experiment


class Step(NamedTuple):
    before: Experiment
    after: Experiment


class History:
    def __init__(self, start: Experiment) -> None:
        self.start = self.present = start
        self.done: deque[Step] = deque(maxlen=UNDO_STEPS)
        self.undone: list[Step] = []

    def go_to(self, experiment: Experiment, is_step: bool) -> None:
        """A change of view, such as picking a pixel, is not a step: undo passes it by."""
        if is_step and experiment != self.present:
            self.done.append(Step(self.present, experiment))
            self.undone.clear()
        self.present = experiment

    def undo(self) -> None:
        if self.done:
            self.undone.append(step := self.done.pop())
            self._apply_difference(step.after, step.before)

    def redo(self) -> None:
        if self.undone:
            self.done.append(step := self.undone.pop())
            self._apply_difference(step.before, step.after)

    def _apply_difference(self, old: Experiment, new: Experiment) -> None:
        parts = {name: part for name, part in vars(new).items() if part != getattr(old, name)}
        parts["values"] = {
            key: new.values[key] for key in new.values if new.values[key] != old.values.get(key)
        }
        self.present = self.present.changed(**parts)
