"""The RGB cube that can be turned by hand, as a Plotly figure."""

import numpy as np
import plotly.graph_objects as go

from segmentation.arrays import Floats
from segmentation.class_colours import class_colour
from segmentation.errors import SegmentationError
from segmentation.figures.mixtures import ellipsoids, thinned
from segmentation.figures.style import INK, PALE
from segmentation.imaging.images import to_bytes
from segmentation.methods.results import Segmentation
from segmentation.scribbles import class_name, scribbled_colours
from segmentation.stages import Scene


def cube_figure(scene: Scene, result: Segmentation) -> go.Figure:
    """The scribbled colours and each mixture's ellipsoids, for a notebook."""
    if scene.image.ndim == 2:
        raise SegmentationError('A grey picture has no RGB cube. Use all_figures(…)["models"].')
    traces = []
    samples = scribbled_colours(scene.image, scene.scribbles)
    for colours, mixture, label in zip(samples, result.models, result.classes, strict=True):
        colour, name = class_colour(label), class_name(label, result.classes)
        shown = thinned(colours)
        dots = {"size": 2.5, "color": ["#" + rgb.tobytes().hex() for rgb in to_bytes(shown)]}
        traces.append(_points(shown, dots) | {"showlegend": False})
        traces.append(
            _surface(np.array(list(ellipsoids(mixture)))) | {"color": colour, "name": name}
        )
    axes = {
        f"{axis}axis": {
            "title": {"text": name},
            "range": [-0.05, 1.05],
            "tickvals": [0, 0.5, 1],
            "gridcolor": PALE,
        }
        for axis, name in zip("xyz", ("red", "green", "blue"), strict=True)
    }
    view = {"eye": {"x": 0.85, "y": -2.3, "z": 0.65}, "center": {"x": -0.08, "z": -0.17}}
    layout = {
        "scene": {**axes, "aspectmode": "cube", "camera": view},
        "margin": dict.fromkeys("lrtb", 0),
        "legend": {"x": 0, "y": 1},
        "hovermode": False,
        # White in either theme, or dark colours would vanish.
        "paper_bgcolor": "white",
        "font": {"color": INK},
        "template": {},
    }
    # Plotly's validation of these plain dictionaries would take longer than the segmentation.
    return go.Figure({"data": traces, "layout": layout}, _validate=False)


def _coordinates(points: Floats) -> dict[str, Floats]:
    return dict(zip("xyz", points.astype(np.float32).T, strict=True))


def _points(points: Floats, marker: dict[str, object]) -> dict[str, object]:
    return {"type": "scatter3d", "mode": "markers", "marker": marker, **_coordinates(points)}


def _surface(meshes: Floats) -> dict[str, object]:
    """All of a mixture's (K, 3, rows, columns) meshes as one set of triangles."""
    points = np.moveaxis(meshes, 1, 3)
    number = np.arange(points[..., 0].size, dtype=np.int32).reshape(points.shape[:3])
    a, b, c, d = number[:, :-1, :-1], number[:, :-1, 1:], number[:, 1:, :-1], number[:, 1:, 1:]
    corners = {"i": np.append(a, d), "j": np.append(b, c), "k": np.append(c, b)}
    look = {"type": "mesh3d", "opacity": 0.3, "showlegend": True}
    return {**look, **corners, **_coordinates(points.reshape(-1, 3))}
