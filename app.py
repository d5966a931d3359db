"""Segmentation Lab. Start it with `segmentation`, or with `streamlit run app.py`."""

import streamlit as st

from segmentation.ui.server.lifespan import lifespan
from segmentation.ui.server.middleware import MIDDLEWARE
from segmentation.ui.server.routes import routes
from segmentation.ui.shell import shell

app = st.App(shell, lifespan=lifespan, routes=routes(), middleware=MIDDLEWARE)
