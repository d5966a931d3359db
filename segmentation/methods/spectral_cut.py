"""A spectral cut of a picture's graph: its steps, and its result with the reasons."""

from dataclasses import dataclass, field
from functools import cached_property

from segmentation.arrays import Floats, Integers
from segmentation.settings.spectral import NormalizedCut, SpectralCut
from segmentation.spectral.eigenvectors import Spectrum, affinity_spectrum, normalized_spectrum
from segmentation.spectral.graph import Graph, Matrix, ncut
from segmentation.spectral.picture_graphs import PictureGraph
from segmentation.spectral.solvers import EQUAL_WITHIN
from segmentation.spectral.splitting import Split, find_splits, label_nodes
from segmentation.spectral.thresholds import THRESHOLDS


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
        return isinstance(self.settings, NormalizedCut) and zeros > self.settings.segments


def spectral_cut(source: PictureGraph, settings: SpectralCut) -> Partition:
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
    solve = normalized_spectrum if isinstance(settings, NormalizedCut) else affinity_spectrum
    return solve(graph, count)
