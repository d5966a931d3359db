"""Build a lesson: write the text of the steps that were collected, and download the course."""

import streamlit as st

from segmentation import GraphCut
from segmentation.ui.chapters.kit import previous_and_next
from segmentation.ui.panels.downloads import downloads
from segmentation.ui.panels.header import plain_header
from segmentation.ui.panels.lesson_builder import edit_steps

plain_header("Build a lesson")
st.markdown(
    """
1. Set up an experiment on any page, with a sample or with your own picture and strokes.
2. Open *Share*, and press *Add this view to a lesson*. Do this for each step.
3. Write each step's text here. You can use Markdown, and formulas between dollar signs.
4. Download the course, unpack it, and start the app with `segmentation --course FOLDER`.

Only you see these steps. They are saved with your work, and do not change this server's lesson.
"""
)
if edit_steps():
    downloads(GraphCut, True, "course.zip")
else:
    st.info("Your lesson has no steps yet.")
previous_and_next()
