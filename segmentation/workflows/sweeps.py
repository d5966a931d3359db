"""One method run over a range of one parameter, or a grid of two."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from segmentation.arrays import Bytes, Mask, Pixels
from segmentation.errors import SegmentationError
from segmentation.graph.energy import data_energy, smoothness_energy
from segmentation.imaging.metrics import fragments, iou, mean_iou
from segmentation.imaging.resizing import check_size
from segmentation.imaging.truth import has_classes
from segmentation.limits import MAX_SWEEP_CELLS
from segmentation.methods.graph_cut.settings import GraphCut
from segmentation.methods.graph_cut.steps import picture_weights
from segmentation.methods.results import Segmentation
from segmentation.methods.segmenting import segment_scene
from segmentation.scribbles import FOREGROUND, enforce_scribbles
from segmentation.settings import Settings
from segmentation.stages import Picture, Scene


@dataclass(frozen=True, eq=False)
class SweepCell:
    values: dict[str, Any]  # Of the swept parameters.
    labels: Bytes
    measures: dict[str, float]

    @property
    def mask(self) -> Mask:
        return self.labels == FOREGROUND


def combinations(axes: Mapping[str, Sequence[Any]]) -> list[dict[str, Any]]:
    """Every choice of one value from each axis; the last axis changes fastest."""
    if math.prod(map(len, axes.values())) > MAX_SWEEP_CELLS:
        raise SegmentationError(f"A sweep can have {MAX_SWEEP_CELLS} cells. Choose fewer values.")
    return [dict(zip(axes, values, strict=True)) for values in itertools.product(*axes.values())]


def sweep(
    scene: Scene, settings: Settings, axes: Mapping[str, Sequence[Any]], truth: Pixels | None = None
) -> Iterator[SweepCell]:
    """Yield the cells one by one, so that the caller can show them, or stop."""
    return (sweep_cell(scene, settings, values, truth) for values in combinations(axes))


def sweep_parameters(
    image: ArrayLike,
    scribbles: ArrayLike,
    settings: Settings,
    axes: Mapping[str, Sequence[Any]],
    truth: ArrayLike | None = None,
) -> list[SweepCell]:
    """Segment once for each combination of parameter values, repeating no stage needlessly.

    Parameters
    ----------
    image, scribbles, settings
        As for `segment`.
    axes : dict
        The values to try, by parameter name. The last parameter changes fastest.
    truth : (H, W) array, optional
        A true mask, or the true classes 1, 2, 3, … with 0 ignored. It adds "IoU" to the measures.

    Returns
    -------
    cells : list
        Each has the `values` that were tried, the (H, W) `labels` and `mask`, and a dict of
        `measures`: "Data energy", "Smoothness energy" and "Fragments".

    Examples
    --------
    >>> image, scribbles = load_sample("cat")
    >>> rough, even = sweep_parameters(image, scribbles, GraphCut(lambda1=0), {"lambda2": [0, 45]})
    >>> even.values, even.measures["Fragments"] < rough.measures["Fragments"]
    ({'lambda2': 45}, True)
    """
    scene = Scene(Picture(image), scribbles)
    return list(sweep(scene, settings, axes, None if truth is None else np.asarray(truth)))


def sweep_cell(
    scene: Scene, settings: Settings, values: dict[str, Any], truth: Pixels | None = None
) -> SweepCell:
    if unknown := values.keys() - settings.parameters().keys():
        raise SegmentationError(
            f"{settings.title} has no parameter {unknown.pop()!r}. "
            f"Choose from {', '.join(settings.parameters())}."
        )
    result = segment_scene(scene, replace(settings, **values))
    data, smoothness = energy_terms(scene, result)
    measures = {
        "Data energy": data,
        "Smoothness energy": smoothness,
        "Fragments": fragments(result.labels),
    }
    if truth is not None:
        measures["IoU"] = score(result.labels, truth)
    return SweepCell(values, result.labels, measures)


def score(labels: Bytes, truth: Pixels) -> float:
    """Class 1's IoU against a true mask, or the mean IoU against true classes 1, 2, 3, …."""
    check_size(truth.shape, labels.shape, "true mask")
    return mean_iou(labels, truth) if has_classes(truth) else iou(labels == FOREGROUND, truth)


def energy_terms(scene: Scene, result: Segmentation) -> tuple[float, float]:
    """The data and smoothness energy. A result with no weights borrows the default cut's."""
    weights, judge = getattr(result, "weights", None), GraphCut()
    if weights is None:
        weights, _ = picture_weights(
            scene.picture, judge.neighbourhood, judge.lambda1, judge.lambda2
        )
    labels = enforce_scribbles(result.working_labels, scene.scribbles)
    return data_energy(labels, result.costs), smoothness_energy(labels, weights)


def spread(stops: Sequence[float], low: float, high: float, count: int) -> list[float]:
    """Up to `count` of a slider's stops, evenly spaced along it from `low` to `high`."""
    within = [stop for stop in stops if low <= stop <= high]
    return sorted({within[round(i * (len(within) - 1) / max(1, count - 1))] for i in range(count)})
