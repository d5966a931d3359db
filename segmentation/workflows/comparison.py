"""Several methods on the same scribbles, judged by the same measures."""

import time
from dataclasses import dataclass

import numpy as np

from segmentation.arrays import Bytes, Mask
from segmentation.graph.energy import data_energy, smoothness_energy
from segmentation.imaging.metrics import fragments
from segmentation.methods.graph_cut.settings import GraphCut
from segmentation.methods.graph_cut.steps import gather_evidence, picture_weights
from segmentation.methods.segmenting import segment_scene
from segmentation.progress import report
from segmentation.scribbles import FOREGROUND, enforce_scribbles, labels_of
from segmentation.settings import Settings
from segmentation.stages import Scene, stage


@dataclass(frozen=True, eq=False)
class ComparedMethod:
    settings: Settings
    labels: Bytes
    seconds: float
    fragments: int
    energy: float  # Under the graph cut's costs and weights, with the scribbles enforced.

    @property
    def mask(self) -> Mask:
        return self.labels == FOREGROUND


def energy_under(scene: Scene, judge: GraphCut, mask: Mask | Bytes) -> tuple[float, float]:
    """The data and smoothness energy that this graph cut would give any mask, or labels."""
    labels = labels_of(mask.astype(bool)) if mask.dtype == bool else mask.astype(np.uint8)
    allowed = enforce_scribbles(labels, scene.scribbles)
    costs = gather_evidence(scene, judge).costs
    weights, _ = picture_weights(scene.picture, judge.neighbourhood, judge.lambda1, judge.lambda2)
    return data_energy(allowed, costs), smoothness_energy(allowed, weights)


@stage
def compare(scene: Scene, methods: tuple[Settings, ...], judge: GraphCut) -> list[ComparedMethod]:
    entries = []
    for done, settings in enumerate(methods):
        report("Comparing", done / len(methods))
        # Without the cache, each method's time includes all of its stages.
        start = time.perf_counter()
        labels = segment_scene(scene.without_cache(), settings).labels
        seconds = time.perf_counter() - start
        energy = sum(energy_under(scene, judge, labels))
        entries.append(ComparedMethod(settings, labels, seconds, fragments(labels), energy))
    return entries
