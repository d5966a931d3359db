"""The picture that the spectral page works on, and the column that explains each method."""

import numpy as np
import streamlit as st

from segmentation.arrays import Integers
from segmentation.figures.overlays import coloured_segments
from segmentation.figures.spectra import affinity_map, eigenvalue_figure, eigenvector_figure
from segmentation.imaging.region_metrics import adjusted_rand_index
from segmentation.methods.partition_views import affinity_matrix, compare_thresholds
from segmentation.methods.spectral.settings import SpectralCut
from segmentation.methods.spectral.steps import Partition
from segmentation.stages import Picture, Scene
from segmentation.ui.panels.downloads import downloads
from segmentation.ui.state.cache import shared
from segmentation.ui.state.session import document
from segmentation.ui.state.spectral_results import (
    shared_partition,
    spectral_picture,
    spectral_settings,
)
from segmentation.ui.widgets.display import show_chart, show_map, show_picture
from segmentation.ui.widgets.progress_bar import showing_progress


def chosen_scene() -> tuple[Scene, Integers | None]:
    """The picture without scribbles, and its true regions if it is a test."""
    picture, truth = spectral_picture(document())
    return _unscribbled(picture), truth


@shared
def _unscribbled(picture: Picture) -> Scene:
    return Scene(picture, np.zeros(picture.shape, np.uint8))


def partitions(picture: Picture, *methods: type[SpectralCut]) -> list[Partition]:
    experiment = document().experiment
    with showing_progress():
        return [shared_partition(picture, spectral_settings(experiment, m)) for m in methods]


def show_segments(scene: Scene, result: Partition, truth: Integers | None) -> None:
    score = "" if truth is None else f", ARI {adjusted_rand_index(result.labels, truth):.2f}"
    colours = coloured_segments(result.labels, scene.image if truth is None else None)
    show_picture(colours, f"{result.settings.title}: Ncut {result.ncut:.3f}{score}")


def explain(scene: Scene, result: Partition, truth: Integers | None) -> None:
    settings = result.settings
    st.markdown(
        f"σ distance **{result.sigma_distance:.3g}**, "
        f"σ intensity **{result.sigma_intensity:.3g}**, {settings.features}, "
        f"{result.graph} graph of {len(result.node_labels):,} nodes, residual {result.residual:.0e}"
    )
    matrix, eigenvalues = st.columns(2)
    with matrix:
        show_map(affinity_map("W, the affinity matrix", shared(affinity_matrix)(result)))
    with eigenvalues:
        show_chart("The eigenvalues, with their widest gap", eigenvalue_figure, result)
    caption = "Each eigenvector as a picture, and node by node with its threshold dashed"
    show_chart(caption, eigenvector_figure, result, caption=caption)

    st.markdown("**The same vectors, four thresholds**")
    with showing_progress():
        compared = shared(compare_thresholds)(result)
    for column, (name, other) in zip(st.columns(4, gap="xsmall"), compared.items(), strict=True):
        with column:
            colours = coloured_segments(other.working_labels)
            show_picture(colours, f"{name}  \nNcut {other.ncut:.3f}", side=300)

    label = f"{settings.title} labels"
    downloads(type(settings), True, "labels.png", key=label, label=label)
