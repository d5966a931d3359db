"""Uploaders. A file is read in full before anything changes, so a bad one loses no work."""

from collections.abc import Callable

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from segmentation.errors import SegmentationError
from segmentation.limits import MAX_PROJECT_UPLOAD_MEGABYTES, MAX_UPLOAD_MEGABYTES
from segmentation.methods.registry import method_of
from segmentation.ui.navigation import TITLES, page
from segmentation.ui.state.presenting import is_in_lesson
from segmentation.ui.state.session import show, workspace
from segmentation.ui.state.uploads import add_picture, add_project
from segmentation.ui.widgets.progress_bar import showing_progress
from segmentation.ui.widgets.text import plain


def upload_picture() -> None:
    notes: list[str] = st.session_state.setdefault("picture notes", [])
    while notes:
        st.toast(notes.pop(), icon=":material/info:", duration="long")

    def open_picture(name: str, content: bytes) -> str | None:
        if name.lower().endswith(".zip"):
            return _open_project(name, content)
        show(add_picture(workspace(), name, content, tell=notes.append))
        return None

    if not is_in_lesson():  # A step has its own picture.
        uploader("Upload a picture", open_picture)


def upload_project() -> None:
    uploader("Open a project", _open_project, megabytes=MAX_PROJECT_UPLOAD_MEGABYTES)


def _open_project(name: str, content: bytes) -> str:
    opened, project = add_project(workspace(), name, content)
    show(opened)
    return project.page if project.page in TITLES else method_of(project.settings).page


def uploader(
    label: str,
    use: Callable[[str, bytes], str | None],
    hint: str | None = None,
    megabytes: int = MAX_UPLOAD_MEGABYTES,
) -> None:
    """Hand a new file to `use`, which may name a page to open."""
    uploads = st.session_state.setdefault("uploads", {})
    count, problem = uploads.get(label, (0, None))
    file = st.file_uploader(label, key=f"{label}-{count}", help=hint, max_upload_size=megabytes)
    if file is None:
        if problem:
            st.error(problem)
            uploads[label] = count, None
        return
    destination = problem = None
    with showing_progress():
        try:
            if file.size > megabytes * 2**20:
                raise SegmentationError(f"It is over the limit of {megabytes} MB.")
            destination = use(file.name, file.getvalue())
        except SegmentationError as error:
            problem = plain(f"{file.name} was not loaded. {error}")
        except MemoryError:
            problem = plain(f"{file.name} was not loaded. The server is short of memory just now.")
        # A new key empties the uploader, but Streamlit would hold the file until the visit ends.
        uploads[label] = count + 1, problem
        if context := get_script_run_ctx():
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]
    if destination:
        st.switch_page(page(destination))
    st.rerun()
