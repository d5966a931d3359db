"""A sweep's controls, and its grid of masks that fills in cell by cell."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from segmentation.arrays import Bytes, Floats
from segmentation.figures.sweep_plots import sweep_plots, sweep_tile
from segmentation.imaging.resizing import reduce_image, resize_labels, working_shape
from segmentation.io.files import encode_jpeg
from segmentation.settings import Settings
from segmentation.stages import Picture, Scene
from segmentation.ui.panels.result_canvas import Live
from segmentation.ui.state.cache import shared
from segmentation.ui.state.page_parameters.sweeps import (
    SWEEP_ACROSS,
    SWEEP_DOWN,
    SWEEP_METHOD,
    SWEEP_RANGES,
    SWEEP_STEPS,
    SYMBOLS,
)
from segmentation.ui.state.session import document
from segmentation.ui.widgets.controls import control, controls, value_of
from segmentation.ui.widgets.display import show_svg
from segmentation.ui.widgets.progress_bar import showing_progress
from segmentation.ui.widgets.tiles import Tile, tiles
from segmentation.workflows.sweeps import SweepCell, combinations, spread, sweep_cell

Axes = dict[str, list[Any]]
STRIP_COLUMNS = 3
THUMBNAIL_SIDE = 320
_sweep_plots = shared(sweep_plots)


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
    sliders = [*(end for name in names for end in SWEEP_RANGES[name]), SWEEP_STEPS]
    for row in (sliders,) if len(names) == 1 else (sliders[:2], sliders[2:]):
        controls(*row)
    axes = {}
    for name in names:
        low, high = sorted(map(value_of, SWEEP_RANGES[name]))
        stops = sorted({low, high, *parameters[name].stops})
        axes[name] = spread(stops, low, high, value_of(SWEEP_STEPS))
    return axes


def sweep_grid(live: Live, axes: Axes) -> list[SweepCell]:
    """Show the cells, computing the missing ones. Returns them once they are all there."""
    settings, wanted, truth = live.result.settings, combinations(axes), document().working_truth()
    # With the swept values pinned, adopting a cell leaves this the same sweep.
    base = replace(settings, **wanted[0])
    run = _run_of(document().id, document().experiment.marks, base, wanted)
    status = st.empty()
    if run.finished < len(wanted):
        with status.container(horizontal=True, vertical_alignment="center"):
            label, stop = ("Continue", False) if run.is_stopped else ("Stop", True)
            st.button(label, on_click=setattr, args=(run, "is_stopped", stop))
            bar = st.progress(run.finished / len(wanted), "Stopped." if run.is_stopped else None)
    *_, across = axes.values()
    per_row = len(across) if len(axes) == 2 else STRIP_COLUMNS + (len(across) > 6) * 2
    cells: list[SweepCell] = []
    for start in range(0, run.finished if run.is_stopped else len(wanted), per_row):
        with showing_progress():
            for values in wanted[start : start + per_row]:
                if len(cells) == run.finished:
                    if run.is_stopped:
                        break
                    bar.progress(len(cells) / len(wanted), f"{len(cells) + 1} of {len(wanted)}")
                cells.append(_small_cell(live.scene, base, values, truth))
                run.finished = max(run.finished, len(cells))
        # In a grid, each row begins afresh.
        earlier = [cells[start - 1] if start and len(axes) == 1 else None, *cells[start:]]
        _show_row(f"sweep-{start}", live, cells[start:], earlier, per_row)
    if len(cells) < len(wanted):
        return []
    status.empty()
    return cells


def sweep_curves(method: type[Settings], cells: list[SweepCell]) -> None:
    names = {name: SYMBOLS.get(name, each.label) for name, each in method.parameters().items()}
    show_svg(_sweep_plots(cells, names), "The measures along the sweep")


@dataclass
class Run:
    """How far this tab's sweep has come. The cells themselves are cached for everyone."""

    identity: tuple[Any, ...]
    finished: int = 0
    is_stopped: bool = False


def _run_of(*identity: Any) -> Run:
    if (run := st.session_state.get("sweep-run")) is None or run.identity != identity:
        run = st.session_state["sweep-run"] = Run(identity)
    return run


@shared
def _small_cell(
    scene: Scene, base: Settings, values: dict[str, Any], truth: Bytes | None
) -> SweepCell:
    cell = sweep_cell(scene, base, values, truth)
    return replace(cell, labels=resize_labels(cell.labels, _small_image(scene.picture).shape[:2]))


@shared
def _small_image(picture: Picture) -> Floats:
    return reduce_image(picture.image, working_shape(picture.shape, THUMBNAIL_SIDE))


@shared
def _tile(picture: Picture, cell: SweepCell, earlier: SweepCell | None) -> bytes:
    return encode_jpeg(
        sweep_tile(_small_image(picture), cell.labels, earlier.labels if earlier else None)
    )


def _show_row(
    key: str, live: Live, cells: list[SweepCell], earlier: Sequence[SweepCell | None], columns: int
) -> None:
    choices = [replace(live.result.settings, **cell.values) for cell in cells]
    row = [
        Tile(
            _tile(live.scene.picture, cell, before),
            ", ".join(
                f"{SYMBOLS.get(name, name)} = {value:g}" for name, value in cell.values.items()
            ),
            is_current=choice == live.result.settings,
        )
        for cell, before, choice in zip(cells, earlier, choices, strict=False)
    ]
    tiles(key, row, columns, lambda index: document().adopt(choices[index]))
