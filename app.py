"""Segmentation Lab. Start it with `segmentation`, or with `streamlit run app.py`."""

import streamlit as st

from segmentation.ui.server.application import MIDDLEWARE, lifespan
from segmentation.ui.shell import shell

app = st.App(shell, lifespan=lifespan, middleware=MIDDLEWARE)
