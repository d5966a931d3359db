"""An experiment: everything that someone has done with one picture, as one immutable value.

The store, project files, links and undo all save this value, so none of them can forget a part.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import count, islice
from typing import Any, Self

import numpy as np

from segmentation.arrays import Bytes
from segmentation.boxes import Box, scale_box, with_box
from segmentation.errors import SegmentationError
from segmentation.imaging.resizing import working_shape
from segmentation.limits import MAX_CLASSES
from segmentation.projects.marks import (
    Layer,
    Marks,
    StartCorrecting,
    box_of,
    draw_history,
    full_size_scribbles,
)
from segmentation.projects.outlines import Outline
from segmentation.settings import SomeSettings
from segmentation.stages import Picture, Scene
from segmentation.stroke_history import StrokeHistory

TWO_CLASSES = ("Foreground", "Background")


@dataclass(frozen=True)
class Experiment:
    """The picture's pixels are kept beside this value, because they are large and never change."""

    title: str
    shape: tuple[int, int]  # The picture's height and width.
    sample: str | None = None  # The picture's name in the gallery, if it comes from there.
    classes: tuple[str, ...] = TWO_CLASSES  # The names of the labels 1, 2, …
    marks: Marks = ()
    truth: Layer | Outline | None = None
    max_side: int | None = None  # The working size.
    # Every method's settings and each page's own state, by the parameter's key.
    values: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        working_shape(self.shape, self.max_side)
        if not 2 <= len(self.classes) <= MAX_CLASSES:
            raise SegmentationError(f"An experiment must have from 2 to {MAX_CLASSES} classes.")
        if not all(
            isinstance(name, str)
            for name in (self.title, "" if self.sample is None else self.sample, *self.classes)
        ):
            raise SegmentationError("An experiment's title and class names must be text.")
        if isinstance(self.truth, Outline) and self.truth.shape != self.shape:
            raise SegmentationError(
                "The outline of the true mask is for a picture of another size."
            )

    @property
    def working_shape(self) -> tuple[int, int]:
        return working_shape(self.shape, self.max_side)

    @property
    def box(self) -> Box | None:
        return box_of(self.marks)

    @property
    def is_correcting(self) -> bool:
        return any(isinstance(mark, StartCorrecting) for mark in self.marks)

    def scene_on(self, picture: Picture) -> Scene:
        """The marks, drawn on the working copy of the picture."""
        history = draw_history(StrokeHistory(np.zeros(picture.shape, np.uint8)), self.marks)
        return Scene.of(
            picture, history, self.box and scale_box(self.box, self.shape, picture.shape)
        )

    def full_size_scribbles(self) -> Bytes:
        return full_size_scribbles(self.marks, self.shape, self.working_shape)

    def settings(self, method: type[SomeSettings]) -> SomeSettings:
        """As `segment` takes them: a method that can start from a box is given the box."""
        return with_box(method.from_values(self.values), self.box)

    def with_names_up_to(self, label: int) -> Self:
        """A copy in which every class up to `label` has a name."""
        usual = (f"Class {number}" for number in count(len(self.classes) + 1))
        unused = (name for name in usual if name not in self.classes)
        added = islice(unused, max(0, int(label) - len(self.classes)))
        return replace(self, classes=(*self.classes, *added))

    def changed(self, values: Mapping[str, Any] | None = None, **parts: Any) -> Self:
        """A copy with other parts, and with some of the values replaced."""
        return replace(self, values={**self.values, **(values or {})}, **parts)
