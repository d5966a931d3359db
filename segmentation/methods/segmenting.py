"""`segment`: the one way in to every method that works from scribbles."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike
from scipy.ndimage import binary_dilation

from segmentation.arrays import Bytes, Pixels
from segmentation.boxes import Box, box_in, check_box, scale_box
from segmentation.errors import SegmentationError
from segmentation.imaging.enlarging import enlarge_labels
from segmentation.imaging.images import check_pixels
from segmentation.imaging.resizing import reduce_image, resize_labels, working_shape
from segmentation.methods.corrections.replay import (
    history_of,
    solve_and_correct,
    with_every_class_in_the_opening,
)
from segmentation.methods.grabcut.settings import GrabCut
from segmentation.methods.graph_cut.settings import GraphCut
from segmentation.methods.registry import SCRIBBLE_METHODS, Method, method_of
from segmentation.methods.results import Segmentation
from segmentation.scribbles import (
    as_scribbles,
    enforce_scribbles,
    reduce_scribbles,
    with_outside_marked,
)
from segmentation.settings import Settings
from segmentation.stages import Picture, Scene
from segmentation.stroke_history import StrokeHistory


def segment(
    image: ArrayLike,
    scribbles: ArrayLike | None = None,
    settings: Settings | None = None,
    max_side: int | None = None,
    *,
    box: Box | None = None,
    previous: Segmentation | None = None,
) -> Segmentation:
    """Give every pixel a class, from a few strokes on each class or a box round an object.

    Parameters
    ----------
    image : (H, W), (H, W, 3) or (H, W, 4) array
        Grey, RGB or RGBA. Floats lie between 0 and 1, and uint8 between 0 and 255.
    scribbles : (H, W) array of integers, optional
        0 is unmarked, and 1 to 8 are classes, like the markers of scikit-image's `watershed`.
        With two classes, 1 is the foreground and 2 is the background. At least two classes need
        strokes, unless there is a box.
    settings : Histogram, GMM, GraphCut, GrabCut or GuidedCut, optional
        The method and its parameters. The default is `GraphCut()`, or `GrabCut()` with a box.
    max_side : int, optional
        Work on a copy whose longer side is at most this, and enlarge the labels again.
    box : (x0, y0, x1, y1), optional
        For `GrabCut` and `GuidedCut`: the object lies inside `image[y0:y1, x0:x1]`.
    previous : Segmentation, optional
        For `GrabCut` and `GuidedCut`: an earlier result for this picture. Each stroke that has
        been added since then changes only the region that it points at.

    Returns
    -------
    result : Segmentation
        `result.labels` is (H, W), with the scribbles' class numbers. `result.mask` is
        `labels == 1`. `result.plot()` draws it, and `result.explain(y, x)` explains a pixel.

    Raises
    ------
    SegmentationError
        If an input cannot be used. The message says why, and what to do.

    Examples
    --------
    >>> image = np.array([[0.1, 0.1, 0.5, 0.5, 0.9, 0.9]])
    >>> segment(image, [[1, 0, 2, 0, 3, 0]]).labels
    array([[1, 1, 2, 2, 3, 3]], dtype=uint8)
    """
    if isinstance(scribbles, Settings):
        raise SegmentationError(
            f"The second argument is the scribbles. Without them, write settings={scribbles!r}."
        )
    if settings is None:
        settings = GraphCut() if box is None else GrabCut()
    pixels, method = check_pixels(image), _scribble_method(settings)
    blank = np.zeros(pixels.shape[:2], np.uint8)
    scribbles = blank if scribbles is None else as_scribbles(scribbles, pixels.shape)
    box = box_in(settings) if box is None else check_box(box)
    if box and "box" not in method.inputs:
        raise SegmentationError(
            f"{type(settings).__name__} takes no box. Use GrabCut or GuidedCut."
        )
    shape = working_shape(pixels.shape, max_side)
    working = reduce_scribbles(scribbles, shape)
    picture = Picture(reduce_image(pixels, shape), is_checked=True)
    history = StrokeHistory(working)
    if previous is not None:
        history = history_of(previous, picture).continued(working)
        if "box" in method.inputs:
            box = box or previous.enlarged_box or previous.scene.box
    with_outside_marked(scribbles, box)  # A box off the picture is refused in full-size terms.
    scene = Scene.of(picture, history, box and scale_box(box, pixels.shape, shape))
    return at_full_size(_run(method, scene, settings, previous), pixels, scribbles, box)


def at_full_size(
    result: Segmentation, pixels: Pixels, scribbles: Bytes, box: Box | None
) -> Segmentation:
    """Enlarge a result from the working size. The other three arguments are at full size."""
    if result.working_labels.shape == scribbles.shape:
        return result
    box = box if result.scene.box else None
    labels = enlarge_labels(result.working_labels, result.scene.image, pixels)
    if result.keeps_scribbles:
        constraints = with_outside_marked(scribbles, box)
        if box and result.scene.history.corrections:  # A correction may leave the box.
            added = binary_dilation(result.corrected & result.working_mask, np.ones((3, 3)))
            constraints = np.where(resize_labels(added, labels.shape), scribbles, constraints)
        labels = enforce_scribbles(labels, constraints)
    return replace(result, enlarged_labels=labels, enlarged_box=box)


def segment_scene(scene: Scene, settings: Settings) -> Segmentation:
    """Segment at the scene's own size, reusing its cached stages.

    A method that takes no box does not see the scene's.
    """
    method = _scribble_method(settings)
    box = (scene.box or box_in(settings)) if "box" in method.inputs else None
    return _run(method, scene.with_box(box), settings)


def _run(
    method: Method, scene: Scene, settings: Settings, previous: Segmentation | None = None
) -> Segmentation:
    if (last := int(scene.scribbles.max())) > method.most_classes:
        raise SegmentationError(
            f"{type(settings).__name__} needs exactly two classes, foreground (1) and background "
            f"(2), but class {last} has strokes. Use GuidedCut or GraphCut for more classes."
        )
    if "corrections" in method.inputs and scene.history.corrections:
        scene = with_every_class_in_the_opening(scene)
    if "corrections" in method.inputs and scene.history.corrections:
        return solve_and_correct(scene, settings, previous)
    return method.run(scene, settings)


def _scribble_method(settings: Settings) -> Method:
    if type(settings) not in SCRIBBLE_METHODS.values():
        names = ", ".join(f"{method.__name__}()" for method in SCRIBBLE_METHODS.values())
        raise SegmentationError(
            f"segment needs one of {names} as its settings, not {settings!r:.60}."
        )
    return method_of(settings)
