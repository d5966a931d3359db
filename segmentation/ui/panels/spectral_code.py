"""The source of exactly those functions that made the chosen picture's partition."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from segmentation.methods.spectral import sigmas, steps
from segmentation.methods.spectral.picture_graphs import GRAPHS
from segmentation.methods.spectral.settings import NormalizedCut
from segmentation.spectral import eigenvectors, splitting
from segmentation.spectral.affinities import Affinity, gaussian
from segmentation.spectral.thresholds import THRESHOLDS
from segmentation.ui.panels.spectral import inspected_method, solving
from segmentation.ui.state.session import document
from segmentation.ui.state.spectral_results import spectral_result
from segmentation.ui.widgets.display import show_code


def functions_behind(result: steps.Partition) -> list[Callable[..., Any]]:
    settings = result.settings
    is_normalized = isinstance(settings, NormalizedCut)
    by_ncut = settings.split == "least-ncut"
    return [
        steps.spectral_cut,
        GRAPHS[result.graph],
        sigmas.automatic_sigmas,
        Affinity.__call__,
        gaussian,
        eigenvectors.normalized_spectrum if is_normalized else eigenvectors.affinity_spectrum,
        splitting.find_splits,
        THRESHOLDS[str(settings.threshold)],
        splitting.ncut_change if by_ncut else splitting.squared_error_change,
        splitting.label_nodes,
    ]


@solving()
def show_spectral_code() -> None:
    is_open = st.session_state.get("code")  # A closed fold must not make anything be solved.
    result = is_open and spectral_result(document(), inspected_method())
    show_code(*functions_behind(result) if result else ())
