"""The results that pages and downloads show, computed once however many ask for them."""

from segmentation.limits import LIGHT_JOB_PIXELS
from segmentation.methods.graph_cut.settings import SOLVER
from segmentation.methods.guided_cut.networks.files import NETWORKS
from segmentation.methods.guided_cut.settings import GuidedCut
from segmentation.methods.segmenting import segment_scene
from segmentation.projects.experiment import Experiment
from segmentation.settings import SomeSettings
from segmentation.ui.state.cache import shared

shared_result = shared(segment_scene)


def runnable(experiment: Experiment) -> Experiment:
    """A link or a project that names a network never starts its download."""
    network = NETWORKS.get(experiment.settings(GuidedCut).features)
    if network and not network.is_downloaded():
        return experiment.changed({"features": "colour"})
    return experiment


def scene_settings(experiment: Experiment, method: type[SomeSettings]) -> SomeSettings:
    """The settings to run on the experiment's scene, which holds the box itself."""
    return method.from_values(runnable(experiment).values)


def can_preview(experiment: Experiment) -> bool:
    """Slow work is left to the page's own run, which shows its progress and can be stopped."""
    height, width = experiment.working_shape
    return height * width <= LIGHT_JOB_PIXELS and experiment.values[SOLVER.key] == SOLVER.default
