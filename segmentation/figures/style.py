"""One table of colours for every view, and the canvas that every chart starts from."""

import io
import re
import threading
from collections.abc import Callable
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

RED, BLUE, TEAL, AMBER, YELLOW = "#d62728", "#1f66d0", "#0b7a6b", "#b86e00", "#ffd60a"
INK, GREY, PALE, PAPER = "#20242c", "#565e6c", "#d5d9e0", "#fffffe"
# What each colour becomes on a light page and on a dark one.
THEMED = {
    "red": (RED, "#ff6f66"),
    "blue": (BLUE, "#62a4ff"),
    "teal": (TEAL, "#2fc4ad"),
    "amber": (AMBER, "#f5b23c"),
    "ink": (INK, "#f2f4f8"),
    "grey": (GREY, "#b4bbc8"),
    "pale": (PALE, "#3a404c"),
    "paper": (PAPER, "#16181d"),
}
BLUE_TO_RED = LinearSegmentedColormap.from_list("evidence", [BLUE, "white", RED])

SCREEN_DPI = 110
_ON_A_PAGE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "",
    "savefig.transparent": True,
    "font.size": 11.5,
    "axes.titlesize": "medium",
    **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), INK),
    **{"axes.edgecolor": GREY, "legend.facecolor": PAPER, "legend.edgecolor": PALE},
}

# Matplotlib is not safe across threads, so a server holds this while it draws.
drawing_charts = threading.Lock()


def new_figure(width: float, height: float) -> Figure:
    """Not through pyplot, whose global state every visitor's thread would share."""
    return Figure(figsize=(width, height), dpi=SCREEN_DPI)


def panels(
    count: int, width: float, height: float, left: float = 0.8, top: float = 0.3, **options: Any
) -> tuple[Figure, list[Axes]]:
    """A row of plots. Margins are given in inches: an automatic layout would triple the time."""
    figure = new_figure(width, height)
    margins = {
        "left": left / width,
        "right": 1 - 0.22 / width,
        "top": 1 - top / height,
        "bottom": 0.56 / height,
        "wspace": (left + 0.1) / (width / count - left),
    }
    row = list(figure.subplots(1, count, squeeze=False, gridspec_kw=margins, **options)[0])
    for axes in row:
        axes.spines[["top", "right"]].set_visible(False)
        axes.locator_params(nbins=4)
    return figure, row


def bare_axes(width: float, height: float) -> tuple[Figure, Axes]:
    """For diagrams: equal scales, with no frame and no ticks."""
    figure = new_figure(width, height)
    axes = figure.add_axes((0, 0, 1, 1), aspect="equal", xticks=[], yticks=[])
    axes.set_axis_off()
    return figure, axes


def render(figure: Figure, file_format: str = "png", dpi: int = SCREEN_DPI) -> bytes:
    buffer = io.BytesIO()
    options = {"pil_kwargs": {"compress_level": 1}} if file_format == "png" else {}
    figure.savefig(buffer, format=file_format, dpi=dpi, **options)  # type: ignore[arg-type]
    return buffer.getvalue()


def render_for_page(draw: Callable[[], Figure]) -> str:
    """As SVG whose text is real text, so that the page gives it its font."""
    with rc_context(_ON_A_PAGE):
        svg = render(draw(), "svg", 2 * SCREEN_DPI).decode()
    return re.sub(r"<metadata>.*?</metadata>", "", svg[svg.index("<svg") :], flags=re.S)


def with_theme(markup: str) -> str:
    """Replace the colours above by the page's variables, which follow its theme."""
    for name, (light, _) in THEMED.items():
        markup = re.sub(rf"{light}\b", f"var(--{name})", markup)
    return markup
