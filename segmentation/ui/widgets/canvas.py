"""The drawing surface. Its browser half is `frontend/canvas.js`."""

from collections.abc import Iterator, Sequence

import numpy as np

from segmentation.figures.live.packing import Data
from segmentation.limits import MAX_CLASS_NAME_LETTERS, MAX_STROKE_POINTS
from segmentation.methods.registry import method_of
from segmentation.projects.experiment import TWO_CLASSES
from segmentation.settings import Settings
from segmentation.stages import Scene
from segmentation.ui.state.events import BRUSHES
from segmentation.ui.state.moments import name_call
from segmentation.ui.state.page_parameters.common import PICKED
from segmentation.ui.state.session import document
from segmentation.ui.widgets import live_data
from segmentation.ui.widgets.live import live_figure, photograph, widget

# "foreground" stands for the brushes of all the classes.
SCRIBBLING = ("foreground", "background", "eraser", "pick")
# Each one's title, key and help.
TOOLS = {
    "eraser": ("Eraser", "E", "Rub strokes out"),
    "box": ("Box", "X", "Drag a box round the object, or click to remove it"),
    "pick": ("Why?", "W", "Ask why a pixel got its label. A right-click does so at any time."),
}


def canvas(
    scene: Scene,
    method: type[Settings] | None = None,
    tools: Sequence[str] = SCRIBBLING,
    grey: bool = False,
) -> None:
    """Show a scene. With a method, it is the document's own, and the method's result is live."""
    current = document()
    box = current.experiment.box if "box" in tools else None
    options = {
        "picture": photograph(scene.picture, "canvas", grey),
        "view": f"{current.id} {scene.picture.shape}",
        "tools": list(_described(tools, current.experiment.classes)),
        "box": box
        and (np.reshape(box, (2, 2)) / current.experiment.shape[::-1]).clip(0, 1).tolist(),
        "picked": current.value(PICKED),
        "pixel": name_call(live_data.pointed_pixel),
        "possible": {
            "undo": bool(current.history.done),
            "redo": bool(current.history.undone),
            "clear": True,
        },
        "mostClasses": method_of(method).most_classes if method else 0,
        "longestName": MAX_CLASS_NAME_LETTERS,
        "mostPoints": MAX_STROKE_POINTS,
    }
    if method:
        live_figure("canvas", live_data.labelling, [method], key="canvas", **options)
    else:
        widget("canvas", live_data.strokes_alone(scene), "canvas", options)


def _described(tools: Sequence[str], classes: Sequence[str]) -> Iterator[Data]:
    for name, label in BRUSHES.items():
        if "foreground" in tools and 1 <= label <= len(classes):
            title, key = (
                classes[label - 1],
                "FB"[label - 1] if classes == TWO_CLASSES else str(label),
            )
            yield {
                "name": name,
                "label": label,
                "title": title,
                "key": key,
                "help": f"Mark: {title}",
            }
    for name in filter(TOOLS.__contains__, tools):
        yield {"name": name, **dict(zip(("title", "key", "help"), TOOLS[name], strict=True))}
