"""Editable polygons on a picture, drawn with streamlit-drawable-canvas."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import streamlit as st

from segmentation.arrays import Floats
from segmentation.errors import SegmentationError
from segmentation.projects.outlines import Polygon
from segmentation.ui.widgets.components import component

SIDE = 720  # The canvas's longer side in its own units. The browser zooms it to fit.
# The fill and the line, by `is_hole`. The line's colour also tells the two kinds apart later.
STYLES = {False: ("rgba(255, 214, 10, 0.3)", "#ffd60a"), True: ("rgba(0, 0, 0, 0.55)", "#00e0ff")}
LINE_WIDTH = 2

_fitting = component("outline_fitting")
Size = tuple[int, int]  # Width and height.


def canvas_size(shape: tuple[int, int]) -> Size:
    height, width = (max(1, round(SIDE * side / max(shape))) for side in shape)
    return width, height


def polygon_canvas(
    picture: bytes, size: Size, start: Sequence[Polygon], draws_holes: bool, key: str
) -> tuple[Polygon, ...]:
    """The polygons on the canvas now. `start` must stay the same for as long as `key` does."""
    from streamlit_drawable_canvas import st_canvas  # It can only be imported in a running app.

    fill, line = STYLES[draws_holes]
    with st.container(key="outline-editor", gap=None, horizontal_alignment="center"):
        drawing = st_canvas(
            fill_color=fill,
            stroke_color=line,
            stroke_width=LINE_WIDTH,
            background_image=picture,
            width=size[0],
            height=size[1],
            drawing_mode="polygon",
            initial_drawing={"objects": [to_shape(polygon, size) for polygon in start]},
            key=key,
        ).json_data
        _fitting(key=f"fit-{key}", data={"width": size[0], "height": size[1]})
    try:
        shapes = [shape for shape in drawing["objects"] if shape["type"] == "Polygon"]
        return tuple(from_shape(shape, size) for shape in shapes)
    except (LookupError, TypeError, ValueError) as error:
        raise SegmentationError("The outline could not be read. Reload the page.") from error


def to_shape(polygon: Polygon, size: Size) -> dict[str, Any]:
    """As Fabric.js, which the canvas is built on, describes a polygon."""
    points = np.multiply(polygon.points, size)
    (left, top), (fill, line) = _centre(points).tolist(), STYLES[polygon.is_hole]
    return {
        "type": "Polygon",
        "points": [{"x": x, "y": y} for x, y in points.tolist()],
        "left": left,
        "top": top,
        "originX": "center",
        "originY": "center",
        "fill": fill,
        "stroke": line,
        "strokeWidth": LINE_WIDTH,
    }


def from_shape(shape: dict[str, Any], size: Size) -> Polygon:
    """Moving, turning or stretching a shape changes how it is placed, and not its points."""
    points = np.array([(point["x"], point["y"]) for point in shape["points"]], float)
    angle, skew_x, skew_y = (math.radians(shape.get(key, 0)) for key in ("angle", "skewX", "skewY"))
    scales = [shape.get(f"scale{a}", 1) * (-1 if shape.get(f"flip{a}") else 1) for a in "XY"]
    turn = np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])
    skew = np.array([[1, math.tan(skew_x)], [0, 1]]) @ [[1, 0], [math.tan(skew_y), 1]]
    placed = (points - _centre(points)) @ (turn @ np.diag(scales) @ skew).T
    fractions = ((placed + np.array([shape["left"], shape["top"]])) / size).round(5)
    return Polygon(fractions.tolist(), is_hole=shape["stroke"] == STYLES[True][1])


def _centre(points: Floats) -> Floats:
    return (points.min(axis=0) + points.max(axis=0)) / 2
