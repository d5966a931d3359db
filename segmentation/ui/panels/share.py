"""Share: a link if one can hold the experiment, and otherwise the project file."""

import streamlit as st

from segmentation.settings import Settings
from segmentation.ui.panels.downloads import downloads
from segmentation.ui.panels.lesson_builder import add_to_lesson
from segmentation.ui.state.links import link_query
from segmentation.ui.state.session import document
from segmentation.ui.widgets.components import component

_copy = component("copy", "buttons.css")


def share(method: type[Settings]) -> None:
    fold = st.popover("Share", icon=":material/link:", key="share", on_change="rerun")
    if not fold.open:
        return
    experiment = document().experiment
    with fold.container(width=420):
        if query := link_query(experiment):
            st.markdown("This link opens this page for anyone, exactly as you see it.")
            _copy(key="link", data={"query": query})
            st.markdown("A project file holds the same, and also opens in Python.")
        else:
            own = "your marks on this picture" if experiment.sample else "your own picture"
            st.markdown(
                f"**Send the project file.** A link cannot carry {own}, but the project holds "
                "everything. Whoever gets it opens it on Start, under *Open a project*."
            )
        downloads(method, False, "project.zip", key="shared-project")
        add_to_lesson(method)
