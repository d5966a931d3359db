"""Where the nodes, the edges and their numbers go in a drawing of a small graph."""

from dataclasses import dataclass, field

import numpy as np

from segmentation.arrays import Floats
from segmentation.graph.small_graph import W1, W2

Edge = tuple[int, int]
RADIUS = 15


@dataclass(frozen=True, eq=False)
class Route:
    start: Floats
    end: Floats
    label: Floats
    rail: str = ""  # The SVG path that joins it to its terminal, if it does not get there itself.

    @classmethod
    def between(cls, start: Floats, end: Floats, label_at: float = 0.5) -> "Route":
        """From the rim of one node to the rim of another."""
        gap = RADIUS * (end - start) / np.linalg.norm(end - start)
        return cls(start + gap, end - gap, start + label_at * (end - start))


@dataclass
class Layout:
    width: float
    height: float
    pixels: Floats
    terminals: dict[int, Floats] = field(default_factory=dict)
    routes: dict[Edge, Route] = field(default_factory=dict)
    rails: list[tuple[int, str]] = field(default_factory=list)  # Each with its terminal.
    ground: str = ""  # The outline of the picture, where it is seen from the side.


def neighbour_edges(shape: tuple[int, int], has_diagonals: bool = False) -> list[Edge]:
    steps = [(0, 1), (1, 0), *[(1, 1), (1, -1)] * has_diagonals]
    return [
        (y * shape[1] + x, (y + dy) * shape[1] + x + dx)
        for y, x in np.ndindex(shape)
        for dy, dx in steps
        if y + dy < shape[0] and 0 <= x + dx < shape[1]
    ]


def row_layout(count: int) -> Layout:
    """One row of pixels, with w₁ above it and w₂ below."""
    pixels = np.array([(30.0 + 140 * x, 135) for x in range(count)])
    layout = _with_fans(Layout(pixels[-1, 0] + 30, 270, pixels))
    layout.routes |= {
        (a, b): Route.between(*pixels[[a, b]]) for a, b in neighbour_edges((1, count))
    }
    return layout


def square_layout() -> Layout:
    """Four pixels with no edges between them, seen from the side so that no edge hides another."""
    pixels = np.array([(190.0, 145), (440, 145), (60, 205), (310, 205)])
    return _with_fans(Layout(500, 350, pixels, ground="M190 120H530L310 230H-30Z"))


def _with_fans(layout: Layout) -> Layout:
    top, bottom = (np.array([layout.width / 2, y]) for y in (22, layout.height - 22))
    layout.terminals = {W1: top, W2: bottom}
    for pixel, place in enumerate(layout.pixels):
        layout.routes[W1, pixel] = Route.between(top, place, 0.55)
        layout.routes[pixel, W2] = Route.between(place, bottom, 0.45)
    return layout


def plain_layout(side: int, has_diagonals: bool) -> Layout:
    """A square of pixels without its terminals."""
    pixels = 20.0 + 120 * np.indices((side, side))[::-1].reshape(2, -1).T
    layout = Layout(pixels.max() + 20, pixels.max() + 20, pixels)
    for a, b in neighbour_edges((side, side), has_diagonals):
        is_diagonal = (pixels[a] != pixels[b]).all()
        layout.routes[a, b] = Route.between(pixels[a], pixels[b], 0.3 if is_diagonal else 0.5)
    return layout


def rail_layout(shape: tuple[int, int], has_diagonals: bool, is_wide: bool) -> Layout:
    """A grid with w₁ on its left and w₂ on its right. `is_wide` leaves room for long numbers.

    Fifty separate terminal edges would hide everything, so they are bundled into rails that run
    between the rows: one of w₁, then one of w₂, and so on.
    """
    is_crowded = is_wide or has_diagonals
    pitch = np.array([204, np.clip(520 / shape[0], 116, 160)])
    reach = pitch * (0.24 if is_crowded else 0.48, 0.5)
    corner = reach + np.array([96, 6])
    pixels = corner + pitch * np.indices(shape)[::-1].reshape(2, -1).T
    width, height = pixels[-1] + corner
    terminals = {W1: np.array([22, height / 2]), W2: np.array([width - 22, height / 2])}
    layout = Layout(width, height, pixels, terminals)
    rails = {}
    for pixel, place in enumerate(pixels):
        for terminal, across in (W1, -1), (W2, 1):
            direction = np.array([across, across * (-1) ** (pixel // shape[1])])
            joint, (x, y) = place + direction * reach, terminals[terminal]
            bend, level = x - 70 * across, joint[1]
            rail = f"M{x:.0f} {y:.0f}C{(x + bend) / 2:.0f} {y:.0f} {x:.0f} {level:.0f} "
            rail += f"{bend:.0f} {level:.0f}H{joint[0]:.0f}"
            rim = Route.between(place, joint).start
            label = place + direction * reach * (0.78 if is_crowded else 0.6, 0.58)
            if terminal == W1:
                layout.routes[W1, pixel] = Route(joint, rim, label, rail)
                rails[W1, level] = rail  # The last in the row reaches farthest.
            else:
                layout.routes[pixel, W2] = Route(rim, joint, label, rail)
                rails.setdefault((W2, level), rail)
    layout.rails = [(terminal, rail) for (terminal, _), rail in rails.items()]
    for a, b in neighbour_edges(shape, has_diagonals):
        is_diagonal = (pixels[a] != pixels[b]).all()
        # A diagonal's number keeps to the side of its cell that the terminal edges leave free.
        is_early = (pixels[b, 0] > pixels[a, 0]) == bool(a // shape[1] % 2)
        at = (0.3 if is_early else 0.7) if is_diagonal else 0.5
        if pixels[a, 0] == pixels[b, 0] and not is_crowded:
            at = 0.35  # In the middle, it would seem to belong to the rail.
        layout.routes[a, b] = Route.between(pixels[a], pixels[b], at)
    return layout
