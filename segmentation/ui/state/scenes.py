"""An experiment's scene, made from the last one where that saves drawing and computing again."""

from segmentation.projects.experiment import Experiment
from segmentation.projects.marks import (
    Layer,
    Marks,
    StartCorrecting,
    Stroke,
    box_of,
    draw_on_scene,
    working_scribbles,
)
from segmentation.stages import Picture, Scene
from segmentation.ui.state.cache import shared


class Scenes:
    def __init__(self) -> None:
        self._latest: tuple[Marks, Scene | None] = (), None
        self._draft: tuple[Marks, Scene | None] = (), None

    def of(self, picture: Picture, experiment: Experiment) -> Scene:
        """The same object for as long as the picture and marks stay, so that results are reused."""
        marks = experiment.marks
        if experiment.sample and all(isinstance(mark, Layer) for mark in marks):
            scene = _undrawn_scene(picture, marks)
        else:
            scene = self._drawn_scene(picture, experiment)
        self._latest = marks, scene
        return scene

    def with_stroke(self, picture: Picture, experiment: Experiment, stroke: Stroke) -> Scene:
        """The scene with an unfinished stroke. If that ends there, its results are used again."""
        scene = draw_on_scene(self.of(picture, experiment), (stroke,), experiment.is_correcting)
        self._draft = (*experiment.marks, stroke), scene
        return scene

    def _drawn_scene(self, picture: Picture, experiment: Experiment) -> Scene:
        draft_marks, draft = self._draft
        if draft and draft.picture is picture and draft_marks == experiment.marks:
            return draft
        marks, (earlier_marks, earlier) = experiment.marks, self._latest
        if not (earlier and earlier.picture is picture):
            return experiment.scene_on(picture)
        added = marks[len(earlier_marks) :]
        if marks[: len(earlier_marks)] == earlier_marks and box_of(added) is None:
            was_correcting = StartCorrecting() in earlier_marks
            return draw_on_scene(earlier, added, was_correcting) if added else earlier
        scene = experiment.scene_on(picture)
        # After an undo, this keeps the opening cut and the corrections that remain.
        return earlier.with_history(scene.history) if scene.box == earlier.box else scene


@shared
def _undrawn_scene(picture: Picture, marks: Marks) -> Scene:
    """One scene for everyone who has not drawn on a sample, so that they share its results."""
    return Scene(picture, working_scribbles(marks, picture.shape))
