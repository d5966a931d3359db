"""Making an experiment from a picture file or a project file."""

import io
import math
from collections.abc import Callable

import numpy as np

from segmentation.errors import SegmentationError
from segmentation.io.pictures import read_picture
from segmentation.limits import DEFAULT_MAX_SIDE, MAX_APP_WORKING_PIXELS
from segmentation.projects.experiment import Experiment
from segmentation.projects.project import Project
from segmentation.projects.project_files import load_project
from segmentation.ui.state.document import PICTURE_FILE, PROJECT_FILE, Document
from segmentation.ui.state.page_parameters.cut_out import values_that_show
from segmentation.ui.state.queues import HEAVY_JOBS
from segmentation.ui.state.samples import SAMPLES, load_sample
from segmentation.ui.state.workspace import Workspace


def add_picture(
    workspace: Workspace, name: str, content: bytes, tell: Callable[[str], object] = print
) -> Document:
    workspace.check_room(len(content))
    with HEAVY_JOBS.turn():
        pixels, notes = read_picture(content)
        experiment = Experiment(
            name, pixels.shape[:2], max_side=DEFAULT_MAX_SIDE, values=workspace.latest_settings()
        )
        document = workspace.create(experiment, PICTURE_FILE, {PICTURE_FILE: content})
        document.use_pixels(pixels)
    for note in notes:
        tell(note)
    return document


def add_project(workspace: Workspace, name: str, content: bytes) -> tuple[Document, Project]:
    workspace.check_room(len(content))
    with HEAVY_JOBS.turn():
        project = load_project(io.BytesIO(content))
        experiment = experiment_to_open(project, name)
        if experiment.sample:
            return workspace.create(experiment, PROJECT_FILE), project
        document = workspace.create(experiment, PROJECT_FILE, {PROJECT_FILE: content})
        document.use_pixels(project.pixels)
    return document, project


def experiment_to_open(project: Project, name: str) -> Experiment:
    """It names a sample only if this server has the same picture under that name."""
    experiment = check_working_size(project.experiment)
    if project.page is None:  # So only its method says what to show.
        experiment = experiment.changed(values_that_show(project.settings), title=name)
    is_sample = experiment.sample in SAMPLES and np.array_equal(
        load_sample(experiment.sample).pixels, project.pixels
    )
    return experiment if is_sample else experiment.changed(sample=None)


def check_working_size(experiment: Experiment) -> Experiment:
    if math.prod(experiment.working_shape) > MAX_APP_WORKING_PIXELS:
        raise SegmentationError(
            f"Its working size is over {MAX_APP_WORKING_PIXELS // 10**6} megapixels, which is the "
            "app's limit. Give it a smaller max_side, or run it with the segmentation command."
        )
    return experiment
