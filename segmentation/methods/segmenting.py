"""`segment`: the one way in to every method that works from scribbles."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from segmentation.boxes import Box, box_in, check_box, scale_box
from segmentation.errors import SegmentationError
from segmentation.imaging.enlarging import enlarge_mask
from segmentation.imaging.images import check_pixels
from segmentation.imaging.resizing import reduce_image, working_shape
from segmentation.methods.graph_cut.settings import GraphCut
from segmentation.methods.registry import SCRIBBLE_METHODS, Method, method_of
from segmentation.methods.results import Segmentation
from segmentation.scribbles import (
    as_scribbles,
    enforce_scribbles,
    labels_of,
    reduce_scribbles,
    with_outside_marked,
)
from segmentation.settings import Settings
from segmentation.stages import Picture, Scene


def segment(
    image: ArrayLike,
    scribbles: ArrayLike | None = None,
    settings: Settings = GraphCut(),  # noqa: B008 (settings are immutable)
    max_side: int | None = None,
    *,
    box: Box | None = None,
) -> Segmentation:
    """Separate foreground from background.

    With `max_side`, a larger picture is worked on at that size and its mask is enlarged again.
    """
    pixels, method = check_pixels(image), _scribble_method(settings)
    blank = np.zeros(pixels.shape[:2], np.uint8)
    scribbles = blank if scribbles is None else as_scribbles(scribbles, pixels.shape)
    box = box_in(settings) if box is None else check_box(box)
    if box and "box" not in method.inputs:
        raise SegmentationError(f"{type(settings).__name__} takes no box. Use GrabCut.")
    shape = working_shape(pixels.shape, max_side)
    if shape == scribbles.shape:
        return method.run(Scene(Picture(pixels), scribbles, box), settings)

    constraints = with_outside_marked(scribbles, box)
    scene = Scene(
        Picture(reduce_image(pixels, shape)),
        reduce_scribbles(scribbles, shape),
        box and scale_box(box, pixels.shape, shape),
    )
    result = method.run(scene, settings)
    labels = labels_of(enlarge_mask(result.working_mask, scene.image, pixels))
    if result.keeps_scribbles:
        labels = enforce_scribbles(labels, constraints)
    return replace(result, enlarged_labels=labels)


def segment_scene(scene: Scene, settings: Settings) -> Segmentation:
    """Segment at the scene's own size, reusing its cached stages.

    A method that takes no box does not see the scene's.
    """
    method = _scribble_method(settings)
    box = (scene.box or box_in(settings)) if "box" in method.inputs else None
    return method.run(scene.with_box(box), settings)


def _scribble_method(settings: Settings) -> Method:
    if type(settings) not in SCRIBBLE_METHODS.values():
        names = ", ".join(f"{method.__name__}()" for method in SCRIBBLE_METHODS.values())
        raise SegmentationError(
            f"segment needs one of {names} as its settings, not {settings!r:.60}."
        )
    return method_of(settings)
