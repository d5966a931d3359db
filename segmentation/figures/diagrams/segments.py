"""A partition as pictures: what went in, one pixel's affinities, and the segments."""

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import LinearSegmentedColormap
from scipy.optimize import linear_sum_assignment

from segmentation.arrays import Bytes, Floats, Integers
from segmentation.figures import plots
from segmentation.figures.diagrams.markup import Action, figure, pressable, rounded, tag
from segmentation.figures.diagrams.plots import colour_scale, coloured, picture
from segmentation.imaging.images import to_bytes, to_grey
from segmentation.imaging.region_metrics import adjusted_rand_index, worst_region_iou
from segmentation.imaging.resizing import reduce_image, resize_labels, working_shape
from segmentation.io.segment_files import SEGMENT_COLOURS
from segmentation.methods.partition_views import pixel_affinity
from segmentation.methods.spectral.steps import Partition

AFFINITY_COLOURS = LinearSegmentedColormap.from_list(
    "affinity", ["white", *colormaps["magma_r"](np.linspace(0.12, 1, 7))]
)
# Colours follow the square root, or the many weak affinities would all look like zero.
AFFINITY_SCALE = colour_scale(AFFINITY_COLOURS, {w**0.5: f"{w:g}" for w in (0, 0.1, 0.4, 1)})
LARGEST_SIDE = 640
LEAST_NCUT = 1e-12  # Below this, it is the sums' rounding error.


def segment_colours(result: Partition, truth: Integers | None) -> Bytes:
    """Each label's colour: that of the true region it matches, so that results can be compared."""
    if truth is None:
        return SEGMENT_COLOURS
    count = max(result.segments, truth.max() + 1)
    overlaps = np.zeros((count, count))
    np.add.at(overlaps, (result.labels, truth), 1)
    return SEGMENT_COLOURS[linear_sum_assignment(overlaps, maximize=True)[1]]


def painted(labels: Integers, colours: Bytes, image: Floats | None = None) -> Bytes:
    """One colour for each label, with a photograph showing through if it is given."""
    if image is None:
        return colours[labels]
    image = for_screen(image)
    labels = resize_labels(labels, image.shape[:2])
    shaded = (0.6 * colours[labels] + 0.4 * 255 * to_grey(image)[..., np.newaxis]).astype(np.uint8)
    if min(labels.shape) > 100:  # On a tiny picture, outlines would hide the labels.
        shaded[1:][labels[1:] != labels[:-1]] = shaded[:, 1:][labels[:, 1:] != labels[:, :-1]] = 255
    return shaded


def for_screen(image: Floats, side: int = LARGEST_SIDE) -> Floats:
    return reduce_image(image, working_shape(image.shape, side))


def segments_picture(result: Partition, image: Floats, truth: Integers | None) -> str:
    under = image if truth is None else None
    pixels = painted(result.labels, segment_colours(result, truth), under)
    return picture(pixels, f"The segments of the {result.settings.title.lower()}")


def scores(result: Partition, truth: Integers) -> str:
    ari, iou = (score(result.labels, truth) for score in (adjusted_rand_index, worst_region_iou))
    return f"ARI {plots.number(ari, '.2f')}, worst IoU {iou:.2f}"


def sigmas(result: Partition) -> str:
    distance, intensity = rounded(result.sigma_distance), rounded(result.sigma_intensity)
    return f"<nobr>σ<sub>d</sub> = {distance},</nobr> <nobr>σ<sub>I</sub> = {intensity}</nobr>"


def ncut_text(value: float) -> str:
    return f"Ncut {rounded(value)}" if value >= LEAST_NCUT else "Ncut below 10⁻¹²"


def segments_figure(result: Partition, image: Floats, truth: Integers | None) -> str:
    lines = [sigmas(result), *([] if truth is None else [scores(result, truth)]), *result.notes]
    if result.graph == "pixels" and result.settings.name == "affinity":
        lines.append("With such short links, W's largest eigenvectors are only small blobs.")
    content = segments_picture(result, image, truth)
    return figure(content, result.settings.title, "<br>".join(lines))


def picker(shown: str, shape: tuple[int, ...], pixel: tuple[int, int], pick: Action) -> str:
    """The markup of a picture, on which a click or an arrow key moves the marked pixel."""
    action = {**pick, "shape": shape[:2], "pixel": pixel}
    press = pressable("The picture. Arrow keys move the chosen pixel.", action)
    style = f"--aspect:{shape[1] / shape[0]:.4f}"
    return tag("div", shown, _marker(shape, pixel), kind="picker", style=style, **press)


def input_picture(image: Floats) -> str:
    return picture(to_bytes(for_screen(image)), "The picture")


def affinity_figure(result: Partition, pixel: tuple[int, int]) -> str:
    """One row of W, folded back into the shape of the picture, which shows through faintly."""
    grey = to_grey(for_screen(result.source.image, 320))
    row = resize_labels(pixel_affinity(result, *pixel), grey.shape)
    pixels = coloured(np.sqrt(row), AFFINITY_COLOURS) * (0.7 + 0.3 * grey[..., np.newaxis])
    marker = _marker(result.labels.shape, pixel)
    return figure(
        picture(pixels.astype(np.uint8), "The pixel's affinities", marker) + AFFINITY_SCALE,
        "One row of W",
        f"Affinity to row {pixel[0]}, column {pixel[1]}, "
        f"in the {result.settings.title.lower()}'s W",
    )


def _marker(shape: tuple[int, ...], pixel: tuple[int, int]) -> str:
    top, left = ((place + 0.5) / length for place, length in zip(pixel, shape, strict=False))
    return tag("span", kind="marker", style=f"top:{top:.2%};left:{left:.2%}")


def superpixel_figure(result: Partition, image: Floats) -> str:
    pixels = np.atleast_3d(to_bytes(for_screen(image))).copy()
    nodes = resize_labels(result.source.nodes, pixels.shape[:2])
    if result.graph == "superpixels":
        pixels[1:][nodes[1:] != nodes[:-1]] = pixels[:, 1:][nodes[:, 1:] != nodes[:, :-1]] = 255
    things = "superpixels" if result.graph == "superpixels" else "pixels"
    return figure(
        picture(pixels.squeeze(axis=2) if pixels.shape[2] == 1 else pixels, "The graph's nodes"),
        f"The nodes: {len(result.node_labels):,} {things}",
    )
