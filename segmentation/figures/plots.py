"""Small charts as HTML and SVG, drawn in about a millisecond, so that they can follow a slider.

Only the curves stretch with the page. The text keeps the page's own size, even on a phone.
"""

from collections.abc import Mapping, Sequence
from html import escape

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from segmentation.figures.style import GREY, INK, PALE, with_theme

Range = tuple[float, float]
_SIDE = 1000  # Of the square in which curves are drawn, before it is stretched.


def number(value: float, form: str = "g") -> str:
    """With a real minus sign, which a value that rounds to zero does not get."""
    sign, digits = "+" * form.startswith("+"), form.lstrip("+")
    return format(value, f"{sign}z{digits}").replace("-", "−").replace("inf", "∞")


def ticks_in(low: float, high: float, most: int = 4, whole: bool = False) -> dict[float, str]:
    found = MaxNLocator(most, steps=[1, 2, 5, 10], integer=whole).tick_values(low, high)
    margin = 1e-9 * (high - low)
    return {
        tick: number(tick, ",.0f" if abs(tick) >= 1000 else ".6g")
        for tick in np.round(found, 12)
        if low - margin <= tick <= high + margin
    }


class Plot:
    def __init__(self, title: str, x_label: str, x: Range, y: Range, height: float = 11) -> None:
        """`title` names the vertical axis, and stands above it. `height` is in lines of text."""
        self.title, self.x_label, self.height = title, x_label, height
        self.x, self.y = (ends if ends[1] > ends[0] else (ends[0], ends[0] + 1) for ends in (x, y))
        self.x_ticks: Mapping[float, str] = ticks_in(*self.x)
        self.y_ticks: Mapping[float, str] = ticks_in(*self.y)
        self.has_equal_scales = False
        self._shapes: list[str] = []
        self._notes: list[str] = []

    def line(
        self, x: ArrayLike, y: ArrayLike, colour: str, width: float = 2.5, dashed: bool = False
    ) -> None:
        dashes = ' stroke-dasharray="7 6"' * dashed
        self._path("M" + " ".join(self._points(x, y)), colour, width, dashes)

    def area(self, x: ArrayLike, y: ArrayLike, colour: str, opacity: float = 0.25) -> None:
        """Fill between a curve and the horizontal axis."""
        x, base = np.asarray(x), self.y[0]
        outline = " ".join(self._points([x[0], *x, x[-1]], [base, *np.asarray(y), base]))
        self._shapes.append(f'<path d="M{outline}Z" fill="{colour}" opacity="{opacity}"/>')

    def dots(
        self, x: ArrayLike, y: ArrayLike, colour: str, size: float = 9, opacity: float = 1
    ) -> None:
        steps = "".join(f"M{point}h0" for point in self._points(x, y))
        self._path(steps, colour, size, f' opacity="{opacity}"')

    def note(self, x: float, y: float, text: str, colour: str = INK, anchor: str = "start") -> None:
        across, down = self._shares(x, y)
        self._notes.append(_text(f"{across:.2%}", f"{down:.2%}", text, anchor, -0.4, colour))

    def html(self) -> str:
        parts = []
        for value, label in self.y_ticks.items():
            down = f"{self._shares(0, value)[1]:.2%}"
            parts.append(f'<line x2="100%" y1="{down}" y2="{down}" stroke="{PALE}"/>')
            parts.append(_text("-0.4em", down, label, "end", 0.35))
        for value, label in self.x_ticks.items():
            across = f"{self._shares(value, 0)[0]:.2%}"
            parts.append(f'<line x1="{across}" x2="{across}" y1="100%" y2="102%" stroke="{GREY}"/>')
            parts.append(_text(across, "100%", label, "middle", 1.3))
        parts.append(f'<line x2="100%" y1="100%" y2="100%" stroke="{GREY}"/>')
        size = f"height:{self.height}em"
        if self.has_equal_scales:
            size = f"aspect-ratio:{np.ptp(self.x) / np.ptp(self.y):.3f}"
        indent = 0.8 + 0.5 * max(map(len, self.y_ticks.values()), default=0)
        return with_theme(
            f'<div style="margin-bottom:0.7em">{self.title}</div>'
            f'<div style="padding:0 0.9em 0 {indent}em">'
            f'<svg style="display:block;width:100%;{size};overflow:visible">{"".join(parts)}'
            f'<svg viewBox="-4 -4 {_SIDE + 8} {_SIDE + 8}" preserveAspectRatio="none" x="-0.4%" '
            f'y="-0.4%" width="100.8%" height="100.8%">{"".join(self._shapes)}</svg>'
            f"{''.join(self._notes)}</svg>"
            f'<div style="margin-top:{1.6 if self.x_ticks else 0.3}em;text-align:center">'
            f"{self.x_label}</div></div>"
        )

    def _shares(self, x: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """How far across and down the plot."""
        across = (np.asarray(x) - self.x[0]) / (self.x[1] - self.x[0])
        return across, (self.y[1] - np.asarray(y)) / (self.y[1] - self.y[0])

    def _points(self, x: ArrayLike, y: ArrayLike) -> list[str]:
        places = _SIDE * np.column_stack(self._shares(x, y)).clip(-20, 20)
        return [f"{across},{down}" for across, down in places.round().astype(int).tolist()]

    def _path(self, steps: str, colour: str, width: float, more: str) -> None:
        self._shapes.append(
            f'<path d="{steps}" fill="none" stroke="{colour}" stroke-linecap="round" '
            f'stroke-linejoin="round" style="stroke-width:{width / 16:.3f}em" '
            f'vector-effect="non-scaling-stroke"{more}/>'
        )


def _text(x: str, y: str, text: str, anchor: str, lower: float, colour: str = GREY) -> str:
    return (
        f'<text x="{x}" y="{y}" dy="{lower}em" text-anchor="{anchor}" style="fill:{colour}">'
        f"{escape(text)}</text>"
    )


def side_by_side(parts: Sequence[str], least_width: float = 15) -> str:
    """Equal columns, which become rows where they would be narrower than `least_width` em."""
    columns = f"repeat(auto-fit,minmax(min(100%,{least_width}em),1fr))"
    cells = "".join(f"<div>{part}</div>" for part in parts)
    return f'<div style="display:grid;grid-template-columns:{columns};gap:1em 1.5em">{cells}</div>'


def legend(entries: Sequence[tuple[str, str, str]]) -> str:
    """Each entry is a name, a colour and a CSS line style, such as "dashed"."""
    keys = "".join(
        f'<span><i style="display:inline-block;width:1.5em;margin:0 0.4em 0.25em 0;'
        f'border-top:0.2em {style} {colour}"></i>{escape(name)}</span>'
        for name, colour, style in entries
    )
    layout = "display:flex;flex-wrap:wrap;justify-content:center;gap:0 1.5em;margin-top:0.5em"
    return with_theme(f'<div style="{layout}">{keys}</div>')


def remark(text: str) -> str:
    """A sentence under a figure. It is HTML, so escape any user's text."""
    return f'<p style="margin:0.7em 0 0;text-align:center">{text}</p>'
