"""The button that fetches DINOv2. Nothing is downloaded until it is pressed."""

import streamlit as st

from segmentation.errors import SegmentationError
from segmentation.methods.guided_cut.cues import dinov2_files
from segmentation.methods.guided_cut.settings import FEATURES
from segmentation.ui.widgets.controls import value_of
from segmentation.ui.widgets.progress_bar import showing_progress
from segmentation.ui.widgets.text import plain


def offer_learned_features() -> None:
    if value_of(FEATURES) != "dinov2" or dinov2_files.is_downloaded():
        return
    if not dinov2_files.is_installed():
        st.info(f"{dinov2_files.HOW_TO_INSTALL} Until then, colour is used.")
        return
    st.info("DINOv2 is not on this machine yet, so colour is used for now.")
    if st.button(f"Download DINOv2 from huggingface.co ({dinov2_files.MODEL_MEGABYTES} MB)"):
        try:
            with showing_progress():
                dinov2_files.download_model()
        except SegmentationError as error:
            st.error(plain(error))
        else:
            st.rerun()
