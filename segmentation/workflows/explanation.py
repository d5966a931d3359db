"""Asking a result about one pixel of a scene."""

from segmentation.imaging.resizing import check_size
from segmentation.methods.explanation import Explanation
from segmentation.methods.results import Segmentation
from segmentation.stages import Scene


def explain_pixel(scene: Scene, result: Segmentation, y: int, x: int) -> Explanation:
    """Why the scene's pixel in row `y` and column `x` got its label in `result`."""
    check_size(result.working_labels.shape, scene.picture.shape, "result")
    return result.explain(y, x)
