"""The pictures that every visitor can open. Each is decoded when it is first needed."""

from collections.abc import Callable, Mapping
from functools import partial
from types import MappingProxyType
from typing import Any, NamedTuple

from segmentation.arrays import Pixels
from segmentation.errors import SegmentationError
from segmentation.imaging.resizing import reduce_image
from segmentation.lessons.four_classes import STROKES, four_classes
from segmentation.limits import DEFAULT_MAX_SIDE
from segmentation.projects.experiment import TWO_CLASSES, Experiment
from segmentation.projects.marks import Layer
from segmentation.projects.project import truth_layer
from segmentation.stages import Picture
from segmentation.ui.state.cache import shared
from segmentation.ui.state.page_parameters import with_every_value
from segmentation.ui.state.queues import job_on
from segmentation.workflows.failures import FAILURES
from segmentation.workflows.samples import PHOTOGRAPHS, Sample, load_photograph


class GalleryItem(NamedTuple):
    title: str
    load: Callable[[], Sample]
    values: Mapping[str, Any] = MappingProxyType({})  # The settings that it opens with, if its own.
    is_listed: bool = True  # If not, only a lesson's step opens it.
    classes: tuple[str, ...] = TWO_CLASSES


FOUR_CLASSES = "four_classes"
SAMPLES = {
    **{
        name: GalleryItem(title, partial(load_photograph, name))
        for name, title in PHOTOGRAPHS.items()
    },
    FOUR_CLASSES: GalleryItem("Coffee, four classes", four_classes, classes=tuple(STROKES)),
    **{
        name: GalleryItem(failure.title, failure.make, failure.fails.values_by_key())
        for name, failure in FAILURES.items()
    },
}
FIRST_SAMPLE = next(iter(SAMPLES))


@shared
def load_sample(name: str) -> Sample:
    return SAMPLES[name].load()


@shared
def sample_experiment(name: str) -> Experiment:
    pixels, scribbles, truth = load_sample(name)
    experiment = Experiment(
        SAMPLES[name].title,
        pixels.shape[:2],
        sample=name,
        classes=SAMPLES[name].classes,
        marks=(Layer.of(scribbles),),
        truth=None if truth is None else truth_layer(truth, pixels.shape),
        max_side=DEFAULT_MAX_SIDE,
        values=SAMPLES[name].values,
    )
    return with_every_value(experiment.with_names_up_to(scribbles.max()))


def sample_pixels(name: str, shape: tuple[int, int]) -> Pixels:
    """Stored work may name a course's picture that has since been removed or replaced."""
    if name not in SAMPLES or (pixels := load_sample(name).pixels).shape[:2] != shape:
        raise SegmentationError(
            f"The sample {name!r:.60} is no longer in the gallery. Your work on it is kept, and "
            "will open when the picture is back. Choose another picture for now."
        )
    return pixels


@shared
def sample_picture(name: str, shape: tuple[int, int], working_shape: tuple[int, int]) -> Picture:
    with job_on(shape):
        return Picture(reduce_image(sample_pixels(name, shape), working_shape))
