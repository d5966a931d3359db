"""The expected answer beside a student's, for the exercises where a picture shows the slip."""

import io
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from segmentation.arrays import Floats
from segmentation.homework.exercise import Outputs

EXPECTED, YOURS = "#0072b2", "#d55e00"


def draw(name: str, arguments: tuple, expected: Outputs, got: Outputs) -> bytes | None:
    """A PNG, or None if there is nothing useful to draw."""
    right, yours = expected[0], got[0]
    if name not in DRAWINGS or not yours.size or not (abs(yours) < 1e12).all():
        return None
    if name == "neighbour_pairs":
        fits = yours.shape[1:] == (2,)
    else:
        fits = yours.squeeze().shape == right.shape
        yours = yours.squeeze()
    if not fits:
        return None
    figure = Figure(figsize=(6, 2.4), layout="constrained")
    DRAWINGS[name](figure, right, yours, *arguments)
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=130)
    return file.getvalue()


def _histograms(figure: Figure, right: Floats, yours: Floats, *_: Any) -> None:
    axes, bins = figure.subplots(), np.arange(len(right))
    axes.bar(bins - 0.2, right, 0.4, color=EXPECTED, label="Expected")
    axes.bar(bins + 0.2, yours, 0.4, color=YOURS, label="Yours")
    axes.set(xlabel="Bin", ylabel="pdf")
    figure.legend(loc="outside right upper", frameon=False)


def _grids(figure: Figure, right: Floats, yours: Floats, height: int, width: int, _: int) -> None:
    wanted = Counter(tuple(sorted(pair)) for pair in right)
    for axes, title, pairs in zip(
        figure.subplots(1, 2), ("Expected", "Yours"), (right, yours), strict=True
    ):
        for pair, count in Counter(tuple(sorted(pair)) for pair in pairs[:200]).items():
            is_right = count == wanted[pair]
            rows, columns = np.divmod(pair, width)
            # A wrong pair bends, so that it is seen even where it runs along a right one.
            line = {"arrowstyle": "-", "color": EXPECTED if is_right else YOURS, "linewidth": 2}
            line["connectionstyle"] = f"arc3,rad={0 if is_right else 0.25}"
            axes.annotate("", (columns[0], rows[0]), (columns[1], rows[1]), arrowprops=line)
        for pixel in range(height * width):
            circle = {"boxstyle": "circle", "facecolor": "white"}
            axes.text(pixel % width, pixel // width, pixel, ha="center", va="center", bbox=circle)
        axes.set(title=title, xlim=(-0.5, width - 0.5), ylim=(height - 0.5, -0.5), aspect=1)
        axes.set_axis_off()


def _matrices(figure: Figure, right: Floats, yours: Floats, *_: Any) -> None:
    panels = figure.subplots(1, 2)
    for axes, title, matrix in zip(panels, ("Expected", "Yours"), (right, yours), strict=True):
        image = axes.imshow(matrix, vmin=0, vmax=max(1, yours.max()))
        axes.set(title=title, xticks=range(len(matrix)), yticks=range(len(matrix)))
    figure.colorbar(image, ax=panels)


def _vectors(figure: Figure, right: Floats, yours: Floats, *_: Any) -> None:
    right, yours = (each / np.linalg.norm(each, axis=0).clip(1e-300) for each in (right, yours))
    yours = np.where((right * yours).sum(axis=0) < 0, -yours, yours)
    for column, axes in enumerate(figure.subplots(1, right.shape[1], sharey=True)):
        axes.plot(right[:, column], "o-", color=EXPECTED)
        axes.plot(yours[:, column], "s--", color=YOURS)
        axes.set(title=f"Vector {column + 1}, at length 1", xlabel="Node")
        axes.xaxis.get_major_locator().set_params(integer=True)
    figure.legend(["Expected", "Yours"], loc="outside right upper", frameon=False)


DRAWINGS: dict[str, Callable[..., None]] = {
    "histogram_pdf": _histograms,
    "neighbour_pairs": _grids,
    "affinity_matrix": _matrices,
    "normalized_eigenvectors": _vectors,
}
