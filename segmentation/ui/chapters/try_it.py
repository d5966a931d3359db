"""A "Try it": an experiment that one click sets up, with a claim that the tests confirm."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from segmentation.projects.marks import Marks, with_mark
from segmentation.settings import Settings
from segmentation.ui.state.document import Document
from segmentation.ui.state.results import scene_settings, shared_result
from segmentation.ui.state.samples import sample_experiment
from segmentation.ui.state.workspace import TRIAL, Workspace

TOP = "top"


@dataclass(frozen=True, eq=False)
class TryIt:
    title: str
    watch: str  # What to watch for, in Markdown.
    claim: Callable[[Document], Any]  # True if the set-up experiment shows what `watch` says.
    values: Mapping[str, Any] = field(default_factory=dict)
    # With a sample, it is an experiment of its own. Without, it changes the one on screen.
    sample: str | None = None
    marks: Marks = ()
    figure: str = TOP  # The anchor that is scrolled into view.

    @property
    def key(self) -> str:
        return re.sub(r"\W+", "-", self.title.lower()).strip("-")


class Trial(NamedTuple):
    """What the origin of a tried experiment says, so that a reload forgets none of it."""

    key: str
    previous: str  # The experiment that was on screen before.
    home: str  # The last one that was not a trial.


def trial_of(document: Document) -> Trial | None:
    origin = document.origin
    return Trial(*origin.removeprefix(TRIAL).split(" ")) if origin.startswith(TRIAL) else None


def set_up(attempt: TryIt, workspace: Workspace, current: Document) -> Document:
    """The experiment to show. Its set-up is its last step, which one undo takes back."""
    if attempt.sample is None:
        current.edit(attempt.values)
        return current
    _delete_unmarked_trials(workspace, but=current)
    usual = sample_experiment(attempt.sample)
    marks = usual.marks
    for mark in attempt.marks:
        marks = with_mark(marks, mark)
    earlier = trial_of(current)
    trial = Trial(attempt.key, current.id, earlier.home if earlier else current.id)
    # Lists show the title that an experiment was created with.
    start = usual.changed(attempt.values, marks=marks, title=f"Try it: {attempt.title}")
    created = workspace.create(start, TRIAL + " ".join(trial))
    created.edit(title=usual.title)
    return created


def after_undo(workspace: Workspace, current: Document) -> Document | None:
    """The experiment to go back to, if `current` is a trial whose set-up has been undone."""
    if not (trial := trial_of(current)) or current.history.done:
        return None
    return workspace.open(trial.previous) or workspace.open(trial.home)


def _delete_unmarked_trials(workspace: Workspace, but: Document) -> None:
    """A trial is kept only if the visitor has put something on it."""
    for summary in workspace.summaries():
        if summary.is_trial and summary.id != but.id and (old := workspace.open(summary.id)):
            now, start = old.experiment, old.history.start
            if (now.marks, now.truth) == (start.marks, start.truth):
                workspace.delete(old.id)


def result_of(document: Document, method: type[Settings], **changes: Any) -> Any:
    """What a method makes of an experiment, if some of its settings are changed."""
    settings = replace(scene_settings(document.experiment, method), **changes)
    return shared_result(document.scene, settings)
