"""Maps of one number for each pixel: costs, evidence and neighbour weights."""

from typing import NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import Colormap
from matplotlib.figure import Figure

from segmentation.arrays import Bytes, Floats
from segmentation.figures.style import BLUE_TO_RED, new_figure
from segmentation.methods.results import CutSegmentation, Segmentation


class Map(NamedTuple):
    title: str
    values: Floats
    colours: Colormap
    low: float
    high: float

    def pixels(self) -> Bytes:
        """The map as RGB above its colour scale: quick enough to redraw on every stroke."""
        levels = (self.values - self.low) * (255 / (self.high - self.low or 1))
        height, width = levels.shape
        scale = np.tile(np.linspace(0, 255, width), (max(1, height // 25), 1))
        indices = np.vstack([levels.clip(0, 255), scale]).astype(np.uint8)
        return self.colours(np.arange(256), bytes=True)[:, :3].take(indices, axis=0)

    @property
    def caption(self) -> str:
        return f"{self.title}, from {self.low:.3g} to {self.high:.3g}".replace("-", "−")


def signed_map(title: str, values: Floats, limit: float | None = None) -> Map:
    """Red above zero, blue below."""
    limit = limit or float(abs(values).max()) or 1.0
    return Map(title, values, BLUE_TO_RED, -limit, limit)


def evidence_map(result: Segmentation) -> Map:
    return signed_map("log p₁ − log p₂", result.costs[..., 1] - result.costs[..., 0], limit=10)


def cost_maps(result: Segmentation) -> list[Map]:
    """Both on one scale, which stops short of the few enormous costs."""
    low, high = np.percentile(result.costs[::4, ::4], (0, 85))
    return [
        Map(title, result.costs[..., index], colormaps["viridis"], float(low), float(high))
        for index, title in enumerate(("Foreground cost q₁", "Background cost q₂"))
    ]


def weight_map(result: CutSegmentation) -> Map:
    """Each pixel's cheaper edge of those to its right and below. Dark is cheap to cut."""
    right, down = result.weights[0].copy(), result.weights[1].copy()
    right[:, -1] = down[-1] = heaviest = max(right.max(), down.max())
    values = np.minimum(right, down)
    return Map("Neighbour weight r", values, colormaps["gray"], 0, float(heaviest))


def map_figure(shown: Map) -> Figure:
    figure = new_figure(6, 4.2)
    axes = figure.add_subplot(title=shown.title, xticks=[], yticks=[])
    figure.colorbar(axes.imshow(shown.values, shown.colours, vmin=shown.low, vmax=shown.high))
    return figure
