"""The picture that Spectral cuts is showing, with its own settings and its partitions."""

from contextlib import nullcontext

from segmentation.arrays import Integers
from segmentation.methods.partitioning import partition
from segmentation.methods.spectral.settings import SpectralCut
from segmentation.methods.spectral.steps import Partition
from segmentation.projects.experiment import Experiment
from segmentation.settings import Parameter
from segmentation.stages import Picture
from segmentation.ui.state.cache import shared
from segmentation.ui.state.document import Document
from segmentation.ui.state.page_parameters.spectral import (
    NOISE,
    NOISE_KIND,
    PICTURE_PARAMETERS,
    SPECTRAL_PICTURE,
)
from segmentation.ui.state.queues import HEAVY_JOBS
from segmentation.workflows.experiments import EXPERIMENTS


def spectral_parameters(experiment: Experiment) -> dict[str, Parameter]:
    return PICTURE_PARAMETERS[experiment.values[SPECTRAL_PICTURE.key]]


def spectral_settings(experiment: Experiment, method: type[SpectralCut]) -> SpectralCut:
    parameters = spectral_parameters(experiment)
    return method(**{name: experiment.values[each.key] for name, each in parameters.items()})


def spectral_picture(document: Document) -> tuple[Picture, Integers | None]:
    """The picture, and its true regions if it is a test."""
    if document.value(SPECTRAL_PICTURE) == "current":
        return document.picture, None
    number = int(document.value(SPECTRAL_PICTURE).removeprefix("test "))
    noise = document.value(NOISE) if EXPERIMENTS[number].noise else 0.0
    return _test_picture(number, noise, document.value(NOISE_KIND))


@shared
def _test_picture(number: int, noise: float, kind: str) -> tuple[Picture, Integers]:
    image, truth = EXPERIMENTS[number].picture(noise, kind)
    return Picture(image), truth


@shared
def shared_partition(picture: Picture, settings: SpectralCut) -> Partition:
    # The automatic graph is always small. A chosen one can take seconds and a gigabyte.
    with HEAVY_JOBS.turn() if settings.graph in ("pixels", "all-pairs") else nullcontext():
        return partition(picture.image, settings)
