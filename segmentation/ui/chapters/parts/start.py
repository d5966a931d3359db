"""The figures of Start."""

import numpy as np
import streamlit as st

from segmentation.figures.overlays import overlaid
from segmentation.figures.patch import numbered_patch
from segmentation.figures.plots import remark, side_by_side
from segmentation.imaging.images import to_grey, to_rgb_bytes
from segmentation.methods.gmm.settings import GMM
from segmentation.methods.graph_cut.settings import GraphCut
from segmentation.methods.histogram.settings import Histogram
from segmentation.methods.segmenting import segment
from segmentation.settings import Settings
from segmentation.stages import Picture, Scene
from segmentation.ui.chapters.kit import symbol_key
from segmentation.ui.chapters.trying import figure_anchor
from segmentation.ui.panels import uploads
from segmentation.ui.panels.label_uploads import upload_scribbles
from segmentation.ui.panels.working_size import choose_working_size
from segmentation.ui.state.cache import shared
from segmentation.ui.state.samples import FIRST_SAMPLE, load_sample
from segmentation.ui.state.session import document
from segmentation.ui.widgets.display import picture_markup, show_svg
from segmentation.ui.widgets.live_figures import live_mask

SYMBOLS = symbol_key(
    {
        "$H$, $W$": "The picture's height and width, in pixels",
        "$t$, $T$": "One pixel, and the set of all pixels. Rows and columns are counted from 0.",
        "$x_t$": "The value of pixel $t$: an intensity, or a colour $(R, G, B)$",
        "$y_t$": "The label of pixel $t$: 1 for foreground, and 2 for background",
        "$T_1$, $T_2$": "The pixels scribbled as foreground, and as background",
    }
)


def task() -> None:
    show_svg(_task(), "A picture, its scribbles and its mask")


@shared
def _task() -> str:
    pixels, scribbles, _ = load_sample(FIRST_SAMPLE)
    pictures = {
        "The picture": to_rgb_bytes(pixels),
        "The scribbles: what you give": overlaid(pixels, scribbles, None),
        "The mask: what you get": segment(pixels, scribbles).mask,
    }
    return side_by_side([picture_markup(each) + remark(name) for name, each in pictures.items()])


def numbers() -> None:
    picture = document().picture
    height, width = picture.shape
    pixel = document().picked_pixel(picture.shape) or (height // 2, width // 2)
    caption = (
        f"The pixels of your picture around row {pixel[0]}, column {pixel[1]}. "
        "Right-click the picture at the top to look somewhere else."
    )
    width = 640 if picture.image.ndim == 3 else 320
    show_svg(_numbers(picture, *pixel), "A few pixels with their values", caption, width)


@shared
def _numbers(picture: Picture, y: int, x: int) -> str:
    images = {"Intensities": to_grey(picture.image)}
    if picture.image.ndim == 3:
        images["Colours: red, green and blue"] = picture.image
    return side_by_side(
        [numbered_patch(each, y, x) + remark(name) for name, each in images.items()]
    )


def sizes(scene: Scene) -> str:
    height, width = scene.picture.shape
    first, second = (np.count_nonzero(scene.scribbles == label) for label in (1, 2))
    share = np.count_nonzero(scene.scribbles) / scene.scribbles.size
    return (
        f"At its working size, your picture has $H = {height}$ and $W = {width}$, which makes "
        f"{height * width:,} pixels. $T_1$ has {first:,} of them, and $T_2$ has {second:,}. "
        f"The scribbles cover {share:.1%} of the picture."
    )


def three_methods() -> None:
    figure_anchor("plan")
    methods: tuple[type[Settings], ...] = Histogram, GMM, GraphCut
    for column, method in zip(st.columns(3), methods, strict=True):
        with column:
            live_mask(method, method.title, key=f"plan-{method.name}")


def files() -> None:
    parts = upload_scribbles, uploads.upload_project, choose_working_size
    for column, part in zip(st.columns(3), parts, strict=True):
        with column:
            part()
