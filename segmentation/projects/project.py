"""A project: an experiment together with its picture's pixels and the method to run."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from segmentation.arrays import Bytes, Floats, Pixels
from segmentation.boxes import box_in
from segmentation.imaging.images import as_image, check_pixels
from segmentation.imaging.resizing import Shape, check_size, reduce_image, working_shape
from segmentation.imaging.truth import as_truth
from segmentation.methods.registry import ALL_METHODS, method_of
from segmentation.methods.results import Segmentation
from segmentation.methods.segmenting import at_full_size, segment_scene
from segmentation.projects.experiment import Experiment
from segmentation.projects.marks import BoxMark, Layer, with_mark
from segmentation.scribbles import as_scribbles
from segmentation.settings import Settings
from segmentation.stages import Picture


@dataclass(frozen=True, eq=False)
class Project:
    experiment: Experiment
    pixels: Pixels = field(repr=False)  # As stored: uint8 wherever that loses nothing.
    settings: Settings
    other_settings: tuple[Settings, ...] = ()  # Those of the other methods.
    page: str | None = None  # The app's page that it was saved on.

    @classmethod
    def of_arrays(
        cls,
        image: ArrayLike,
        scribbles: ArrayLike,
        settings: Settings,
        truth: ArrayLike | None = None,
        max_side: int | None = None,
    ) -> Self:
        pixels = check_pixels(image)
        working_shape(pixels.shape, max_side)
        method_of(settings)  # It raises if these are not a method's settings.
        labels = as_scribbles(scribbles, pixels.shape)
        marks = (Layer.of(labels),)
        experiment = Experiment(
            "Project",
            pixels.shape[:2],
            marks=with_mark(marks, BoxMark(box_in(settings))),
            truth=None if truth is None else truth_layer(truth, pixels.shape),
            max_side=max_side and int(max_side),
            values=settings.values_by_key(),
        )
        return cls(experiment.with_names_up_to(labels.max()), pixels, settings)

    @classmethod
    def of_experiment(
        cls, experiment: Experiment, pixels: Pixels, method: type[Settings], page: str | None = None
    ) -> Self:
        others = tuple(experiment.settings(m) for m in ALL_METHODS.values() if m is not method)
        return cls(experiment, pixels, experiment.settings(method), others, page)

    @property
    def image(self) -> Floats:
        return as_image(self.pixels)

    @cached_property
    def scribbles(self) -> Bytes:
        return self.experiment.full_size_scribbles()

    @cached_property
    def truth(self) -> Pixels | None:
        return self.experiment.truth.unpack() if self.experiment.truth else None

    @property
    def max_side(self) -> int | None:
        return self.experiment.max_side

    def segment(self, settings: Settings | None = None) -> Segmentation:
        """Replay the whole project, corrections included, with its own settings or with others."""
        settings, experiment = settings or self.settings, self.experiment
        if box := box_in(settings):
            experiment = experiment.changed(marks=with_mark(experiment.marks, BoxMark(box)))
        scene = experiment.scene_on(Picture(reduce_image(self.pixels, experiment.working_shape)))
        result = segment_scene(scene, settings)
        return at_full_size(result, self.pixels, self.scribbles, experiment.box)


def truth_layer(truth: ArrayLike, shape: Shape) -> Layer:
    """A checked true mask. Booleans and bytes are kept exactly as they were given."""
    levels, given = as_truth(truth), np.asarray(truth)
    check_size(levels.shape, shape, "true mask")
    return Layer.of(given if given.dtype in (bool, np.uint8) else levels)
