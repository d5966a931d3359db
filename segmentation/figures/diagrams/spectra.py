"""A partition's reasons: its matrix, eigenvalues and eigenvectors, and their splits."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import to_hex

from segmentation.arrays import Bytes, Floats, Integers
from segmentation.figures.diagrams import segments
from segmentation.figures.diagrams.markup import box, columns, figure, rounded
from segmentation.figures.diagrams.plots import Plot, colour_scale, coloured, picture
from segmentation.imaging.resizing import resize_labels, working_shape
from segmentation.methods import partition_views as views
from segmentation.methods.spectral.settings import NormalizedCut
from segmentation.methods.spectral.steps import Partition
from segmentation.spectral.splitting import label_nodes, varies

VECTOR_COLOURS = colormaps["BrBG"]
VECTOR_SCALE = colour_scale(VECTOR_COLOURS, {0: "−", 0.5: "0", 1: "+"})
OUTSIDE = (128, 128, 136)  # The nodes that a split does not concern.
MOST_DOTS = 700
SMALL_SIDE = 320


def matrix_picture(result: Partition, side: int = SMALL_SIDE) -> str:
    matrix = views.affinity_matrix(result, max_side=side)
    pixels = coloured(np.sqrt(matrix), segments.AFFINITY_COLOURS)
    return picture(pixels, "The affinity matrix") + segments.AFFINITY_SCALE


def used_vectors(result: Partition) -> range:
    """The whole graph's vectors that were candidates for a split."""
    first = int(isinstance(result.settings, NormalizedCut))  # Its first vector is constant.
    count = result.eigenvectors.shape[1]
    return range(first, min(2, count) if result.settings.recursive else count)


def spectrum_figure(result: Partition, truth: Integers | None) -> str:
    """W, the eigenvalues, and the eigenvectors as pictures."""
    count, used = len(result.node_labels), used_vectors(result)
    nodes = np.arange(count)
    vectors = (
        figure(
            picture(_vector_pixels(result, nodes, result.eigenvectors[:, index]), "An eigenvector"),
            caption=f"Vector {index + 1}<br>λ = {_eigenvalue(result.eigenvalues[index])}"
            + ("" if index in used else "<br>constant, so not used"),
        )
        for index in range(used.stop)
    )
    title = result.settings.title.lower()
    return columns(
        figure(matrix_picture(result), f"The {title}'s W", f"{count:,} × {count:,} entries"),
        _eigenvalue_figure(result, truth),
        figure(box("gallery", *vectors) + VECTOR_SCALE, "The eigenvectors, as pictures"),
        least=15,
        kind="wide-last",
    )


def _eigenvalue(value: float) -> str:
    return rounded(value) if abs(value) >= segments.LEAST_NCUT else "0"


def _eigenvalue_figure(result: Partition, truth: Integers | None) -> str:
    values, gap = result.spectrum.values, views.suggested_segments(result)
    numbers, used = np.arange(1, len(values) + 1), used_vectors(result).stop
    plot = Plot.around(numbers, [0, *values])
    chart = plot.draw(
        "The eigenvalues",
        plot.band(gap, min(gap + 1, len(values))),
        plot.line(numbers, values),
        plot.dots(numbers[used:], values[used:], "var(--faint)", "large"),
        plot.dots(numbers[:used], values[:used], "currentColor", "large"),
        x_ticks={each: str(each) for each in numbers[:: 1 + len(values) // 11]},
        y_ticks={0: "0", values.max(): rounded(values.max(), 2)},
    )
    caption = f"The largest relative gap is shaded. It suggests {gap} segments"
    is_misled = truth is not None and gap != truth.max() + 1
    caption += ", which is wrong for this picture." if is_misled else "."
    caption += " Pale eigenvalues are not used."
    return figure(chart, "The eigenvalues λ", caption)


def splits_figure(result: Partition, truth: Integers | None) -> str:
    """One row for each split, with the very values and threshold that made it."""
    colours = segments.segment_colours(result, truth)
    return "".join(_split(result, index, colours) for index in range(len(result.splits)))


def _split(result: Partition, index: int, colours: Bytes) -> str:
    split = result.splits[index]
    labels = label_nodes(result.splits[: index + 1], len(result.node_labels))
    order = split.values.argsort(kind="stable")
    ranks = np.unique(np.linspace(0, len(order) - 1, MOST_DOTS).round().astype(int))
    values, sides = split.values[order[ranks]], labels[split.nodes[order[ranks]]]
    plot = Plot.around(ranks, values)
    chart = plot.draw(
        f"The entries and the threshold of split {index + 1}",
        *_dots(plot, ranks, values, sides, colours),
        plot.level(split.threshold, "threshold"),
        x_ticks={},
        y_ticks={split.threshold: rounded(split.threshold, 2)},
        x_label="the segment's entries, sorted",
    )
    below, above = map(len, split.sides)
    whose = "the segment's own" if result.settings.recursive and index else "the whole graph's"
    return columns(
        figure(
            picture(_vector_pixels(result, split.nodes, split.values), "The vector that is cut"),
            f"Split {index + 1}",
            f"It uses {whose} vector {split.vector + 1}.",
        ),
        figure(
            chart,
            "Its threshold",
            f"{above:,} nodes lie above the dashed line, and {below:,} do not.",
        ),
        figure(picture(colours[labels[_small_nodes(result)]], "Labels"), f"{index + 2} segments"),
        least=9,
        kind="split",
    )


def entries_plot(result: Partition, index: int, colours: Bytes) -> str:
    """An eigenvector in the nodes' own order, each entry in the colour of its final segment."""
    vector, nodes = result.eigenvectors[:, index], np.arange(len(result.node_labels))
    vector = vector if varies(vector) else np.full_like(vector, vector[0])
    plot = Plot.around(nodes, [0, *vector])
    return plot.draw(
        f"Vector {index + 1}, node by node",
        plot.level(0, "trace"),
        *_dots(plot, nodes, vector, result.node_labels, colours),
        x_ticks={0: "0", nodes[-1] // 2: "node", nodes[-1]: str(nodes[-1])},
        y_ticks={0: "0"},
    )


def side_by_side(results: Sequence[Partition], image: Floats, truth: Integers) -> str:
    """A test at several settings: each one's segments and matrix, above its eigenvectors."""
    cards = []
    for result in results:
        colours = segments.segment_colours(result, truth)
        outcome = segments.segments_picture(result, image, truth)
        pictures = columns(
            figure(outcome, "Segments", segments.scores(result, truth)),
            figure(matrix_picture(result, 2 * SMALL_SIDE // 3), "W"),
            least=6,
        )
        plots = (
            figure(entries_plot(result, index, colours), f"Vector {index + 1}")
            for index in used_vectors(result)
        )
        cards.append(figure(pictures + box("low", *plots), segments.sigmas(result)))
    return columns(*cards, least=16, kind="cards")


def thresholds_figure(compared: Mapping[str, Partition], truth: Integers | None) -> str:
    panels = (
        figure(
            picture(segments.segment_colours(each, truth)[_small(each.working_labels)], name),
            name,
            segments.ncut_text(each.ncut)
            + ("" if truth is None else f"<br>{segments.scores(each, truth)}"),
        )
        for name, each in compared.items()
    )
    return columns(*panels, least=8)


def _dots(plot: Plot, across: Integers, up: Floats, labels: Integers, colours: Bytes) -> list[str]:
    return [
        plot.dots(across[labels == label], up[labels == label], to_hex(colours[label] / 255))
        for label in np.unique(labels)
    ]


def _vector_pixels(result: Partition, nodes: Integers, values: Floats) -> Bytes:
    by_node = np.full((len(result.node_labels), 3), OUTSIDE, np.uint8)
    by_node[nodes] = coloured(0.5 + 0.45 * values / abs(values).max(), VECTOR_COLOURS)
    return by_node[_small_nodes(result)]


def _small_nodes(result: Partition) -> Integers:
    return _small(result.source.nodes)


def _small(labels: Integers) -> Integers:
    return resize_labels(labels, working_shape(labels.shape, SMALL_SIDE))
