"""Measures along a sweep, and along GrabCut's iterations."""

from collections.abc import Sequence

from matplotlib import colormaps
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter

from segmentation.figures.style import INK, panels
from segmentation.workflows.sweeps import Cell


def sweep_figure(cells: Sequence[Cell]) -> Figure:
    """Each measure against the last swept parameter, with one line for each value of the other."""
    *others, across = cells[0].values
    lines: dict[str, list[Cell]] = {}
    for cell in cells:
        lines.setdefault("".join(f"{name} = {cell.values[name]:g}" for name in others), []).append(
            cell
        )
    measures = cells[0].measures
    figure, row = panels(len(measures), 12, 2.7, left=0.75)
    for axes, measure in zip(row, measures, strict=True):
        for index, (label, line) in enumerate(lines.items()):
            colour = colormaps["viridis"](0.85 * index / len(lines))
            axes.plot([cell.measures[measure] for cell in line], "o-", color=colour, label=label)
        ticks = [f"{cell.values[across]:g}" for cell in next(iter(lines.values()))]
        axes.set(title=measure, xlabel=across, xticks=range(len(ticks)), xticklabels=ticks)
        if measure != "IoU":
            axes.yaxis.set_major_formatter(EngFormatter(sep=""))
    if others:
        row[0].legend(frameon=False, fontsize="small")
    return figure


def energy_figure(energies: Sequence[float]) -> Figure:
    figure, (axes,) = panels(1, 5, 2.4, left=0.95, top=0.12)
    rounds = range(1, len(energies) + 1)
    axes.plot(rounds, energies, "o-", color=INK)
    axes.set(xlabel="iteration", ylabel="energy", xticks=rounds)
    axes.yaxis.set_major_formatter(EngFormatter(sep=""))
    return figure
