"""A spectral cut of a picture's graph: its steps, and its result with the reasons."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from segmentation.arrays import Floats, Integers, Pixels
from segmentation.errors import SegmentationError
from segmentation.fast.threads import one_blas_thread
from segmentation.methods.spectral.choices import fill_in_choices
from segmentation.methods.spectral.picture_graphs import GRAPHS, PictureGraph
from segmentation.methods.spectral.settings import SpectralCut
from segmentation.progress import report
from segmentation.spectral.eigenvectors import Spectrum, affinity_spectrum, normalized_spectrum
from segmentation.spectral.graph import Graph, Matrix, ncut
from segmentation.spectral.solvers import EQUAL_WITHIN
from segmentation.spectral.splitting import Split, find_splits, label_nodes
from segmentation.spectral.thresholds import THRESHOLDS

if TYPE_CHECKING:
    from matplotlib.axes import Axes

TRUSTED_RESIDUAL = 1e-5


@dataclass(frozen=True, eq=False, kw_only=True)
class Partition:
    """Labels and their reasons. Pictures other than `labels` are at the working size."""

    settings: SpectralCut  # With every automatic choice filled in.
    source: PictureGraph = field(repr=False)
    spectrum: Spectrum = field(repr=False)  # A few pairs more than there are segments.
    splits: tuple[Split, ...] = field(repr=False)
    notes: tuple[str, ...] = ()
    enlarged_labels: Integers | None = field(default=None, repr=False)

    @cached_property
    def node_labels(self) -> Integers:
        return label_nodes(self.splits, len(self.source.graph))

    @cached_property
    def working_labels(self) -> Integers:
        return self.node_labels[self.source.nodes]

    @property
    def labels(self) -> Integers:
        """0 to `segments` − 1, at the size of the picture that was given."""
        return self.working_labels if self.enlarged_labels is None else self.enlarged_labels

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the segments over the picture, in the Matplotlib axes `ax` or in a new figure."""
        from segmentation.figures import results

        return results.plot_picture(results.partition_picture(self), self.settings.title, ax)

    def _repr_png_(self) -> bytes:
        """Jupyter shows this picture."""
        from segmentation.figures import results

        return results.notebook_png(results.partition_picture(self))

    @property
    def segments(self) -> int:
        return len(self.splits) + 1

    @property
    def graph(self) -> str:
        return str(self.settings.graph)

    @property
    def weights(self) -> Matrix:
        return self.source.graph.weights

    @property
    def sigma_distance(self) -> float:
        return self.source.affinity.sigma_distance

    @property
    def sigma_intensity(self) -> float:
        return self.source.affinity.sigma_intensity

    @property
    def eigenvalues(self) -> Floats:
        return self.spectrum.values[: self.settings.segments]

    @property
    def eigenvectors(self) -> Floats:
        """(nodes, segments). A normalized cut's first is constant."""
        return self.spectrum.vectors[:, : self.settings.segments]

    @property
    def residual(self) -> float:
        return self.spectrum.residual

    @cached_property
    def ncut(self) -> float:
        return ncut(self.source.graph, self.node_labels)

    @property
    def falls_apart(self) -> bool:
        """Whether the graph has more unconnected pieces, or zero eigenvalues, than segments."""
        zeros = int((self.spectrum.values < EQUAL_WITHIN).sum())
        return self.settings.is_normalized and zeros > self.settings.segments


def spectral_cut(pixels: Pixels, settings: SpectralCut) -> Partition:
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
        result = cut_picture_graph(source, settings)
    return replace(result, notes=tuple(_notes(result, count)))


def _check_segments(settings: SpectralCut, available: int, things: str) -> None:
    if settings.segments > available:
        raise SegmentationError(
            f"There are too few {things} ({available}) for {settings.segments} segments. "
            "Ask for fewer segments."
        )


def cut_picture_graph(source: PictureGraph, settings: SpectralCut) -> Partition:
    spare = 2 if settings.graph == "pixels" else 4  # They show the gap, but are dear on pixels.
    spectrum = _solve(source.graph, settings.segments + spare, settings)
    splits = split_graph(source.graph, spectrum, settings)
    return Partition(settings=settings, source=source, spectrum=spectrum, splits=splits)


def split_graph(graph: Graph, spectrum: Spectrum, settings: SpectralCut) -> tuple[Split, ...]:
    def two_vectors(segment: Graph) -> Floats:
        return _solve(segment, 2, settings).vectors

    return find_splits(
        graph,
        spectrum.vectors[:, : 2 if settings.recursive else settings.segments],
        settings.segments,
        THRESHOLDS[str(settings.threshold)],
        str(settings.split),
        two_vectors if settings.recursive else None,
    )


def _solve(graph: Graph, count: int, settings: SpectralCut) -> Spectrum:
    solve = normalized_spectrum if settings.is_normalized else affinity_spectrum
    return solve(graph, count)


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
