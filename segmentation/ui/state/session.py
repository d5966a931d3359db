"""Finding the visitor's workspace: new, brought back after a reload, or described by a link."""

import re

import streamlit as st

from segmentation.ui.state.document import Document
from segmentation.ui.state.keeping import keep, recall
from segmentation.ui.state.links import linked_document
from segmentation.ui.state.workspace import Workspace
from segmentation.ui.widgets.components import component

_tab_secret = component("tab_secret")


def workspace() -> Workspace:
    return st.session_state["workspace"]


def document() -> Document:
    return workspace().document


def start_session() -> None:
    """Call first in every run. The very first run only asks the tab who it is."""
    if "workspace" not in st.session_state:
        secret = st.session_state.get("tab", {}).get("secret")
        if not (isinstance(secret, str) and re.fullmatch("[0-9a-f]{32}", secret)):
            _tab_secret(key="tab", on_secret_change=lambda: None)
            st.stop()
        found = recall(secret) or Workspace()
        linked, problems = linked_document(st.query_params)
        if linked:
            found.show(linked)
        st.session_state.update(secret=secret, link_problems=problems, workspace=found)
        if linked:  # Or a reload would open the link again, over the work done since.
            st.query_params.clear()
    keep(st.session_state["secret"], workspace())
