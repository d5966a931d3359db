"""A few pixels magnified, with the edges between them and the ones that are cut."""

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from segmentation.figures.style import BLUE, INK, RED, YELLOW, bare_axes
from segmentation.graph.reference import grid_edges
from segmentation.imaging.images import to_rgb_bytes
from segmentation.methods.results import Segmentation
from segmentation.stages import Scene
from segmentation.workflows.small_graphs import patch_window


def patch_figure(scene: Scene, result: Segmentation, y: int, x: int, side: int = 7) -> Figure:
    """Dots give the labels. An edge is as thick as it is heavy, and yellow where it is cut."""
    window = patch_window(scene.picture.shape, y, x, side)
    mask = result.working_mask[window]
    figure, axes = bare_axes(3, 3)
    axes.imshow(to_rgb_bytes(scene.image[window]), interpolation="nearest")
    places = np.indices(mask.shape)[::-1].reshape(2, -1).T
    if hasattr(result, "weights"):
        pairs, weights = grid_edges(result.weights[:, *window])
        is_cut = np.not_equal(*mask.ravel()[pairs].T)
        widths = 0.8 + 2.2 * weights / (weights.max(initial=0) or 1) + is_cut
        colours = np.where(is_cut, YELLOW, "#ffffff70")
        axes.add_collection(LineCollection(list(places[pairs]), colors=colours, linewidths=widths))
    labels = np.where(mask.ravel(), RED, BLUE)
    axes.scatter(places[:, 0], places[:, 1], s=70, c=labels, edgecolors="white", zorder=3)
    for colour, width in ("white", 5), (INK, 2.5):
        centre = x - window[1].start, y - window[0].start
        axes.plot(*centre, "o", ms=20, mfc="none", mec=colour, mew=width, zorder=4)
    return figure
