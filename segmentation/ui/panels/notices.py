"""What is said above the page: a failing disk, a bad link, or a picture on its way."""

from contextlib import suppress

import streamlit as st

from segmentation.errors import SegmentationError
from segmentation.ui.state.session import tab
from segmentation.ui.widgets.progress_bar import showing_progress
from segmentation.ui.widgets.text import plain


def notices() -> None:
    current = tab()
    with st.container(key="notices"):
        if not current.has_cookie:
            st.warning(
                "This browser is blocking the app's cookie, so you cannot download files, and a "
                "reload loses your work. Allow cookies for this site, or open it in its own tab."
            )
        if problem := current.document.journal.problem:
            st.error(
                f"**Your work is not being saved.** The server's disk says: {plain(problem)}. You "
                "can go on, and the work is saved as soon as the disk takes it. To be safe, "
                "download the project under *Share*.",
                icon=":material/save:",
            )
        for problem in current.link_problems:
            st.warning(plain(problem))
        if current.has_resumed:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown("You have opened this link before, so it shows your work on it.")
                st.button(
                    "Show it as it was sent",
                    on_click=_start_again,
                    type="tertiary",
                    icon=":material/replay:",
                )
        if not current.document.is_decoded:
            # The page reports a picture that cannot be read, below the menu that offers others.
            with showing_progress(), suppress(SegmentationError):
                _ = current.document.picture


def _start_again() -> None:
    tab().document.start_again()
    tab().has_resumed = False
