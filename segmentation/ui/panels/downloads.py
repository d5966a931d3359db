"""Download buttons. `ui/state/downloads.py` lists the files, and a route serves them."""

from urllib.parse import urlencode

import streamlit as st

from segmentation.settings import Settings
from segmentation.ui.state.downloads import DOWNLOADS, file_name
from segmentation.ui.state.presenting import is_presenting
from segmentation.ui.state.session import tab
from segmentation.ui.widgets.components import component

EVERYTHING = (
    "mask.png",
    "cut-out.png",
    "labels.tif",
    "areas.csv",
    "scribbles.png",
    "project.zip",
    "figures.zip",
    "script.zip",
    "arrays.npz",
    "arrays.mat",
)
# A mask or a cut-out would show only the first of many classes.
WITH_MANY_CLASSES = {"mask.png": "labels.tif", "cut-out.png": "areas.csv"}

_component = component("downloads", "outbox.js", "buttons.css")


def downloads(
    method: type[Settings], has_result: bool, *names: str, key: str = "downloads", label: str = ""
) -> None:
    """A row of buttons. A single button can be given another `label`."""
    if is_presenting():
        return
    document, query = tab().document, urlencode({"method": method.name, "page": tab().page})
    if len(document.experiment.classes) > 2:
        names = tuple(dict.fromkeys(WITH_MANY_CLASSES.get(name, name) for name in names))
    files = [
        {
            "label": label or DOWNLOADS[name].label,
            "name": file_name(name, document),
            "url": f"lab/download/{document.id}/{name}?{query}",
            "holdsTyping": DOWNLOADS[name].holds_typing,
            "isDisabled": bool(DOWNLOADS[name].methods) and not has_result,
        }
        for name in names
    ]
    _component(key=key, data={"document": document.id, "files": files})


def take_it_home(method: type[Settings], has_result: bool) -> None:
    st.header("Take it home", anchor=False)
    downloads(method, has_result, *EVERYTHING)
