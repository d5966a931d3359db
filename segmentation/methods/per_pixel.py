"""The two methods that decide each pixel by its own value: histograms and colour mixtures."""

from typing import Any, NamedTuple

import numpy as np

from segmentation.arrays import Floats, Mask
from segmentation.imaging.images import with_channels
from segmentation.methods.results import Segmentation
from segmentation.models.histogram import fit_histogram, histogram_costs
from segmentation.models.mixture import Mixture, fit_mixture, mixture_costs
from segmentation.scribbles import BRUSH_NAMES, enforce_scribbles, scribbled_colours
from segmentation.settings import GMM, Histogram
from segmentation.stages import Picture, Scene, stage


class Evidence(NamedTuple):
    """The two classes' models, and what they charge each pixel."""

    models: tuple[Any, ...]
    costs: Floats
    notes: tuple[str, ...] = ()


@stage
def histogram_evidence(scene: Scene, bins: int, sigma: float) -> Evidence:
    samples = scribbled_colours(scene.image, scene.scribbles)
    densities = tuple(fit_histogram(sample, bins, sigma) for sample in samples)
    return Evidence(densities, histogram_costs(scene.image, *densities))


def _fit_class(picture: Picture, colours: bytes, k: int, kmeans_iter: int, seed: int) -> Mixture:
    samples = np.frombuffer(colours).reshape(-1, with_channels(picture.image).shape[2])
    return fit_mixture(samples, k, kmeans_iter, seed)


# One stage for each class, since a stroke seldom changes the colours of both.
_CLASS_STAGES = stage(_fit_class), stage(_fit_class)


@stage
def mixture_evidence(scene: Scene, k: int, kmeans_iter: int, seed: int) -> Evidence:
    samples = scribbled_colours(scene.image, scene.scribbles)
    mixtures = tuple(
        fit(scene.picture, sample.tobytes(), k, kmeans_iter, seed)
        for fit, sample in zip(_CLASS_STAGES, samples, strict=True)
    )
    notes = tuple(
        f"The {name} strokes cover too few distinct colours for K = {k}, "
        f"so that mixture has K = {len(mixture.weights)}."
        for name, mixture in zip(BRUSH_NAMES.values(), mixtures, strict=True)
        if len(mixture.weights) < k
    )
    return Evidence(mixtures, mixture_costs(scene.image, mixtures), notes)


def gather_evidence(scene: Scene, settings: Histogram | GMM) -> Evidence:
    if isinstance(settings, Histogram):
        return histogram_evidence(scene, settings.bins, settings.sigma)
    return mixture_evidence(scene, settings.k, settings.kmeans_iter, settings.seed)


def likelier_class(costs: Floats) -> Mask:
    """Foreground where p₁ > p₂, that is, where it costs less. A tie goes to the background."""
    return costs[..., 0] < costs[..., 1]


def classify_pixels(scene: Scene, settings: Histogram | GMM) -> Segmentation:
    models, costs, notes = gather_evidence(scene, settings)
    mask = likelier_class(costs)
    if settings.keep_scribbles:
        mask = enforce_scribbles(mask, scene.scribbles)
    return Segmentation(
        settings=settings, working_mask=mask, costs=costs, models=models, notes=notes
    )
