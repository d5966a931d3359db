"""A sweep's controls, and its grid of masks that fills in cell by cell."""

from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from segmentation.imaging.resizing import resize_labels, working_shape
from segmentation.io.files import encode_png
from segmentation.settings import Settings
from segmentation.stages import Scene, stage
from segmentation.ui.panels.result_canvas import Live
from segmentation.ui.state.page_parameters.sweeps import (
    SWEEP_ACROSS,
    SWEEP_DOWN,
    SWEEP_METHOD,
    SWEEP_RANGES,
    SWEEP_STEPS,
)
from segmentation.ui.state.session import document
from segmentation.ui.widgets.controls import control, value_of
from segmentation.ui.widgets.progress_bar import showing_progress
from segmentation.ui.widgets.tiles import Tile, tiles
from segmentation.workflows.sweeps import Cell, combinations, run_cell, spread

Axes = dict[str, list[Any]]
STRIP_COLUMNS = 3
THUMBNAIL_SIDE = 320
SYMBOLS = {"lambda1": "λ₁", "lambda2": "λ₂", "sigma": "σ", "k": "K"}


@dataclass
class Run:
    """What a sweep has finished so far, so that an interrupted one carries on."""

    cells: dict[int, Cell] = field(default_factory=dict)
    is_stopped: bool = False


@stage
def _run_of(scene: Scene, *identity: Any) -> Run:
    return Run()


def choose_axes(method: type[Settings]) -> Axes:
    """The values to try of one or two parameters, the slower first."""
    unused = document().settings(method).unused_parameters()
    parameters = {
        n: each for n, each in method.parameters().items() if each.stops and n not in unused
    }
    first, second, third = st.columns(3, gap="xsmall")
    with first:
        control(SWEEP_METHOD)
    with second:
        across = control(SWEEP_ACROSS, list(parameters))
    with third:
        down = control(SWEEP_DOWN, ["nothing", *(name for name in parameters if name != across)])
    names = [name for name in (down, across) if name in parameters]
    *columns, last = st.columns(len(names) + 1)
    with last:
        count = control(SWEEP_STEPS)
    axes = {}
    for name, column in zip(names, columns, strict=True):
        stops = parameters[name].stops
        ends = SWEEP_RANGES[name]
        first_stop, last_stop = sorted(
            min(stops, key=lambda stop: abs(stop - value_of(end))) for end in ends
        )
        label, key = (
            f"Range of {parameters[name].label}",
            f"range-{name}-{document().id}-{first_stop}-{last_stop}",
        )
        low, high = column.select_slider(
            label, stops, (first_stop, last_stop), "{:g}".format, key=key
        )
        if (low, high) != (first_stop, last_stop):
            document().edit({ends[0].key: low, ends[1].key: high})
        axes[name] = spread(stops, low, high, count)
    return axes


def sweep_grid(live: Live, axes: Axes) -> list[Cell]:
    """Show the cells, computing the missing ones. Returns them once they are all there."""
    settings, wanted, truth = live.result.settings, combinations(axes), document().working_truth()
    # With the swept values pinned, adopting a cell leaves this the same sweep.
    run = _run_of(
        live.scene, replace(settings, **wanted[0]), wanted, truth is None or truth.tobytes()
    )
    status = st.empty()
    if len(run.cells) < len(wanted):
        with status.container(horizontal=True, vertical_alignment="center"):
            label, stop = ("Continue", False) if run.is_stopped else ("Stop", True)
            st.button(label, on_click=setattr, args=(run, "is_stopped", stop))
            bar = st.progress(len(run.cells) / len(wanted), "Stopped." if run.is_stopped else None)
    *_, across = axes.values()
    per_row = len(across) if len(axes) == 2 else STRIP_COLUMNS + (len(across) > 6) * 2
    for start in range(0, len(wanted), per_row):
        row = range(start, min(start + per_row, len(wanted)))
        for index in range(len(run.cells), row.stop):
            if run.is_stopped:
                return []
            bar.progress(index / len(wanted), f"Cell {index + 1} of {len(wanted)}")
            with showing_progress():
                cell = run_cell(live.scene, settings, wanted[index], truth)
            small = resize_labels(cell.mask, working_shape(cell.mask.shape, THUMBNAIL_SIDE))
            run.cells[index] = replace(cell, mask=small)
        _show_row(f"sweep-{start}", [run.cells[index] for index in row], per_row, settings)
    status.empty()
    return list(run.cells.values())


def _show_row(key: str, cells: list[Cell], columns: int, settings: Settings) -> None:
    choices = [replace(settings, **cell.values) for cell in cells]
    row = [
        Tile(
            encode_png(cell.mask),
            ", ".join(
                f"{SYMBOLS.get(name, name)} = {value:g}" for name, value in cell.values.items()
            ),
            is_current=choice == settings,
        )
        for cell, choice in zip(cells, choices, strict=True)
    ]
    tiles(key, row, columns, lambda index: document().adopt(choices[index]))
