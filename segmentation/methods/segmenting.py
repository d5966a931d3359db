"""`segment`: the one way in to every method that works from scribbles."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from numpy.typing import ArrayLike

from segmentation.errors import SegmentationError
from segmentation.imaging.enlarging import enlarge_mask
from segmentation.imaging.images import check_pixels
from segmentation.imaging.resizing import reduce_image, working_shape
from segmentation.methods.grabcut import constraints, grabcut, with_scaled_box
from segmentation.methods.graph_cut import graph_cut
from segmentation.methods.guided_cut import guided_cut
from segmentation.methods.per_pixel import classify_pixels
from segmentation.methods.results import Segmentation
from segmentation.scribbles import as_scribbles, enforce_scribbles, reduce_scribbles
from segmentation.settings import GMM, GrabCut, GraphCut, GuidedCut, Histogram, Settings
from segmentation.stages import Picture, Scene

METHODS: dict[type[Settings], Callable[[Scene, Any], Segmentation]] = {
    Histogram: classify_pixels,
    GMM: classify_pixels,
    GraphCut: graph_cut,
    GrabCut: grabcut,
    GuidedCut: guided_cut,
}


def segment_scene(scene: Scene, settings: Settings) -> Segmentation:
    """Segment at the scene's own size, reusing the stages that it remembers."""
    if type(settings) not in METHODS:
        raise SegmentationError(
            f"segment needs one of {', '.join(f'{method.__name__}()' for method in METHODS)} "
            f"as its settings, not {settings!r:.60}."
        )
    return METHODS[type(settings)](scene, settings)


def segment(
    image: ArrayLike,
    scribbles: ArrayLike,
    settings: Settings = GraphCut(),  # noqa: B008 (settings are immutable)
    max_side: int | None = None,
) -> Segmentation:
    """Separate foreground from background.

    With `max_side`, a larger picture is worked on at that size and its mask is enlarged again.
    """
    pixels = check_pixels(image)
    labels = as_scribbles(scribbles, pixels.shape)
    shape = working_shape(pixels.shape, max_side)
    scene = Scene(Picture(reduce_image(pixels, shape)), reduce_scribbles(labels, shape))
    if shape == labels.shape:
        return segment_scene(scene, settings)
    if isinstance(settings, GrabCut):
        labels = constraints(labels, settings.box)
    result = segment_scene(scene, with_scaled_box(settings, labels.shape, shape))
    mask = enlarge_mask(result.mask, scene.image, pixels)
    if result.keeps_scribbles:
        mask = enforce_scribbles(mask, labels)
    return replace(result, settings=settings, enlarged_mask=mask)
