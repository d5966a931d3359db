"""Measures with which a "Try it" states its claim."""

from typing import Any

from segmentation.arrays import Mask
from segmentation.imaging.metrics import fragments, iou
from segmentation.methods.graph_cut.settings import GraphCut
from segmentation.methods.segmenting import segment_scene
from segmentation.projects.marks import Stroke
from segmentation.settings import Settings
from segmentation.stages import Scene
from segmentation.ui.chapters.try_it import result_of
from segmentation.ui.state.document import Document


def mask_of(tried: Document, method: type[Settings], **changes: Any) -> Mask:
    return result_of(tried, method, **changes).working_mask


def fragments_in(tried: Document, method: type[Settings], **changes: Any) -> int:
    return fragments(mask_of(tried, method, **changes))


def score(tried: Document, method: type[Settings], **changes: Any) -> float:
    """The IoU with the true mask, or for a photograph with the default graph cut's mask."""
    mask, truth = mask_of(tried, method, **changes), tried.working_truth()
    return iou(mask, segment_scene(tried.scene, GraphCut()).mask if truth is None else truth)


def mask_after(tried: Document, method: type[Settings], stroke: Stroke) -> Mask:
    scene = Scene(tried.picture, stroke.drawn_on(tried.scene.scribbles))
    return segment_scene(scene, tried.settings(method)).working_mask
