"""Several methods on the same scribbles, judged by the same measures."""

import time
from dataclasses import dataclass

from segmentation.arrays import Mask
from segmentation.graph.energy import data_energy, smoothness_energy
from segmentation.imaging.metrics import fragments
from segmentation.methods.graph_cut import picture_weights
from segmentation.methods.per_pixel import gather_evidence
from segmentation.methods.segmenting import segment_scene
from segmentation.progress import report
from segmentation.scribbles import enforce_scribbles
from segmentation.settings import GraphCut, Settings
from segmentation.stages import Picture, Scene, stage


@dataclass(frozen=True, eq=False)
class Entry:
    settings: Settings
    mask: Mask
    seconds: float
    fragments: int
    energy: float  # Under the graph cut's costs and weights, with the scribbles enforced.


def energy_under(scene: Scene, judge: GraphCut, mask: Mask) -> tuple[float, float]:
    """The data and smoothness energy that this graph cut would give any mask."""
    allowed = enforce_scribbles(mask, scene.scribbles)
    costs = gather_evidence(scene, judge.per_pixel).costs
    weights, _ = picture_weights(scene.picture, judge.neighbourhood, judge.lambda1, judge.lambda2)
    return data_energy(allowed, costs), smoothness_energy(allowed, weights)


@stage
def compare(scene: Scene, methods: tuple[Settings, ...], judge: GraphCut) -> list[Entry]:
    entries = []
    for done, settings in enumerate(methods):
        report("Comparing", done / len(methods))
        # A new scene remembers nothing, so each method's time includes all of its stages.
        start = time.perf_counter()
        mask = segment_scene(Scene(Picture(scene.image), scene.scribbles), settings).mask
        seconds = time.perf_counter() - start
        energy = sum(energy_under(scene, judge, mask))
        entries.append(Entry(settings, mask, seconds, fragments(mask), energy))
    return entries
