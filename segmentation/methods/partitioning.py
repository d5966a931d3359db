"""`partition`: the one way in to the methods that need no scribbles."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from segmentation.arrays import Integers, Pixels
from segmentation.errors import SegmentationError
from segmentation.fast.threads import one_blas_thread
from segmentation.imaging.enlarging import foreground_share
from segmentation.imaging.images import check_pixels, with_channels
from segmentation.imaging.resizing import reduce_image, working_shape
from segmentation.methods.spectral_cut import Partition, spectral_cut
from segmentation.progress import report
from segmentation.settings.spectral import AffinityCut, NormalizedCut, SpectralCut
from segmentation.spectral.choices import fill_in_choices
from segmentation.spectral.picture_graphs import GRAPHS
from segmentation.spectral.superpixels import region_means

TRUSTED_RESIDUAL = 1e-5


def partition(
    image: ArrayLike,
    settings: SpectralCut = NormalizedCut(),  # noqa: B008 (settings are immutable)
    max_side: int | None = None,
) -> Partition:
    """Cut a picture into `settings.segments` parts by the eigenvectors of its graph.

    With `max_side` it works on a reduced copy, as the app does, and σ distance is in its pixels.
    """
    if not isinstance(settings, NormalizedCut | AffinityCut):
        raise SegmentationError(
            f"partition takes NormalizedCut() or AffinityCut(), not {settings!r:.40}. "
            "For a method that works from scribbles, call segment."
        )
    pixels = check_pixels(image)
    shape = working_shape(pixels.shape, max_side)
    working = pixels if shape == pixels.shape[:2] else reduce_image(pixels, shape)
    result = _partition_pixels(working, settings)
    return replace(result, enlarged_labels=enlarge_labels(result, pixels))


def _partition_pixels(pixels: Pixels, settings: SpectralCut) -> Partition:
    count = pixels.shape[0] * pixels.shape[1]
    _check_segments(settings, count, "pixels")
    settings = fill_in_choices(settings, pixels)
    report("Building the graph")
    with one_blas_thread():
        source = GRAPHS[str(settings.graph)](pixels, settings)
        _check_segments(settings, len(source.graph), "nodes in the graph")
        settings = replace(
            settings,
            sigma_distance=source.affinity.sigma_distance,
            sigma_intensity=source.affinity.sigma_intensity,
        )
        result = spectral_cut(source, settings)
    return replace(result, notes=tuple(_notes(result, count)))


def _check_segments(settings: SpectralCut, available: int, things: str) -> None:
    if settings.segments > available:
        raise SegmentationError(
            f"There are too few {things} ({available}) for {settings.segments} segments. "
            "Ask for fewer segments."
        )


def enlarge_labels(result: Partition, pixels: Pixels) -> Integers:
    """Along boundaries, give each full-size pixel to the nearby segment that it resembles."""
    working, nodes = result.working_labels, result.source.nodes
    if working.shape == pixels.shape[:2]:
        return working
    # The nodes' mean colours, because a reduced copy's own pixels are mixtures along edges.
    painted = region_means(with_channels(result.source.image), nodes)[nodes]
    labels = np.zeros(pixels.shape[:2], working.dtype)
    largest = np.zeros(pixels.shape[:2], np.uint8)
    for label in range(result.segments):
        share = foreground_share(working == label, painted, pixels)
        np.copyto(labels, label, where=share > largest)
        np.maximum(largest, share, out=largest)
    return labels


def _notes(result: Partition, pixel_count: int) -> Iterator[str]:
    image, settings = result.source.image, result.settings
    if result.graph == "pixels" and result.source.nodes.size < pixel_count:
        yield f"The pixel graph is that of a {image.shape[1]} × {image.shape[0]} copy."
    if not np.ptp(image, axis=(0, 1)).any():
        yield "The picture has one colour, so position alone decides the segments."
    if result.falls_apart:
        yield (
            "The graph falls apart into more pieces than there are segments, so their grouping "
            "is arbitrary. Raise the σ's, or ask for more segments."
        )
    if result.segments < settings.segments:
        yield (
            f"The eigenvectors give only {result.segments} of {settings.segments} segments. "
            "Try another threshold, or the recursive cut."
        )
    if result.residual > TRUSTED_RESIDUAL:
        yield (
            f"The eigenvectors are approximate (residual {result.residual:.0e}). "
            "Raise the σ's, or use the superpixel graph."
        )
