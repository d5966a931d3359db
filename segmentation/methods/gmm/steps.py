"""Fit a Gaussian mixture to each class's scribbles, and give each pixel its likeliest class."""

from typing import Any

import numpy as np

from segmentation.imaging.images import with_channels
from segmentation.methods.gmm.settings import GMM
from segmentation.methods.per_pixel import Evidence, classify_pixels, evidence_of
from segmentation.methods.results import Segmentation
from segmentation.models.clustering import cluster_colours
from segmentation.models.mixture import Mixture, fit_mixture, mixture_costs
from segmentation.scribbles import class_name, scribbled_classes, scribbled_colours
from segmentation.stages import Picture, Scene, stage


class MixtureSegmentation(Segmentation):
    settings: GMM

    def arrays(self) -> dict[str, Any]:
        """A student's own k-means starts elsewhere, so the later stages need these clusters."""
        image, scribbles, settings = self.scene.image, self.scene.scribbles, self.settings
        clusters = np.zeros_like(scribbles)
        for label, colours in zip(self.classes, scribbled_colours(image, scribbles), strict=True):
            found = cluster_colours(colours, settings.k, settings.kmeans_iter, settings.seed)
            clusters[scribbles == label] = np.unique(found, return_inverse=True)[1] + 1
        return super().arrays() | {"clusters": clusters}


def classify_by_colour(scene: Scene, settings: GMM) -> MixtureSegmentation:
    evidence = mixture_evidence(scene, settings.k, settings.kmeans_iter, settings.seed)
    return MixtureSegmentation(
        settings=settings,
        scene=scene,
        working_labels=classify_pixels(scene, evidence.costs, settings.keep_scribbles),
        keeps_scribbles=settings.keep_scribbles,
        **evidence._asdict(),
    )


@stage
def mixture_evidence(scene: Scene, k: int, kmeans_iter: int, seed: int) -> Evidence:
    samples = scribbled_colours(scene.image, scene.scribbles)
    mixtures = tuple(
        _cached_fit(scene.picture, sample.tobytes(), k, kmeans_iter, seed) for sample in samples
    )
    classes = scribbled_classes(scene.scribbles)
    notes = tuple(
        f"The {class_name(label, classes)} strokes cover too few distinct colours "
        f"for K = {k}, so that mixture has K = {len(mixture.weights)}."
        for label, mixture in zip(classes, mixtures, strict=True)
        if len(mixture.weights) < k
    )
    return evidence_of(scene.scribbles, mixtures, mixture_costs(scene.image, mixtures), notes)


def _fit(picture: Picture, colours: bytes, k: int, kmeans_iter: int, seed: int) -> Mixture:
    samples = np.frombuffer(colours).reshape(-1, with_channels(picture.image).shape[2])
    return fit_mixture(samples, k, kmeans_iter, seed)


# A stroke seldom changes the colours of more than one class, so the others' mixtures are reused.
_cached_fit = stage(_fit, keep=9)
