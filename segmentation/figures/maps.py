"""Maps of one number for each pixel: costs, evidence and neighbour weights."""

from functools import reduce
from html import escape
from typing import NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import Colormap, to_hex
from matplotlib.figure import Figure

from segmentation.arrays import Bytes, Floats
from segmentation.figures.plots import ticks_in
from segmentation.figures.style import BLUE_TO_RED, new_figure
from segmentation.methods.results import CutSegmentation, Segmentation
from segmentation.scribbles import class_name


class Map(NamedTuple):
    title: str
    values: Floats
    colours: Colormap
    low: float
    high: float

    def pixels(self) -> Bytes:
        """The map as RGB: quick enough to redraw on every stroke."""
        levels = (self.values - self.low) * (255 / (self.high - self.low or 1))
        indices = levels.clip(0, 255).astype(np.uint8)
        return self.colours(np.arange(256), bytes=True)[:, :3].take(indices, axis=0)

    def scale(self) -> str:
        """A colour bar with ticks and the title, as HTML. Values beyond it get its end colours."""
        shades = ",".join(to_hex(shade) for shade in self.colours(np.linspace(0, 1, 11)))
        high = self.high if self.high > self.low else self.low + 1
        places = {
            f"{(tick - self.low) / (high - self.low):.2%}": label
            for tick, label in ticks_in(self.low, high).items()
        }
        ticks = "".join(
            f'<line x1="{x}" x2="{x}" y2="0.3em" stroke="currentColor"/>'
            f'<text x="{x}" y="1.25em" text-anchor="middle">{label}</text>'
            for x, label in places.items()
        )
        return (
            '<div style="margin:0.4em 1em 0;text-align:center">'
            f'<div style="height:0.7em;background:linear-gradient(90deg,{shades});'
            'outline:1px solid #8888"></div><svg style="display:block;width:100%;height:1.5em;'
            f'overflow:visible">{ticks}</svg>{escape(self.title)}</div>'
        )


def signed_map(title: str, values: Floats, limit: float | None = None) -> Map:
    """Red above zero, blue below."""
    limit = limit or float(abs(values).max()) or 1.0
    return Map(title, values, BLUE_TO_RED, -limit, limit)


def evidence_map(result: Segmentation, as_costs: bool = False) -> Map:
    """The first class against the likeliest of the others."""
    first, *others = result.classes
    letter = "q" if as_costs else "log p"
    own = _q(first, letter)
    rival = _q(others[0], letter) if len(others) == 1 else f"the best other {letter}"
    cheapest = reduce(np.minimum, (result.costs[..., label - 1] for label in others))
    title = f"{rival} − {own}" if as_costs else f"{own} − {rival}"
    return signed_map(title, cheapest - result.costs[..., first - 1], limit=10)


def cost_maps(result: Segmentation) -> list[Map]:
    """Each class's, on one scale that stops short of the few enormous costs."""
    columns = np.subtract(result.classes, 1)
    low, high = np.percentile(result.costs[::4, ::4, columns], (0, 85)).tolist()
    titles = [f"{class_name(n, result.classes).capitalize()}: cost {_q(n)}" for n in result.classes]
    return [
        Map(title, result.costs[..., column], colormaps["viridis"], low, high)
        for column, title in zip(columns, titles, strict=True)
    ]


def _q(label: int, letter: str = "q") -> str:
    return letter + "₀₁₂₃₄₅₆₇₈"[label]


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
