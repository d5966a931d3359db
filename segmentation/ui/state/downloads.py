"""The files that a visitor can take away. Each is made when it is asked for, from the store."""

from collections.abc import Callable
from typing import Any, NamedTuple

from segmentation.figures.collection import all_figures, encode_figures
from segmentation.figures.style import drawing_charts
from segmentation.homework.starter import starter_files
from segmentation.imaging.cutouts import cut_out
from segmentation.io.files import encode_png, zip_files
from segmentation.io.scribble_files import encode_scribbles
from segmentation.io.segment_files import encode_classes, encode_labels
from segmentation.methods.partitioning import enlarge_labels
from segmentation.methods.registry import PARTITION_METHODS, SCRIBBLE_METHODS
from segmentation.methods.results import Segmentation
from segmentation.methods.segmenting import at_full_size
from segmentation.projects.project import Project
from segmentation.projects.project_files import encode_project
from segmentation.stages import Scene
from segmentation.ui.state.cache import shared
from segmentation.ui.state.document import Document
from segmentation.ui.state.drafts import draft_of
from segmentation.ui.state.page_parameters.cut_out import BACKDROP, BACKDROPS, CROP
from segmentation.ui.state.page_parameters.spectral import SPECTRAL_PICTURE
from segmentation.ui.state.queues import HEAVY_JOBS
from segmentation.ui.state.results import runnable, scene_settings, shared_result
from segmentation.ui.state.spectral_results import (
    shared_partition,
    spectral_picture,
    spectral_settings,
)
from segmentation.ui.state.workspace import Workspace
from segmentation.ui.widgets.text import download_name
from segmentation.workflows.class_areas import class_areas, encode_areas
from segmentation.workflows.exports import encode_mat, encode_npz
from segmentation.workflows.scripts import encode_script


class Export(NamedTuple):
    """An experiment, as one method on one page sees it."""

    workspace: Workspace
    document: Document
    method: type[Any]
    page: str

    def runnable_project(self) -> Project:
        experiment = runnable(self.document.experiment)
        return Project.of_experiment(experiment, self.document.pixels(), self.method)

    def working(self) -> tuple[Scene, Segmentation]:
        scene = self.document.scene
        return scene, shared_result(scene, scene_settings(self.document.experiment, self.method))

    def full_size(self, project: Project) -> Segmentation:
        """Enlarged as in Python and on the command line, so that all three agree."""
        result = self.working()[1]
        return at_full_size(result, project.pixels, project.scribbles, project.experiment.box)


class Download(NamedTuple):
    label: str
    make: Callable[[Export], bytes]
    methods: Any = None  # The table of the methods whose result it holds, if it holds one.
    is_of_picture: bool = True  # If so, the file's name begins with the picture's.
    holds_typing: bool = False  # A text field is sent only as the click takes the focus from it.


def _mask(export: Export) -> bytes:
    return encode_png(export.full_size(export.runnable_project()).mask)


def _cut_out(export: Export) -> bytes:
    project = export.runnable_project()
    backdrop, crop = BACKDROPS[export.document.value(BACKDROP)], export.document.value(CROP)
    if export.page != "cut_out":  # Only that page shows these two choices.
        backdrop, crop = None, False
    mask = export.full_size(project).mask
    return encode_png(cut_out(project.pixels, mask, backdrop=backdrop, crop=crop))


def _classes(export: Export) -> bytes:
    return encode_classes(export.full_size(export.runnable_project()).labels)


def _areas(export: Export) -> bytes:
    project = export.runnable_project()
    return encode_areas(class_areas(export.full_size(project).labels, project.experiment.classes))


def _scribbles(export: Export) -> bytes:
    return encode_scribbles(export.document.experiment.full_size_scribbles())


def _project(export: Export) -> bytes:
    return encode_project(export.document.to_project(export.method, export.page))


@shared
def _figures(scene: Scene, result: Segmentation) -> bytes:
    with HEAVY_JOBS.turn(), drawing_charts:
        return encode_figures(all_figures(scene, result))


def _labels(export: Export) -> bytes:
    picture, truth = spectral_picture(export.document)
    result = shared_partition(picture, spectral_settings(export.document.experiment, export.method))
    pixels = export.document.pixels() if truth is None else picture.image
    return encode_labels(enlarge_labels(result, pixels))


@shared
def _starter() -> bytes:
    return zip_files({f"homework/{name}": content for name, content in starter_files().items()})


def _course(export: Export) -> bytes:
    with HEAVY_JOBS.turn():
        return draft_of(export.workspace).encode()


# By the end of the file's name.
DOWNLOADS = {
    "mask.png": Download("Mask", _mask, SCRIBBLE_METHODS),
    "cut-out.png": Download("Cut-out", _cut_out, SCRIBBLE_METHODS),
    "labels.tif": Download("Label picture", _classes, SCRIBBLE_METHODS),
    "areas.csv": Download("Areas (CSV)", _areas, SCRIBBLE_METHODS),
    "scribbles.png": Download("Scribbles", _scribbles),
    "project.zip": Download("Project", _project),
    "figures.zip": Download(
        "Figures (PNG, SVG)", lambda e: _figures(*e.working()), SCRIBBLE_METHODS
    ),
    "script.zip": Download(
        "Python script", lambda e: encode_script(e.runnable_project()), SCRIBBLE_METHODS
    ),
    "arrays.npz": Download(
        "Arrays (.npz)", lambda e: encode_npz(e.working()[1].arrays()), SCRIBBLE_METHODS
    ),
    "arrays.mat": Download(
        "Arrays (.mat)", lambda e: encode_mat(e.working()[1].arrays()), SCRIBBLE_METHODS
    ),
    "labels.png": Download("Labels", _labels, PARTITION_METHODS),
    "homework.zip": Download("Starter files", lambda _: _starter(), is_of_picture=False),
    "course.zip": Download("Course", _course, is_of_picture=False, holds_typing=True),
}


def file_name(name: str, document: Document) -> str:
    download, title = DOWNLOADS[name], document.experiment.title
    if download.methods is PARTITION_METHODS and document.value(SPECTRAL_PICTURE) != "current":
        title = document.value(SPECTRAL_PICTURE)
    return download_name(title, name) if download.is_of_picture else name
