"""The energy along GrabCut's iterations."""

from collections.abc import Sequence

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter

from segmentation.figures.style import INK, panels


def energy_figure(energies: Sequence[float]) -> Figure:
    figure, (axes,) = panels(1, 5, 2.4, left=0.95, top=0.12)
    rounds = range(1, len(energies) + 1)
    axes.plot(rounds, energies, "o-", color=INK)
    axes.set(xlabel="iteration", ylabel="energy", xticks=rounds)
    axes.yaxis.set_major_formatter(EngFormatter(sep=""))
    return figure
