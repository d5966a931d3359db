"""Putting pictures, charts and source code on a page."""

import inspect
from collections.abc import Callable
from typing import Any

import streamlit as st
from matplotlib.figure import Figure

from segmentation.arrays import Pixels
from segmentation.figures.maps import Map
from segmentation.figures.style import drawing_charts, render_for_page, with_theme
from segmentation.imaging.resizing import resize_labels, working_shape
from segmentation.io.files import encode_jpeg, encode_png
from segmentation.progress import report
from segmentation.ui.state.cache import shared
from segmentation.ui.widgets.components import component, data_url

_figure = component("figure")


@shared
def encode_for_screen(pixels: Pixels, side: int = 640, exact: bool = False) -> bytes:
    """At about `side` pixels. Small pictures are enlarged here, since a browser would blur them."""
    height, width = pixels.shape[:2]
    longest = max(height, width)
    scale = side // longest or side / longest
    if scale != 1:
        pixels = resize_labels(pixels, (max(1, int(height * scale)), max(1, int(width * scale))))
    return encode_png(pixels) if exact or pixels.dtype == bool or scale > 1 else encode_jpeg(pixels)


def show_picture(
    pixels: Pixels, caption: str, side: int = 640, exact: bool = False, height: int | None = None
) -> None:
    """Show uint8 pixels or a mask, as wide as the column unless that would exceed `height`."""
    width = max(80, height * pixels.shape[1] // pixels.shape[0]) if height else "stretch"
    show_encoded(encode_for_screen(pixels, side, exact), caption, caption, width=width)


def show_encoded(
    content: bytes, alt: str, caption: str | None = None, width: Any = "stretch"
) -> None:
    # Inline, it needs no second request, and no address exists at which others could fetch it.
    # A container gives way to a narrower column, which an image of fixed width does not.
    place = st if width == "stretch" else st.container(width=width)
    place.image(data_url(content), caption, alt=alt, width="stretch")


def map_markup(shown: Map, side: int = 640) -> str:
    """A larger map than `side` shows every second value, or fewer."""
    step = -(-max(shown.values.shape) // side)
    thinned = shown._replace(values=shown.values[::step, ::step])
    return picture_markup(thinned.pixels(), exact=thinned.values.size < 100 * 100) + shown.scale()


def picture_markup(pixels: Pixels, exact: bool = False) -> str:
    """For `show_svg`: uint8 pixels or a mask, as wide as their place unless they are very tall."""
    pixels = resize_labels(pixels, working_shape(pixels.shape, 1280))
    content = encode_png(pixels) if exact or pixels.dtype == bool else encode_jpeg(pixels)
    look = "image-rendering:pixelated;" * (max(pixels.shape) < 200)
    return (
        f'<img alt="" src="{data_url(content)}" style="{look}display:block;margin:auto;'
        f'width:min(100%,{30 * pixels.shape[1] / pixels.shape[0]:.3f}em);outline:1px solid #8885">'
    )


@shared
def draw_chart(draw: Callable[..., Figure], *arguments: Any) -> str:
    """Render `draw(*arguments)` once for everyone, unless the visitor moves on while waiting."""
    with drawing_charts:
        report("Drawing")
        return with_theme(render_for_page(lambda: draw(*arguments)))


def show_chart(alt: str, draw: Callable[..., Figure], *arguments: Any, **options: Any) -> None:
    _show_figure(draw_chart(draw, *arguments), alt, **options)


def show_svg(markup: str, alt: str, caption: str | None = None, width: int | None = None) -> None:
    """Show a drawing in the page's font and colours. It is trusted: escape any user's text.

    `alt` must be unique on the page. `width` is the most pixels it takes on a small screen.
    """
    _show_figure(with_theme(markup), alt, caption, width)


def _show_figure(
    markup: str, alt: str, caption: str | None = None, width: int | None = None
) -> None:
    data = {"markup": markup, "alt": alt, "caption": caption, "width": width}
    _figure(key=f"figure-{alt}", data=data)


def show_code(*functions: Callable[..., Any]) -> None:
    """A fold with the source of the functions that made what the page shows."""
    fold = st.expander("Show the code", icon=":material/code:", key="code", on_change="rerun")
    if fold.open:
        for function in functions:
            fold.caption(f"`{function.__module__}`")
            fold.code(inspect.getsource(function), wrap_lines=True)
