"""The button that fetches a network. Nothing is downloaded until it is pressed."""

import streamlit as st

from segmentation.errors import SegmentationError
from segmentation.methods.guided_cut.networks.files import (
    HOW_TO_INSTALL,
    NOT_INSTALLED,
    Network,
    is_installed,
)
from segmentation.ui.state.visitors import others_can_reach
from segmentation.ui.widgets.progress_bar import showing_progress
from segmentation.ui.widgets.text import plain


def offer_download(network: Network, meanwhile: str = "Until then, colour is used.") -> None:
    if network.is_downloaded():
        return
    if not is_installed():
        # The command holds a path on the server, and is of no use to its visitors.
        st.info(f"{NOT_INSTALLED if others_can_reach() else HOW_TO_INSTALL} {meanwhile}")
        return
    st.info(f"{network.title} has not been downloaded to this machine yet. {meanwhile}")
    if st.button(f"Download {network.title} from huggingface.co ({network.megabytes} MB)"):
        try:
            with showing_progress():
                network.download()
        except SegmentationError as error:
            st.error(plain(error))
        else:
            st.rerun()
