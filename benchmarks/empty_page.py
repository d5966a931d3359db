"""The floor for `latency`: a canvas and a slider on a page that computes nothing."""

import numpy as np
import streamlit as st

from segmentation.io.files import encode_png
from segmentation.ui.widgets.components import component, data_url

if "canvas_component" not in st.session_state:
    st.session_state["canvas_component"] = component("canvas")
    st.session_state["blank"] = data_url(encode_png(np.zeros((4, 6), bool)))

st.title("Nothing")
position = st.slider("Anything", 0, 10)
confirmed = [event["id"] for event in st.session_state.get("canvas", {}).get("events") or ()]
data = {
    **dict.fromkeys(("picture", "overlay"), st.session_state["blank"]),
    "document": "",
    "shows": f"{position} {confirmed}",
    "width": 600,
    "height": 400,
    "tools": ["foreground", "background"],
    "possible": {},
    "confirmed": confirmed,
    "mostPoints": 1000,
    "style": {"--aspect": 1.5},
}
st.session_state["canvas_component"](key="canvas", data=data, on_events_change=lambda: None)
