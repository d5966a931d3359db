"""The graph cut: the per-pixel costs, and a price for every pair of neighbours that disagree."""

from functools import cached_property
from typing import Any

from segmentation.graph.expansion import Move, best_labels, record_moves
from segmentation.graph.weights import Weights, neighbour_weights
from segmentation.methods.gmm.steps import mixture_evidence
from segmentation.methods.graph_cut.settings import GraphCut
from segmentation.methods.histogram.steps import histogram_evidence
from segmentation.methods.per_pixel import Evidence
from segmentation.methods.registry import method_of
from segmentation.methods.results import CutSegmentation
from segmentation.stages import Picture, Scene, stage


class GraphCutSegmentation(CutSegmentation):
    settings: GraphCut

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """The steps of α-expansion. They are made again when first asked for, to save memory."""
        return record_moves(self.costs, self.weights, self.scene.scribbles, self.settings.solver)

    def arrays(self) -> dict[str, Any]:
        per_pixel = self.settings.per_pixel
        return method_of(per_pixel).run(self.scene, per_pixel).arrays() | super().arrays()


def graph_cut(scene: Scene, settings: GraphCut) -> GraphCutSegmentation:
    evidence = gather_evidence(scene, settings)
    lambdas = settings.lambda1, settings.lambda2
    weights, beta = picture_weights(scene.picture, settings.neighbourhood, *lambdas)
    return GraphCutSegmentation(
        settings=settings,
        scene=scene,
        working_labels=best_labels(evidence.costs, weights, scene.scribbles, settings.solver),
        weights=weights,
        beta=beta,
        lambdas=lambdas,
        **evidence._asdict(),
    )


def gather_evidence(scene: Scene, settings: GraphCut) -> Evidence:
    if settings.model == "histogram":
        return histogram_evidence(scene, settings.bins, settings.sigma)
    return mixture_evidence(scene, settings.k, settings.kmeans_iter, settings.seed)


@stage
def picture_weights(
    picture: Picture, neighbourhood: int, lambda1: float, lambda2: float
) -> Weights:
    return neighbour_weights(picture.image, neighbourhood, lambda1, lambda2)
