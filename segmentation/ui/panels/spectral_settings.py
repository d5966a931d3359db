"""The controls of one picture's spectral settings."""

import streamlit as st

from segmentation.ui.state.page_parameters.spectral import NOISE_PARAMETERS, PICTURE_PARAMETERS
from segmentation.ui.widgets.controls import control, controls

BASIC_SETTINGS = "segments", "sigma_distance", "sigma_intensity"
EXPERT_SETTINGS = "graph", "features", "combine", "threshold", "split", "recursive"


def settings_row(name: str, fields: tuple[str, ...], key: str) -> None:
    for column, field in zip(st.columns(len(fields)), fields, strict=True):
        with column:
            control(PICTURE_PARAMETERS[name][field], key=key)


def expert_settings(name: str) -> None:
    fold = st.expander("Expert settings", icon=":material/tune:", key="expert", on_change="rerun")
    if not fold.open:
        return
    with fold:
        settings_row(name, EXPERT_SETTINGS[:3], "expert")
        settings_row(name, EXPERT_SETTINGS[3:], "expert")
        if name in ("test 2", "test 4"):
            controls(*NOISE_PARAMETERS)
