"""A picture of twelve pixels beside its affinity matrix, with every entry written out."""

from functools import cache

import numpy as np

from segmentation.figures.diagrams.markup import box, columns, figure, grid, pressable, tag
from segmentation.methods.partitioning import partition
from segmentation.methods.spectral.settings import NormalizedCut

PICTURE = np.array([[0.1, 0.1, 0.9, 0.9], [0.1, 0.3, 0.9, 0.9], [0.1, 0.1, 0.7, 0.9]])
SETTINGS = NormalizedCut(2, sigma_distance=2, sigma_intensity=0.3)


@cache
def row_major(chosen: int, key: str) -> str:
    """The `chosen` pixel's row of W is marked. A press on a pixel sets the value called `key`."""
    weights, width = partition(PICTURE, SETTINGS).weights, PICTURE.shape[1]
    pixels = (
        tag(
            "div",
            f"<b>{node}</b>I = {grey:g}",
            kind="chosen" if node == chosen else None,
            style=f"background:hsl(0 0% {grey:.0%});color:{'#000' if grey > 0.5 else '#fff'}",
            **pressable(f"Pixel {node}", {"set": {key: node}}),
        )
        for node, grey in enumerate(PICTURE.flat)
    )
    names = [str(node) for node in range(PICTURE.size)]
    rows = (
        [name, *(_entry(weight, node == chosen) for weight in weights[node])]
        for node, name in enumerate(names)
    )
    row, column = divmod(chosen, width)
    other = chosen + (1 if column < width - 1 else -1)
    difference = abs(PICTURE.flat[chosen] - PICTURE.flat[other])
    caption = (
        f"The pixel in row {row}, column {column} is node {row} × {width} + {column} = "
        f"<b>{chosen}</b>. Node {other} is 1 pixel away, and its intensity differs by "
        f"{difference:.1f}. Their affinity is<br>exp(−1² / (2 × {SETTINGS.sigma_distance:g}²)) × "
        f"exp(−{difference:.1f}² / (2 × {SETTINGS.sigma_intensity:g}²)) = "
        f"<b>{weights[chosen, other]:.2f}</b>."
    )
    return columns(
        figure(box("pixels", *pixels), "3 × 4 pixels. Click one.", caption),
        figure(grid(["", *names], rows, "heat"), "W has 12 × 12 entries"),
        least=20,
        kind="wide-last",
    )


def _entry(weight: float, is_chosen: bool) -> str:
    kind = "chosen" if is_chosen else None
    return tag("span", f"{weight:.2f}", kind=kind, style=f"--heat:{0.6 * weight:.0%}")
