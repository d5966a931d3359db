"""The measures along a sweep, and what each of its steps changed."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import to_hex, to_rgba_array

from segmentation.arrays import Bytes, Floats
from segmentation.class_colours import CLASS_COLOURS
from segmentation.figures.plots import Plot, legend, side_by_side
from segmentation.figures.style import TEAL
from segmentation.imaging.images import to_rgb_bytes
from segmentation.workflows.sweeps import SweepCell

TITLES = {"Data energy": "Data term, above the lowest", "Smoothness energy": "Smoothness term"}
CHANGED = (255, 214, 10)
_TWO_CLASSES = np.array([[150] * 3, [0] * 3], np.uint8)
_MANY_CLASSES = (95 * to_rgba_array(CLASS_COLOURS)[:, :3]).astype(np.uint8)


def sweep_plots(cells: Sequence[SweepCell], names: Mapping[str, str]) -> str:
    """Each measure against the last swept parameter, with one line for each value of the other."""
    *others, across = cells[0].values
    lines: dict[str, list[int]] = {}
    for index, cell in enumerate(cells):
        name = "".join(f"{names[other]} = {cell.values[other]:g}" for other in others)
        lines.setdefault(name, []).append(index)
    shades = [to_hex(colormaps["viridis"](share)) for share in np.linspace(0.3, 0.9, len(lines))]
    colours = shades if others else [TEAL]
    x = np.array([cell.values[across] for cell in cells])
    plots = []
    for measure in cells[0].measures:
        y = np.array([cell.measures[measure] for cell in cells], float)
        y -= y.min() if measure == "Data energy" else 0
        margin = 0.03 * np.ptp(x)
        reach = x.min() - margin, x.max() + margin
        plot = Plot(TITLES.get(measure, measure), names[across], reach, (0, 1.05 * y.max()), 9)
        for line, colour in zip(lines.values(), colours, strict=True):
            plot.line(x[line], y[line], colour)
            plot.dots(x[line], y[line], colour)
        plots.append(plot.html())
    keys = [(name, colour, "solid") for name, colour in zip(lines, colours, strict=True)]
    return side_by_side(plots) + (legend(keys) if others else "")


def sweep_tile(image: Floats, labels: Bytes, earlier: Bytes | None) -> Bytes:
    """The labels over the picture, and in yellow those that differ from the earlier ones."""
    shades = _TWO_CLASSES if labels.max() <= 2 else _MANY_CLASSES
    tile = to_rgb_bytes(image) // 3 + shades.take(labels - 1, axis=0)
    if earlier is not None:
        tile[labels != earlier] = CHANGED
    return tile
