"""What every run does before and around its page."""

import streamlit as st

from segmentation.errors import SegmentationError
from segmentation.ui.chapters.trying import leave_undone_trial
from segmentation.ui.navigation import TITLES, menu
from segmentation.ui.panels.notices import notices
from segmentation.ui.state.lesson import enter_lesson
from segmentation.ui.state.presenting import follow_address
from segmentation.ui.state.session import start_run, tab
from segmentation.ui.widgets.connection import confirm_events, receive_events
from segmentation.ui.widgets.controls import receive_moves
from segmentation.ui.widgets.progress_bar import page_run, wait_for_turn
from segmentation.ui.widgets.text import plain
from segmentation.ui.widgets.theme import apply_theme


def shell() -> None:
    current = st.navigation(menu(), position="top")
    name = current.url_path or "start"
    st.set_page_config(f"{TITLES[name]} · Segmentation Lab", "✂️", layout="wide")
    with page_run():
        try:
            # Input is taken in first, so that none is lost when its page has just been left.
            has_acted = "tab" in st.session_state and (receive_moves() | receive_events())
            if not has_acted:
                wait_for_turn()
            start_run()
            tab().page, tab().has_acted = name, has_acted
            enter_lesson(name)
            leave_undone_trial()
            follow_address()
            confirm_events()
            apply_theme()
            notices()
            current.run()
        except SegmentationError as error:
            st.error(plain(error))
        except MemoryError:
            st.error(
                "The server is short of memory just now. Try again, or work at a smaller size."
            )
