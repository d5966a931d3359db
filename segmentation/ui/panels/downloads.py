"""Downloads. Each is made only when clicked, from the document as it is at that moment."""

import mimetypes
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import streamlit as st

from segmentation.arrays import Mask
from segmentation.figures.collection import all_figures, encode_figures
from segmentation.imaging.cutouts import cut_out
from segmentation.io.files import encode_png
from segmentation.io.scribble_files import encode_scribbles
from segmentation.methods.results import Segmentation
from segmentation.methods.segmenting import segment
from segmentation.projects.project_files import Project, encode_project
from segmentation.settings import Settings
from segmentation.stages import Scene
from segmentation.ui.panels.result_canvas import latest_result, runnable_settings, working_settings
from segmentation.ui.state.document import Document
from segmentation.ui.state.session import document
from segmentation.ui.widgets.display import drawing_charts
from segmentation.ui.widgets.text import download_name
from segmentation.workflows.exports import (
    encode_mat,
    encode_npz,
    encode_script,
)


class Export(NamedTuple):
    """A document as one method sees it."""

    document: Document
    method: type[Settings]

    def project(self) -> Project:
        return self.document.to_project(runnable_settings(self.document, self.method))

    def working(self) -> tuple[Scene, Segmentation]:
        scene = self.document.scene
        return scene, latest_result(scene, working_settings(self.document, self.method))


def full_size_mask(project: Project) -> Mask:
    """By the very call that Python and the command line make, so that all three agree."""
    return segment(project.pixels, project.scribbles, project.settings, project.max_side).mask


def _cut_out(export: Export) -> bytes:
    project = export.project()
    return encode_png(cut_out(project.pixels, full_size_mask(project)))


def _figures(export: Export) -> bytes:
    working = export.working()
    with drawing_charts:
        return encode_figures(all_figures(*working))


DOWNLOADS: dict[str, tuple[str, Callable[[Export], bytes]]] = {
    "Mask": ("mask.png", lambda export: encode_png(full_size_mask(export.project()))),
    "Cut-out": ("cut-out.png", _cut_out),
    "Scribbles": ("scribbles.png", lambda e: encode_scribbles(e.document.marks.at_full_size())),
    "Project": ("project.zip", lambda export: encode_project(export.project())),
    "Figures (PNG, SVG)": ("figures.zip", _figures),
    "Python script": ("script.zip", lambda export: encode_script(export.project())),
    "Arrays (.npz)": ("arrays.npz", lambda e: encode_npz(e.working()[1].arrays())),
    "Arrays (.mat)": ("arrays.mat", lambda e: encode_mat(e.working()[1].arrays())),
}
NEED_NO_MASK = ("Scribbles", "Project")


def download(label: str, suffix: str, make: Callable[[], bytes], disabled: bool = False) -> None:
    mime = mimetypes.guess_type(suffix)[0] or "application/octet-stream"
    name, icon = download_name(document().name, suffix), ":material/download:"
    st.download_button(label, make, name, mime, on_click="ignore", icon=icon, disabled=disabled)


def downloads(method: type[Settings], has_mask: bool, *labels: str) -> None:
    export = Export(document(), method)
    with st.container(horizontal=True, gap="xsmall"):
        for label in labels or DOWNLOADS:
            suffix, make = DOWNLOADS[label]
            download(label, suffix, partial(make, export), not (has_mask or label in NEED_NO_MASK))


def take_it_home(method: type[Settings], has_mask: bool) -> None:
    st.header("Take it home", anchor=False)
    downloads(method, has_mask)
