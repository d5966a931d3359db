"""Uploaders. A file is read in full before anything changes, so a bad one loses no work."""

import io
from collections.abc import Callable

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from segmentation.errors import SegmentationError
from segmentation.io.scribble_files import read_scribbles
from segmentation.io.truth_files import read_truth
from segmentation.limits import MAX_PROJECT_UPLOAD_MEGABYTES, MAX_UPLOAD_MEGABYTES
from segmentation.settings import Settings
from segmentation.ui.navigation import go_to_method
from segmentation.ui.state.opening import picture_document, project_document
from segmentation.ui.state.page_parameters import CUTOUT_METHOD
from segmentation.ui.state.session import document, workspace
from segmentation.ui.widgets.text import plain


def upload_picture() -> None:
    def open_picture(name: str, content: bytes) -> Settings | None:
        if name.lower().endswith(".zip"):
            return _open_project(name, content)
        workspace().show_new(picture_document(name, content))
        return None

    _uploader("Upload a picture", open_picture)


def upload_scribbles() -> None:
    _uploader(
        "Load scribbles",
        lambda _, content: document().load_scribbles(read_scribbles(io.BytesIO(content))),
        "Red and blue strokes on a transparent, white or black ground, or the values 0, 1 and 2.",
    )


def upload_truth() -> None:
    _uploader(
        "Load a true mask",
        lambda _, content: document().load_truth(read_truth(io.BytesIO(content))),
        "White for the object, black for the background, and mid-grey for pixels to ignore.",
    )


def upload_project() -> None:
    _uploader("Open a project", _open_project, megabytes=MAX_PROJECT_UPLOAD_MEGABYTES)


def _open_project(name: str, content: bytes) -> Settings:
    opened, settings = project_document(name, content)
    if settings.name in CUTOUT_METHOD.choices:
        opened.values[CUTOUT_METHOD.key] = settings.name
    workspace().show(opened)
    return settings


def _uploader(
    label: str,
    use: Callable[[str, bytes], Settings | None],
    hint: str | None = None,
    megabytes: int = MAX_UPLOAD_MEGABYTES,
) -> None:
    """Hand a new file to `use`, which may name a method whose page should open."""
    uploads = st.session_state.setdefault("uploads", {})
    count, problem = uploads.get(label, (0, None))
    file = st.file_uploader(label, key=f"{label}-{count}", help=hint, max_upload_size=megabytes)
    if file is None:
        if problem:
            st.error(problem)
            uploads[label] = count, None
        return
    method = problem = None
    with st.spinner("Reading the file…"):
        try:
            if file.size > megabytes * 2**20:
                raise SegmentationError(f"It is over the limit of {megabytes} MB.")
            method = use(file.name, file.getvalue())
        except SegmentationError as error:
            problem = plain(f"{file.name} was not loaded. {error}")
        # A new key empties the uploader, but Streamlit would hold the file until the visit ends.
        uploads[label] = count + 1, problem
        if context := get_script_run_ctx():
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
    if method:
        go_to_method(method)
    st.rerun()
