"""Homework: the starter files, and feedback on an answers file."""

import streamlit as st

from segmentation import GraphCut
from segmentation.ui.chapters.kit import end_first_screen, previous_and_next
from segmentation.ui.panels.downloads import downloads
from segmentation.ui.panels.header import plain_header
from segmentation.ui.panels.homework import feedback, tasks, upload_answers
from segmentation.ui.state.presenting import is_presenting

plain_header("Homework")
st.markdown(
    "Write the methods yourself, as ten short functions in Python, MATLAB or Octave. Each function "
    "is checked alone, and a known mistake is explained."
)
starting, checking = st.columns(2, gap="large")
with starting:
    st.subheader("1. Fill in the functions", anchor=False)
    st.markdown(
        "In Python, open `homework.ipynb` in Jupyter. It writes `answers.npz`. In MATLAB or "
        "Octave, fill in the files in the folder `matlab`, and run `write_answers`. It writes "
        "`answers.mat`."
    )
    downloads(GraphCut, True, "homework.zip")
with checking:
    st.subheader("2. Check your answers", anchor=False)
    if is_presenting():
        st.markdown("Open the page *Homework* on your own computer, and upload your answers file.")
    else:
        upload_answers()
    st.caption("The file holds numbers, and no code. It is not kept, or sent to your teacher.")
with st.container(key="narrow-feedback"):
    feedback()
end_first_screen()
with st.container(key="narrow-tasks"):
    tasks()
previous_and_next()
