"""The floor for `latency`: a page that only echoes the number of clicks on a box."""

import streamlit as st

ECHO = """
export default function ({ parentElement, data, setStateValue }) {
  const box = parentElement.querySelector(".stage");
  box.dataset.shows = data;
  box.onpointerup = () => setStateValue("clicks", data + 1);
}
"""
BOX = '<div class="stage" style="width: 600px; height: 400px"></div>'

if "echo" not in st.session_state:
    st.session_state["echo"] = st.components.v2.component("echo", html=BOX, js=ECHO)

st.title("Nothing")
clicks = st.session_state.get("canvas", {}).get("clicks") or 0
st.session_state["echo"](key="canvas", data=clicks, on_clicks_change=lambda: None)
