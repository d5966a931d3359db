"""The lesson that a visitor is building. It is kept with their work, and changes no course."""

from segmentation.errors import SegmentationError
from segmentation.lessons.drafts import Draft
from segmentation.limits import MAX_DRAFT_STEPS
from segmentation.projects.project_files import encode_project
from segmentation.settings import Settings
from segmentation.ui.state.course import BUILT_IN_SAMPLES
from segmentation.ui.state.document import Document
from segmentation.ui.state.journal import make_private_folder
from segmentation.ui.state.links import link_query
from segmentation.ui.state.queues import job_on
from segmentation.ui.state.workspace import Workspace


def draft_of(workspace: Workspace) -> Draft:
    return Draft(workspace.folder / "lesson-1")  # The number is the format's version.


def add_view(
    workspace: Workspace, document: Document, method: type[Settings], page: str, title: str
) -> None:
    """As an address if every server can open it, and otherwise as a project."""
    draft, experiment = draft_of(workspace), document.experiment
    if len(draft.steps()) >= MAX_DRAFT_STEPS:
        raise SegmentationError(f"A lesson built here can have {MAX_DRAFT_STEPS} steps.")
    try:
        make_private_folder(draft.folder)
    except OSError as error:
        raise SegmentationError(f"The server's disk says: {error.strerror}.") from error
    is_built_in = experiment.sample in BUILT_IN_SAMPLES
    if is_built_in and (query := link_query(experiment)):
        draft.add(title, f"/{'' if page == 'start' else page}?{query}")
        return
    with job_on(experiment.shape):
        project = encode_project(document.to_project(method, page))
    workspace.check_room(len(project))
    draft.add(title, project, upload=None if is_built_in else experiment.title)
