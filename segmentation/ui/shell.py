"""What every run does before and around its page."""

import streamlit as st

from segmentation.errors import SegmentationError
from segmentation.ui.navigation import TITLES, page
from segmentation.ui.state.session import start_session
from segmentation.ui.widgets.canvas import receive_events
from segmentation.ui.widgets.controls import receive_moves
from segmentation.ui.widgets.text import plain


def shell() -> None:
    current = st.navigation([page(name) for name in TITLES], position="top")
    st.set_page_config(f"{current.title} · Segmentation Lab", "✂️", layout="wide")
    start_session()
    # Input is taken in here, so that none is lost when the page that sent it has just been left.
    receive_moves()
    receive_events()
    try:
        current.run()
    except SegmentationError as error:
        st.error(plain(error))
