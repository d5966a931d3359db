"""Three pixels to label and to expand, beside the energies of all their labellings."""

import numpy as np

from segmentation.figures.diagrams.markup import (
    SUBSCRIPTS,
    box,
    button,
    columns,
    drawing,
    figure,
    number,
    pill,
    pressable,
    sum_of,
    tag,
    text,
)
from segmentation.figures.diagrams.plots import Plot
from segmentation.lessons.three_pixels import (
    CLASSES,
    COSTS,
    LABELLINGS,
    LIKELIEST,
    Labels,
    ThreePixels,
    reachable,
)


def three_pixels(row: ThreePixels, labels: Labels, key: str) -> str:
    """Presses set the value called `key`, which holds each pixel's label minus 1."""

    def leading_to(words: str, target: Labels) -> str:
        return button(words, {"set": {key: [label - 1 for label in target]}})

    moves = (leading_to(f"Expand class {alpha}", row.expanded(labels, alpha)) for alpha in CLASSES)
    excess = row.energy(labels) - row.energy(row.best)
    if not row.is_stuck(labels):
        verdict = "An expansion move can lower it."
    elif excess:
        verdict = f"<b>No move lowers it</b>, yet it is {number(excess)} above the minimum."
    else:
        verdict = "This is <b>the minimum</b>."
    return columns(
        figure(
            _row(row, labels, key),
            "Click a pixel to change its label",
            f"E = {sum_of(row.payments(labels))}. {verdict}",
        ),
        _energies(row, labels),
        least=19,
    ) + box("switch centred", *moves, leading_to("Start again", LIKELIEST))


def _row(row: ThreePixels, labels: Labels, key: str) -> str:
    links, parts = [], []
    for pixel, label in enumerate(labels):
        x = 50.0 + 140 * pixel
        if pixel:
            state = "cut" * (label != labels[pixel - 1])
            links.append(tag("path", kind=f"link {state}", d=f"M{x} 30h-140"))
            parts.append(pill((x - 70, 30), f"r = {number(row.r)}", state))
        press = pressable(
            f"Pixel {pixel + 1}: class {label}", {"cycle": key, "index": pixel, "of": 3}
        )
        fill = f"--fill:var(--class-{label});--on-fill:{'#000' if label == 3 else '#fff'}"
        node = tag("circle", cx=x, cy=30, r=24) + text((x, 30), str(label))
        parts.append(tag("g", node, kind="node", style=fill, **press))
        for each, cost in zip(CLASSES, COSTS[pixel], strict=True):
            words = f"q{str(each).translate(SUBSCRIPTS)} = {number(cost)}"
            parts.append(pill((x, 50 + 27 * each), words, "paid" if each == label else ""))
    return drawing(380, 150, "Three pixels with their costs", *links, *parts, kind="three")


def _energies(row: ThreePixels, labels: Labels) -> str:
    ranked = sorted(LABELLINGS, key=row.energy)
    energies, ranks = np.array([row.energy(each) for each in ranked]), np.arange(len(ranked))
    near = {each for alpha in CLASSES for each in reachable(labels, alpha)}
    is_near, own = np.array([each in near for each in ranked]), [ranked.index(labels)]
    plot = Plot.around(ranks, [0, *energies])
    chart = plot.draw(
        "The energies of all 27 labellings",
        plot.level(energies[own][0], "threshold"),
        plot.dots(ranks[~is_near], energies[~is_near], "var(--faint)", "large"),
        plot.dots(ranks[is_near], energies[is_near], "currentColor", "large"),
        plot.dots(ranks[own], energies[own], "var(--accent)", "huge"),
        x_ticks={},
        y_ticks={each: number(each) for each in (0, energies[0], energies[-1])},
    )
    caption = "The large dot is yours. One move can reach the strong dots, but not the pale ones."
    return figure(chart, "All 27 labellings, by their energy", caption)
