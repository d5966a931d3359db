"""Making a document from a sample, a picture file or a project file."""

import io
from functools import cache

import numpy as np

from segmentation.errors import SegmentationError
from segmentation.imaging.resizing import working_shape
from segmentation.io.pictures import read_pixels
from segmentation.limits import MAX_APP_WORKING_PIXELS
from segmentation.methods.grabcut.settings import GrabCut
from segmentation.projects.project_files import load_project
from segmentation.settings import Settings
from segmentation.ui.state.document import Document
from segmentation.ui.state.marks import Marks, Packed
from segmentation.workflows.failures import FAILURES
from segmentation.workflows.samples import PHOTOGRAPHS, Sample, load_photograph

SAMPLE_TITLES = PHOTOGRAPHS | {name: failure.title for name, failure in FAILURES.items()}
FIRST_SAMPLE = next(iter(PHOTOGRAPHS))


@cache
def load_sample(name: str) -> Sample:
    return FAILURES[name].make() if name in FAILURES else load_photograph(name)


def sample_values(name: str | None) -> dict[str, object]:
    """The settings that a sample opens with, where they are its own."""
    return FAILURES[name].fails.values_by_key() if name in FAILURES else {}


def sample_document(name: str) -> Document:
    pixels, scribbles, truth = load_sample(name)
    document = Document(SAMPLE_TITLES[name], pixels, lambda: pixels)
    document.sample, document.values = name, sample_values(name)
    document.history[0] = Marks(Packed.of(scribbles))
    if truth is not None:
        document.load_truth(truth)
    return document


def picture_document(name: str, content: bytes) -> Document:
    return Document(
        name,
        read_pixels(io.BytesIO(content)),
        lambda: read_pixels(io.BytesIO(content)),
        len(content),
    )


def project_document(name: str, content: bytes) -> tuple[Document, Settings]:
    """The document, and the method that it was saved from."""
    project = load_project(io.BytesIO(content))
    if np.prod(working_shape(project.pixels.shape, project.max_side)) > MAX_APP_WORKING_PIXELS:
        raise SegmentationError(
            f"The project works on over {MAX_APP_WORKING_PIXELS // 10**6} megapixels, which is the "
            "app's limit. Save it with a max_side, or run it with the segmentation command."
        )
    document = Document(
        name,
        project.pixels,
        lambda: load_project(io.BytesIO(content)).pixels,
        len(content),
        project.max_side,
    )
    box = None
    for settings in (*project.other_settings, project.settings):
        document.adopt(settings)
        box = settings.box if isinstance(settings, GrabCut) else box
    document.history[0] = Marks(Packed.of(project.scribbles), box=box)
    if project.truth is not None:
        document.load_truth(project.truth)
    return document, project.settings
