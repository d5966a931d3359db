"""The graph cut: the per-pixel costs, and a price for every pair of neighbours that disagree."""

from segmentation.graph.cut import minimum_cut
from segmentation.graph.weights import Weights, neighbour_weights
from segmentation.methods.per_pixel import gather_evidence
from segmentation.methods.results import CutSegmentation
from segmentation.settings import GraphCut
from segmentation.stages import Picture, Scene, stage


@stage
def picture_weights(
    picture: Picture, neighbourhood: int, lambda1: float, lambda2: float
) -> Weights:
    return neighbour_weights(picture.image, neighbourhood, lambda1, lambda2)


def graph_cut(scene: Scene, settings: GraphCut) -> CutSegmentation:
    models, costs, notes = gather_evidence(scene, settings.per_pixel)
    weights, beta = picture_weights(
        scene.picture, settings.neighbourhood, settings.lambda1, settings.lambda2
    )
    return CutSegmentation(
        settings=settings,
        working_mask=minimum_cut(costs, weights, scene.scribbles, settings.solver),
        costs=costs,
        models=models,
        notes=notes,
        weights=weights,
        beta=beta,
    )
