"""Fit a histogram to each class's scribbles, and give each pixel its likeliest class."""

from typing import Any

from segmentation.imaging.images import to_grey
from segmentation.methods.histogram.settings import Histogram
from segmentation.methods.per_pixel import Evidence, classify_pixels, evidence_of
from segmentation.methods.results import Segmentation
from segmentation.models.histogram import fit_histogram, histogram_costs
from segmentation.scribbles import scribbled_colours
from segmentation.stages import Scene, stage


class HistogramSegmentation(Segmentation):
    def arrays(self) -> dict[str, Any]:
        return super().arrays() | {"grey": to_grey(self.scene.image)}


def classify_by_intensity(scene: Scene, settings: Histogram) -> HistogramSegmentation:
    evidence = histogram_evidence(scene, settings.bins, settings.sigma)
    return HistogramSegmentation(
        settings=settings,
        scene=scene,
        working_labels=classify_pixels(scene, evidence.costs, settings.keep_scribbles),
        keeps_scribbles=settings.keep_scribbles,
        **evidence._asdict(),
    )


@stage
def histogram_evidence(scene: Scene, bins: int, sigma: float) -> Evidence:
    samples = scribbled_colours(scene.image, scene.scribbles)
    densities = tuple(fit_histogram(sample, bins, sigma) for sample in samples)
    return evidence_of(scene.scribbles, densities, histogram_costs(scene.image, *densities))
