"""What the methods share that decide each pixel by its own value."""

from typing import Any, NamedTuple

import numpy as np

from segmentation.arrays import Bytes, Floats
from segmentation.graph.energy import likeliest_class
from segmentation.scribbles import enforce_scribbles, scribbled_classes
from segmentation.stages import Scene


class Evidence(NamedTuple):
    """The classes' models, and what they charge each pixel."""

    models: tuple[Any, ...]
    costs: Floats
    classes: tuple[int, ...]
    notes: tuple[str, ...]


def evidence_of(
    scribbles: Bytes, models: tuple[Any, ...], costs: Floats, notes: tuple[str, ...] = ()
) -> Evidence:
    """Put each scribbled class's costs in its own column. A class without strokes costs ∞."""
    classes = scribbled_classes(scribbles)
    if gaps := [label for label in range(1, classes[-1]) if label not in classes]:
        all_costs = np.full((*scribbles.shape, classes[-1]), np.inf)
        all_costs[..., np.subtract(classes, 1)] = costs
        costs = all_costs
        notes += tuple(f"Class {label} has no strokes, so it is left out." for label in gaps)
    return Evidence(models, costs, classes, notes)


def classify_pixels(scene: Scene, costs: Floats, keep_scribbles: bool) -> Bytes:
    labels = likeliest_class(costs)
    return enforce_scribbles(labels, scene.scribbles) if keep_scribbles else labels
