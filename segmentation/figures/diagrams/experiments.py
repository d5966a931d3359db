"""A test's picture and true regions, beside what each setting makes of it."""

from collections.abc import Mapping, Sequence

from segmentation.arrays import Floats, Integers
from segmentation.figures import plots
from segmentation.figures.diagrams import segments
from segmentation.figures.diagrams.markup import box, figure, pressable, tag
from segmentation.figures.diagrams.plots import picture
from segmentation.io.segment_files import SEGMENT_COLOURS
from segmentation.workflows.experiments import Cell


def results_figure(image: Floats, truth: Integers, rows: Mapping[str, Sequence[Cell]]) -> str:
    """A press on a cell chooses its number, counted through all the rows."""
    given = (
        figure(segments.input_picture(image), "The picture"),
        figure(picture(SEGMENT_COLOURS[truth], "The true regions"), "True regions"),
    )
    parts, count = [], 0
    for title, cells in rows.items():
        shown = (_cell(cell, image, truth, count + index) for index, cell in enumerate(cells))
        parts.append(box("method", box("title", title), *shown))
        count += len(cells)
    return box("results", box("given", *given), box("", *parts))


def _cell(cell: Cell, image: Floats, truth: Integers, number: int) -> str:
    result = cell.result
    verdict = "✓ all found" if cell.is_solved else ""
    lines = (
        segments.sigmas(result) + ", recursive" * result.settings.recursive,
        f"ARI {plots.number(cell.ari, '.2f')}",
        f"worst IoU {cell.worst_iou:.2f}",
        tag("b", verdict, kind="good"),
    )
    label = (
        f"Open the {result.settings.title.lower()} with σ distance {result.sigma_distance:.3g} "
        f"and σ intensity {result.sigma_intensity:.3g}: ARI {cell.ari:.2f}"
    )
    return box(
        "cell",
        segments.segments_picture(result, image, truth),
        box("", "<br>".join(lines)),
        **pressable(label, {"choose": number}),
    )
