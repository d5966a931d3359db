"""α-expansion on a picture, one move a frame."""

from collections.abc import Sequence
from html import escape

import numpy as np
from matplotlib.colors import to_rgba_array
from PIL import Image

from segmentation.arrays import Bytes, Floats
from segmentation.class_colours import CLASS_COLOURS
from segmentation.figures.diagrams.markup import box, figure, tag
from segmentation.figures.diagrams.plots import Plot, image_tag, picture
from segmentation.figures.diagrams.segments import for_screen
from segmentation.figures.diagrams.stepping import Frames, step_buttons
from segmentation.graph.expansion import Move
from segmentation.imaging.images import to_bytes, to_grey
from segmentation.imaging.resizing import resize_labels
from segmentation.io.files import encode_png

PALETTE = to_bytes(to_rgba_array(["none", *CLASS_COLOURS])).tobytes()
SLOT = "\0"  # Where a frame's own layer goes, in markup that all the frames share.


def move_frames(image: Floats, moves: Sequence[Move], names: Sequence[str]) -> Frames:
    """`names` are those of the classes 1, 2, …"""
    grey = to_bytes(0.25 + 0.75 * to_grey(for_screen(image)))
    photograph = picture(grey, "The picture", SLOT)
    labelled = figure(photograph, "The labels").split(SLOT)
    changes = figure(photograph, "Changed by this move").split(SLOT)
    classes = (
        tag("nobr", _swatch(label), escape(names[label - 1]))
        for label in np.unique(moves[0].labels)
    )
    legend, frames, before = box("legend", *classes), [], moves[0].labels
    for index, move in enumerate(moves):
        changed, before = np.where(move.labels != before, move.labels, 0), move.labels
        frames.append(
            [
                '<div class="moves">',
                box("keys", step_buttons(index, len(moves) - 1), legend),
                labelled[0],
                _layer(move.labels, grey.shape, "layer veil"),
                labelled[1] + changes[0],
                _layer(changed, grey.shape, "layer"),
                changes[1],
                box("notes", _story(moves, index, names), aria_live="polite"),
                box("energy", _energy_plot(moves, index)) + "</div>",
            ]
        )
    return Frames.of(frames)


def _layer(labels: Bytes, shape: tuple[int, ...], kind: str) -> str:
    layer = Image.fromarray(resize_labels(labels, shape))
    layer.putpalette(PALETTE, "RGBA")
    return image_tag("png", encode_png(layer), "", kind)


def _swatch(label: int) -> str:
    return tag("span", kind="swatch", style=f"--fill:var(--class-{label})")


def _story(moves: Sequence[Move], index: int, names: Sequence[str]) -> str:
    move, last = moves[index], len(moves) - 1
    if index == 0:
        return (
            "<b>The start.</b> These labels are only a quick, rough guess. "
            "Press <b>Next</b> to let the first class expand."
        )
    name = _swatch(move.alpha) + escape(names[move.alpha - 1])
    words = f"<b>Move {index} of {last}:</b> {name} "
    if move.changed:
        fall = moves[index - 1].energy - move.energy
        pixels = f"{move.changed:,} pixel{'s' * (move.changed > 1)}"
        words += f"takes {pixels}, and the energy falls by {_amount(fall)}."
    else:
        words += "cannot lower the energy, so nothing changes."
    if index == last:
        total = _amount(moves[0].energy - move.energy)
        words += f" <b>No class can do better</b>, so the method stops. In all, it saved {total}."
    return words


def _amount(energy: float) -> str:
    return f"{energy:,.0f}" if energy >= 100 else f"{max(energy, 0):.3g}"


def _energy_plot(moves: Sequence[Move], index: int) -> str:
    numbers = np.arange(len(moves))
    excess = np.array([move.energy - moves[-1].energy for move in moves])
    plot = Plot.around(numbers, excess)
    dots = (
        plot.dots(
            numbers[[each]],
            excess[[each]],
            f"var(--class-{move.alpha})" if move.alpha else "currentColor",
            "huge" if each == index else "large",
        )
        for each, move in enumerate(moves[: index + 1])
    )
    chart = plot.draw(
        "The energy after each move",
        plot.line(numbers, excess),
        *dots,
        x_ticks={each: str(each) for each in numbers[:: 1 + len(moves) // 9]},
        y_ticks={each: _amount(each) for each in (0, excess[0])},
    )
    return figure(chart, "Energy above its final value, move by move")
