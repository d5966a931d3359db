"""The two assumptions of the scribble methods, measured on intensities."""

from typing import NamedTuple

import numpy as np

from segmentation.arrays import Bytes, Floats
from segmentation.methods.graph_cut.settings import GraphCut
from segmentation.methods.results import Segmentation
from segmentation.methods.segmenting import segment_scene
from segmentation.models.histogram import fit_histogram
from segmentation.stages import Scene


class SampleCheck(NamedTuple):
    label: int
    sample: Floats  # The histogram of the class's scribbles.
    whole: Floats  # That of all its pixels.

    @property
    def overlap(self) -> float:
        return overlap(self.sample, self.whole)


def overlap(first: Floats, second: Floats) -> float:
    """1 for equal histograms, and 0 for two that share no bin."""
    return float(np.minimum(first, second).sum())


def check_samples(
    scene: Scene, result: Segmentation, labels: Bytes | None = None
) -> list[SampleCheck]:
    """Compare a result's histograms with those of the true `labels`, or else of a graph cut.

    The result's own mask would not do, since each of its classes lacks the bins that it lost.
    """
    if labels is None:
        labels = segment_scene(scene, GraphCut()).working_labels
    values = result.settings.values_by_key()
    pixels = scene.image.reshape(labels.size, -1)
    checks = []
    for label, model in zip(result.classes, result.models, strict=True):
        if len(members := pixels.compress(labels.ravel() == label, axis=0)):
            whole = fit_histogram(members, values["bins"], values["sigma"])
            checks.append(SampleCheck(label, model.pdf, whole.pdf))
    return checks
