"""A few pixels magnified: with their values, or with their labels and the edges that are cut."""

import numpy as np

from segmentation.arrays import Bytes, Floats
from segmentation.class_colours import class_colour
from segmentation.figures.style import YELLOW
from segmentation.graph.reference import grid_edges
from segmentation.imaging.images import to_grey, to_rgb_bytes, with_channels
from segmentation.methods.results import CutSegmentation, Segmentation

CELL = 40  # The side of a pixel in the drawing.


def window_around(shape: tuple[int, ...], y: int, x: int, side: int) -> tuple[slice, slice]:
    top, left = (
        max(0, min(at - side // 2, n - side)) for at, n in zip((y, x), shape, strict=False)
    )
    return slice(top, top + side), slice(left, left + side)


def labelled_patch(result: Segmentation, y: int, x: int, side: int = 5) -> str:
    """Dots give the labels. An edge is as thick as it is heavy, and yellow where it is cut."""
    window = window_around(result.working_labels.shape, y, x, side)
    labels = result.working_labels[window]
    places = CELL * np.indices(labels.shape)[::-1].reshape(2, -1).T + CELL // 2
    parts = []
    if isinstance(result, CutSegmentation):
        pairs, weights = grid_edges(result.weights[:, *window])
        widths = 1 + 3 * weights / (weights.max(initial=0) or 1)
        for (t, s), width in zip(pairs, widths, strict=True):
            is_cut = labels.flat[t] != labels.flat[s]
            parts.append(
                f'<path d="M{places[t, 0]},{places[t, 1]}L{places[s, 0]},{places[s, 1]}" '
                f'stroke="{YELLOW if is_cut else "#fff7"}" stroke-width="{width + is_cut:.1f}"/>'
            )
    for (across, down), label in zip(places, labels.ravel().tolist(), strict=True):
        parts.append(
            f'<circle cx="{across}" cy="{down}" r="8" fill="{class_colour(label)}" stroke="#fff"/>'
        )
    across, down = CELL * (x - window[1].start), CELL * (y - window[0].start)
    for colour, width in ("#fff", 6), ("#000", 3):
        parts.append(
            f'<rect x="{across}" y="{down}" width="{CELL}" height="{CELL}" fill="none" '
            f'stroke="{colour}" stroke-width="{width}"/>'
        )
    return _magnified(to_rgb_bytes(result.scene.image[window]), "".join(parts))


def numbered_patch(image: Floats, y: int, x: int, side: int = 4) -> str:
    """Each pixel with its one or three values written on it."""
    patch = image[window_around(image.shape, y, x, side)]
    parts = []
    for (row, column), grey in np.ndenumerate(to_grey(patch)):
        values = with_channels(patch)[row, column]
        for line, value in enumerate(values):
            down = CELL * (row + 0.58) + 11 * (line - (len(values) - 1) / 2)
            parts.append(
                f'<text x="{CELL * (column + 0.5)}" y="{down}" font-size="10" text-anchor="middle" '
                f'style="fill:{"#000" if grey > 0.5 else "#fff"}">{value:.2f}</text>'
            )
    return _magnified(to_rgb_bytes(patch), "".join(parts))


def _magnified(colours: Bytes, on_top: str) -> str:
    height, width, _ = colours.shape
    squares = "".join(
        f'<rect x="{CELL * x}" y="{CELL * y}" width="{CELL}" height="{CELL}" '
        f'fill="rgb{tuple(colours[y, x].tolist())}" shape-rendering="crispEdges"/>'
        for y, x in np.ndindex(height, width)
    )
    return (
        f'<svg viewBox="0 0 {CELL * width} {CELL * height}" '
        f'style="display:block;width:100%;max-height:24em">{squares}{on_top}</svg>'
    )
