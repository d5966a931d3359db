"""One table of colours for every view, and the canvas that every chart starts from."""

import io
import threading
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

RED, BLUE, GREEN, YELLOW = "#d62728", "#1f66d0", "#1a8a4a", "#ffd60a"
INK, GREY, PALE = "#20242c", "#6b7280", "#d5d9e0"
CLASS_COLOURS = (RED, BLUE)
CLASS_NAMES = ("foreground", "background")
BLUE_TO_RED = LinearSegmentedColormap.from_list("evidence", [BLUE, "white", RED])

SCREEN_DPI = 110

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
        "bottom": 0.52 / height,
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
