"""A result as one picture, for `result.plot()` and for Jupyter."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.patches import Patch
from skimage.segmentation import find_boundaries

from segmentation.arrays import Bytes, Pixels
from segmentation.class_colours import CLASS_COLOURS, class_colour
from segmentation.figures.overlays import coloured_segments, overlaid
from segmentation.imaging.images import as_image, to_bytes, to_grey
from segmentation.imaging.resizing import reduce_image, working_shape
from segmentation.io.files import encode_png
from segmentation.methods.results import Segmentation
from segmentation.methods.spectral.steps import Partition
from segmentation.scribbles import BACKGROUND, FOREGROUND, class_name

NOTEBOOK_SIDE = 640  # A notebook stores the pictures that it shows.
_COLOURS = to_bytes(to_rgba_array(["white", *CLASS_COLOURS]))[:, :3]


def labels_picture(image: Pixels, labels: Bytes, scribbles: Bytes | None = None) -> Bytes:
    """Each class's colour over the grey picture, with the strokes in full colour."""
    grey = to_bytes(to_grey(as_image(image)))[..., np.newaxis]
    picture = _COLOURS.take(labels, axis=0) // 2 + grey // 2
    if scribbles is not None:
        picture[find_boundaries(scribbles, mode="outer")] = 255
        picture[scribbles > 0] = _COLOURS[scribbles[scribbles > 0]]
    return picture


def segmentation_picture(result: Segmentation) -> Bytes:
    scene = result.scene
    if result.classes == (FOREGROUND, BACKGROUND):
        return overlaid(scene.image, scene.scribbles, result.working_mask)
    return labels_picture(scene.image, result.working_labels, scene.scribbles)


def partition_picture(result: Partition) -> Bytes:
    return coloured_segments(result.working_labels, result.source.image)


def notebook_png(picture: Bytes) -> bytes:
    return encode_png(to_bytes(reduce_image(picture, working_shape(picture.shape, NOTEBOOK_SIDE))))


def plot_segmentation(result: Segmentation, axes: Axes | None) -> Axes:
    axes = plot_picture(segmentation_picture(result), result.settings.title, axes)
    key = [
        Patch(color=class_colour(n), label=class_name(n, result.classes)) for n in result.classes
    ]
    axes.legend(handles=key, loc="upper center", bbox_to_anchor=(0.5, 0), ncols=4, frameon=False)
    return axes


def plot_picture(picture: Bytes, title: str, axes: Axes | None) -> Axes:
    if axes is None:
        from matplotlib import pyplot  # Only now, because it chooses the process's backend.

        axes = pyplot.figure().add_subplot()
    axes.imshow(picture)
    axes.set_title(title)
    axes.set_axis_off()
    return axes
