"""Solving the opening strokes together, and then applying each correction in order."""

from collections import deque
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile

import numpy as np

from segmentation.arrays import Bytes, Mask
from segmentation.errors import SegmentationError
from segmentation.methods.corrections.cues import Mistake
from segmentation.methods.corrections.region import Change, pointed_region, separate_strokes
from segmentation.methods.explanation import Explanation
from segmentation.methods.guided_cut.constants import WEIGHTS
from segmentation.methods.registry import method_of
from segmentation.methods.results import CutSegmentation, Segmentation
from segmentation.progress import report
from segmentation.scribbles import BACKGROUND, FOREGROUND
from segmentation.settings import Settings
from segmentation.stages import Picture, Scene, stage
from segmentation.stroke_history import StrokeHistory


@dataclass(frozen=True, eq=False, kw_only=True)
class CorrectableSegmentation(CutSegmentation):
    """Corrections change the labels alone. The costs and the weights stay the opening cut's."""

    changes: tuple[tuple[Change, ...], ...] = field(default=(), repr=False)  # By correction.

    def labels_after(self, count: int) -> Bytes:
        """The working labels after the first `count` corrections."""
        labels = self.working_labels.copy()
        for changes in reversed(self.changes[count:]):
            for window, before, _ in reversed(changes):
                labels[window] = before
        return labels

    @property
    def corrected(self) -> Mask:
        """The working pixels whose label is no longer the opening cut's."""
        return self.working_labels != self.labels_after(0)

    def explain(self, y: int, x: int) -> Explanation:
        why = super().explain(y, x)
        if not self.corrected[y, x]:
            return why
        reason = "a correcting stroke pointed at its region"
        return replace(why, scribble=int(self.scene.scribbles[y, x]), overruled_because=reason)


def history_of(previous: Segmentation, picture: Picture) -> StrokeHistory:
    """The strokes of an earlier result, which must be for this very picture."""
    if not isinstance(previous, Segmentation):
        raise SegmentationError(f"previous must be a result of segment, not {previous!r:.40}.")
    if not np.array_equal(previous.scene.image, picture.image):
        raise SegmentationError(
            "previous is a result for another picture, or for another working size. "
            "Give the same picture and the same max_side as before."
        )
    return previous.scene.history


def with_every_class_in_the_opening(scene: Scene) -> Scene:
    """A new class has no costs to correct with, so its first stroke joins the opening ones."""
    history, count = scene.history, 0
    if max(history.opening.max(), *(each.label for each in history.corrections)) <= BACKGROUND:
        return scene
    for done, correction in enumerate(history.corrections, start=1):
        if correction.label not in history.scribbles(count):
            count = done
    later = StrokeHistory(history.scribbles(count), history.corrections[count:])
    return scene.with_history(later) if count else scene


def solve_and_correct(
    scene: Scene, settings: Settings, previous: Segmentation | None = None
) -> CorrectableSegmentation:
    """A `previous` result for the same picture changes nothing but the time that this takes."""
    if (
        isinstance(previous, CorrectableSegmentation)
        and (previous.settings, previous.scene.box) == (settings, scene.box)
        and np.array_equal(previous.scene.history.opening, scene.history.opening)
    ):
        return replay(scene, previous)
    latest = _latest_result(scene.opening, settings)
    result = replay(scene, latest[0])
    latest.append(result)
    return result


@partial(stage, keep=2)
def _latest_result(opening: Scene, settings: Settings) -> deque[CorrectableSegmentation]:
    """Each replay leaves its result here, so that the next has only the newest stroke to do."""
    try:
        return deque([method_of(settings).run(opening, settings)], maxlen=1)
    except SegmentationError as error:
        if all((opening.scribbles == label).any() for label in (FOREGROUND, BACKGROUND)):
            raise
        raise SegmentationError(
            f"{error} Only opening strokes count for this, so stop correcting first. In Python, "
            "give all the earlier scribbles together with the new ones, or leave out previous."
        ) from error


def replay(scene: Scene, start: CorrectableSegmentation) -> CorrectableSegmentation:
    """Apply the scene's corrections to a result with the same opening, keeping those it shares."""
    history = scene.history
    done = _shared_corrections(history, start.scene.history)
    labels, scribbles = start.labels_after(done), history.scribbles(done)
    all_changes = list(start.changes[:done])
    for correction in history.corrections[done:]:
        report("Applying the corrections", len(all_changes) / len(history.corrections))
        label, changes = correction.label, []
        marked = np.zeros(labels.shape, bool)
        marked.flat[correction.pixels], scribbles.flat[correction.pixels] = True, label
        marked &= labels != label
        weights = WEIGHTS[weights_name(start, label)]
        for stroke in separate_strokes(marked) if marked.any() else ():
            wrong = stroke & (labels != label)
            if wrong.any():  # An earlier piece of the same correction may have mended it.
                mistake = Mistake(scene.image, labels, scribbles, start.costs, label, wrong)
                change = pointed_region(mistake, weights)
                labels[change.window][change.region] = label
                changes.append(change)
        all_changes.append(tuple(changes))
    labels.flags.writeable = False  # Later corrections start from them.
    return replace(
        start, scene=scene, working_labels=labels, changes=tuple(all_changes), enlarged_labels=None
    )


def weights_name(result: Segmentation, label: int) -> str:
    """Objects are compact and backgrounds are not, so the two brushes have their own weights."""
    removes = label == BACKGROUND and result.classes == (FOREGROUND, BACKGROUND)
    return f"{result.settings.name}, {'removing' if removes else 'adding'}"


def _shared_corrections(one: StrokeHistory, other: StrokeHistory) -> int:
    pairs = zip(one.corrections, other.corrections, strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
