"""Lesson: a step's text and question, beside its live experiment."""

import streamlit as st

from segmentation.ui.panels.lesson import first_screen_of, step_bar, step_text
from segmentation.ui.state.lesson import place

here = place()
step_bar(here)
if here.page:
    text, experiment = st.container(key="step").columns([2, 5], gap="medium")
    with text:
        step_text(here)
    with experiment:
        first_screen_of(here.page)
else:
    with st.container(key="step-alone"):
        step_text(here)
