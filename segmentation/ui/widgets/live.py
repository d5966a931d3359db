"""Widgets whose browser halves are modules in `frontend/`, and figures that follow the hand."""

import hashlib
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np
import streamlit as st

from segmentation.class_colours import CLASS_COLOURS
from segmentation.figures.live.packing import Data
from segmentation.imaging.images import to_bytes, to_grey
from segmentation.imaging.resizing import reduce_image, working_shape
from segmentation.io.files import encode_jpeg, encode_png
from segmentation.stages import Picture
from segmentation.ui.state.cache import shared
from segmentation.ui.state.moments import Moment, call, name_call
from segmentation.ui.state.results import can_preview
from segmentation.ui.state.session import document, tab
from segmentation.ui.widgets.components import FRONTEND, data_url

LARGEST_SIDE = 1280  # Of pictures and labels that are sent to the browser.
# Below this, single pixels are on show, and JPEG would smear them.
LOSSLESS_PIXELS = 300 * 300


def live_figure(
    module: str,
    function: Callable[..., Any],
    arguments: Sequence[Any] = (),
    *,
    key: str | None = None,
    **options: Any,
) -> None:
    """Draw `function(moment, *arguments)` with `frontend/<module>.js`, and again during a drag.

    The arguments may be classes or functions. The options go to the module's `draw`.
    """
    moment, name = Moment(document()), name_call(function, *arguments)
    data = call(name, moment)
    source = {"name": name, "uses": sorted(moment.uses)} if can_preview(moment.experiment) else None
    widget(module, data, key or name, options, source=source, revision=moment.revision)


def live_markup(function: Callable[[Moment], str], key: str | None = None) -> None:
    """A live figure that `function` returns as HTML or SVG. It must escape any text of a user's."""
    live_figure("markup", function, key=key)


def widget(module: str, data: Any, key: str, options: Data | None = None, **more: Any) -> None:
    """Draw `data` with `frontend/<module>.js`."""
    state = {"document": document().id, "confirmed": tab().confirmed}
    _component(module)(key=key, data={"data": data, "options": options or {}, **state, **more})


def photograph(picture: Picture, key: str, grey: bool = False) -> Data:
    """Send a picture, and return the option that stands for it.

    It has a component of its own. That never changes, so Streamlit sends it only once.
    """
    data = _photograph_data(picture, grey)
    _component("photograph", isolate_styles=False)(key=f"photograph-{key}", data={"data": data})
    return {"photograph": data["id"]}


@shared
def _photograph_data(picture: Picture, grey: bool) -> Data:
    image = reduce_image(picture.image, working_shape(picture.shape, LARGEST_SIDE))
    encode = encode_png if np.prod(picture.shape) < LOSSLESS_PIXELS else encode_jpeg
    content = encode(to_bytes(to_grey(image) if grey else image))
    return {"id": hashlib.sha256(content).hexdigest()[:16], "url": data_url(content)}


@cache
def _component(module: str, isolate_styles: bool = True) -> Any:
    def read(*names: str) -> str:
        paths = (FRONTEND / name for name in names)
        return "".join(path.read_text("utf-8") for path in paths if path.exists())

    colours = "".join(f"--class-{n}: {colour};" for n, colour in enumerate(CLASS_COLOURS, 1))
    shared_styles = f":host {{ {colours} }}\n{read('module.css')}" if isolate_styles else ""
    place = f'data-module="{module}" data-folder="lab/frontend/{_frontend_version()}"'
    return st.components.v2.component(
        module,
        html=f"<div {place}>\n{read(f'{module}.html')}</div>",
        css=shared_styles + read(f"{module}.css"),
        js=read("outbox.js", "module.js"),
        isolate_styles=isolate_styles,
    )


@cache
def _frontend_version() -> str:
    """It is part of each module's address, so that a browser can keep the modules for ever."""
    scripts = b"".join(path.read_bytes() for path in sorted(FRONTEND.rglob("*.js")))
    return hashlib.sha256(scripts).hexdigest()[:12]
