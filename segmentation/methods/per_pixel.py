"""What the methods share that decide each pixel by its own value."""

from typing import Any, NamedTuple

from segmentation.arrays import Bytes, Floats
from segmentation.scribbles import enforce_scribbles, labels_of
from segmentation.stages import Scene


class Evidence(NamedTuple):
    """The classes' models, and what they charge each pixel."""

    models: tuple[Any, ...]
    costs: Floats
    notes: tuple[str, ...] = ()


def likeliest_class(costs: Floats) -> Bytes:
    """The class with the largest p, which is the one of least cost. A tie goes to the later one."""
    return labels_of(costs[..., 0] < costs[..., 1])


def classify_pixels(scene: Scene, costs: Floats, keep_scribbles: bool) -> Bytes:
    labels = likeliest_class(costs)
    return enforce_scribbles(labels, scene.scribbles) if keep_scribbles else labels
