"""The pictures of Spectral cuts, each with its own settings and its partitions.

A picture's `name` is a choice of `SPECTRAL_PICTURE`. Left out, it is the chosen one.
"""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from segmentation.arrays import Integers
from segmentation.methods.partition_views import compare_thresholds
from segmentation.methods.partitioning import partition
from segmentation.methods.spectral.choices import SMALL_PICTURE_PIXELS
from segmentation.methods.spectral.settings import SpectralCut
from segmentation.methods.spectral.steps import Partition
from segmentation.projects.experiment import Experiment
from segmentation.settings import Parameter
from segmentation.stages import Picture
from segmentation.ui.state.cache import shared
from segmentation.ui.state.document import Document
from segmentation.ui.state.moments import Moment
from segmentation.ui.state.page_parameters.spectral import (
    NOISE_PARAMETERS,
    PICTURE_PARAMETERS,
    SPECTRAL_PICTURE,
)
from segmentation.ui.state.queues import HEAVY_JOBS
from segmentation.workflows.experiments import EXPERIMENTS

MOST_QUICK_NODES = 1000


def spectral_parameters(experiment: Experiment, name: str = "") -> dict[str, Parameter]:
    return PICTURE_PARAMETERS[name or experiment.values[SPECTRAL_PICTURE.key]]


def spectral_settings(
    experiment: Experiment, method: type[SpectralCut], name: str = ""
) -> SpectralCut:
    parameters = spectral_parameters(experiment, name)
    return method(**{field: experiment.values[each.key] for field, each in parameters.items()})


def spectral_picture(document: Document, name: str = "") -> tuple[Picture, Integers | None]:
    """The picture, and its true regions if it is a test."""
    name = name or document.value(SPECTRAL_PICTURE)
    if name == "current":
        return document.picture, None
    return _named_test(name, document.value)


def shown_test(value: Callable[[Parameter], Any]) -> str:
    """The chapter's figures show the chosen picture if it is a test, and otherwise test 2."""
    name = value(SPECTRAL_PICTURE)
    return "test 2" if name == "current" else name


def test_at(moment: Moment, method: type[SpectralCut]) -> tuple[Picture, Integers, Partition]:
    """A test is quick enough to follow a slider. A drag's results stay out of the cache."""
    name = shown_test(moment.value)
    picture, truth = _named_test(name, moment.value)
    own = PICTURE_PARAMETERS[name]
    settings = method(**{field: moment.value(each) for field, each in own.items()})
    if moment.is_draft:
        return picture, truth, partition(picture.image, settings)
    return picture, truth, shared_partition(picture, settings)


def _named_test(name: str, value: Callable[[Parameter], Any]) -> tuple[Picture, Integers]:
    number = int(name.removeprefix("test "))
    return _test_picture(number, *map(value, NOISE_PARAMETERS if EXPERIMENTS[number].noise else ()))


def spectral_result(document: Document, method: type[SpectralCut], name: str = "") -> Partition:
    picture = spectral_picture(document, name)[0]
    return shared_partition(picture, spectral_settings(document.experiment, method, name))


def spectral_results(document: Document, methods: Sequence[type[SpectralCut]]) -> list[Partition]:
    """Of the document's picture, in one turn, so that nobody waits while holding a result."""
    settings = [spectral_settings(document.experiment, method, "current") for method in methods]
    with _turn_for((picture := document.picture).shape, settings[0]):
        return [shared_partition(picture, each) for each in settings]


@shared
def _test_picture(
    number: int, noise: float = 0, kind: str = "multiplicative", seed: int = 0
) -> tuple[Picture, Integers]:
    image, truth = EXPERIMENTS[number].picture(noise, kind, seed)
    return Picture(image), truth


@shared
def shared_partition(picture: Picture, settings: SpectralCut) -> Partition:
    with _turn_for(picture.shape, settings):
        return partition(picture.image, settings)


@shared
def shared_thresholds(result: Partition) -> dict[str, Partition]:
    with _turn_for(result.labels.shape, result.settings):
        return compare_thresholds(result)


def _turn_for(shape: tuple[int, ...], settings: SpectralCut) -> AbstractContextManager[None]:
    """A graph with a node for each pixel can take seconds and a gigabyte."""
    pixels = shape[0] * shape[1]
    is_automatic = settings.graph is None and pixels <= SMALL_PICTURE_PIXELS
    is_of_pixels = is_automatic or settings.graph in ("pixels", "all-pairs")
    return HEAVY_JOBS.turn() if is_of_pixels and pixels > MOST_QUICK_NODES else nullcontext()
