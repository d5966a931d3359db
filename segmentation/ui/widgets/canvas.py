"""The drawing surface: a Streamlit component whose browser half is in `frontend/`."""

from collections.abc import Sequence

import numpy as np

from segmentation.arrays import Mask
from segmentation.figures.overlays import overlay
from segmentation.figures.style import BLUE, RED
from segmentation.imaging.images import to_bytes
from segmentation.imaging.resizing import reduce_image, resize_labels, working_shape
from segmentation.io.files import encode_jpeg, encode_png
from segmentation.limits import MAX_STROKE_POINTS
from segmentation.scribbles import reduce_scribbles
from segmentation.stages import Picture, Scene
from segmentation.ui.state.cache import shared
from segmentation.ui.state.page_parameters.common import PICKED
from segmentation.ui.state.session import document, tab
from segmentation.ui.widgets.components import component, data_url

SCRIBBLING = ("foreground", "background", "eraser", "pick")
LARGEST_SIDE = 1280
# Below this, single pixels are on show, and JPEG would smear them.
LOSSLESS_PIXELS = 300 * 300

_component = component("canvas", "outbox.js")


def canvas(
    scene: Scene,
    mask: Mask | None = None,
    shows: str = "",
    tools: Sequence[str] = SCRIBBLING,
) -> None:
    """Show a scene with its mask. `shows` names the mask."""
    current = document()
    height, width = working_shape(scene.picture.shape, LARGEST_SIDE)
    box = current.experiment.box if "box" in tools else None
    data = {
        "document": current.id,
        "picture": _picture_url(scene.picture),
        "overlay": _overlay_url(scene, mask),
        "shows": shows,
        "width": width,
        "height": height,
        "tools": list(tools),
        "box": box
        and (np.reshape(box, (2, 2)) / current.experiment.shape[::-1]).clip(0, 1).tolist(),
        "picked": current.value(PICKED),
        "possible": {
            "undo": bool(current.history.done),
            "redo": bool(current.history.undone),
            "clear": True,
        },
        "confirmed": tab().confirmed,
        "mostPoints": MAX_STROKE_POINTS,
        "style": {
            "--aspect": width / height,
            "--foreground": RED,
            "--background": BLUE,
        },
    }
    _component(key="canvas", data=data)


@shared
def _overlay_url(scene: Scene, mask: Mask | None) -> str:
    shape = working_shape(scene.picture.shape, LARGEST_SIDE)
    if mask is not None and mask.shape != shape:
        mask = resize_labels(mask, shape)
    return data_url(encode_png(overlay(reduce_scribbles(scene.scribbles, shape), mask)))


@shared
def _picture_url(picture: Picture) -> str:
    pixels = to_bytes(reduce_image(picture.image, working_shape(picture.shape, LARGEST_SIDE)))
    encode = encode_png if np.prod(picture.shape) < LOSSLESS_PIXELS else encode_jpeg
    return data_url(encode(pixels))
