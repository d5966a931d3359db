"""The figures of Spectral cuts that show a picture's partition, with their controls."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from segmentation.arrays import Integers
from segmentation.errors import SegmentationError
from segmentation.figures.diagrams import segments, spectra
from segmentation.figures.diagrams.markup import columns, figure
from segmentation.figures.spectral_formulas import what_ran
from segmentation.methods.spectral.settings import AffinityCut, NormalizedCut, SpectralCut
from segmentation.methods.spectral.steps import Partition
from segmentation.stages import Picture
from segmentation.ui.chapters.kit import prose
from segmentation.ui.state.cache import shared
from segmentation.ui.state.page_parameters.common import PICKED
from segmentation.ui.state.page_parameters.spectral import (
    NOISE_PARAMETERS,
    PICTURE_PARAMETERS,
    SPECTRAL_METHOD,
    VARIED_SIGMA,
)
from segmentation.ui.state.session import document
from segmentation.ui.state.spectral_results import (
    shared_partition,
    shared_thresholds,
    spectral_picture,
    spectral_result,
)
from segmentation.ui.widgets.controls import control
from segmentation.ui.widgets.diagram import diagram
from segmentation.ui.widgets.progress_bar import showing_progress
from segmentation.ui.widgets.text import plain
from segmentation.workflows.experiments import across_sigma

METHODS = {method.name: method for method in (NormalizedCut, AffinityCut)}
BASIC_SETTINGS = "segments", "sigma_distance", "sigma_intensity"
EXPERT_SETTINGS = "graph", "features", "combine", "threshold", "split", "recursive"


def inspected_method() -> type[SpectralCut]:
    return METHODS[document().value(SPECTRAL_METHOD)]


@contextmanager
def solving() -> Iterator[None]:
    """A graph that is refused takes away one figure, not the rest of the chapter."""
    try:
        yield
    except SegmentationError as error:
        st.error(plain(error))


def result_on(name: str, method: type[SpectralCut] | None = None) -> Partition:
    with showing_progress():
        return spectral_result(document(), method or inspected_method(), name)


def settings_row(name: str, fields: tuple[str, ...], key: str) -> None:
    for column, field in zip(st.columns(len(fields)), fields, strict=True):
        with column:
            control(PICTURE_PARAMETERS[name][field], key=key)


def expert_settings(name: str) -> None:
    fold = st.expander("Expert settings", icon=":material/tune:", key="expert", on_change="rerun")
    if not fold.open:
        return
    with fold:
        settings_row(name, EXPERT_SETTINGS[:3], "expert")
        settings_row(name, EXPERT_SETTINGS[3:], "expert")
        if name in ("test 2", "test 4"):
            for column, parameter in zip(st.columns(3), NOISE_PARAMETERS, strict=True):
                with column:
                    control(parameter)


@solving()
def show_segments(name: str) -> None:
    """The picture, one pixel's affinities, and what each method makes of it."""
    picture, truth = spectral_picture(document(), name)
    height, width = picture.shape
    pixel = document().picked_pixel(picture.shape) or (height // 2, width // 2)
    panels = (
        figure(
            segments.picker(_input(picture), picture.shape, pixel, {"pick": PICKED.key}),
            "The picture",
            "Click a pixel to see its affinities.",
        ),
        shared(segments.affinity_figure)(result_on(name), pixel),
        *(_segments(result_on(name, method), picture, truth) for method in METHODS.values()),
    )
    diagram("segments", columns(*panels, least=10, kind="pairs"))


@solving()
def show_superpixels(name: str) -> None:
    picture, result = spectral_picture(document(), name)[0], result_on(name, NormalizedCut)
    panels = _superpixels(result, picture), _segments(result, picture, None)
    diagram("superpixels", columns(*panels, least=16))
    prose(what_ran(result))


@solving()
def show_spectrum(name: str, key: str) -> None:
    diagram(f"{key}-spectrum", shared(spectra.spectrum_figure)(result_on(name)))


@solving()
def show_splits(name: str, key: str) -> None:
    truth = spectral_picture(document(), name)[1]
    diagram(f"{key}-splits", shared(spectra.splits_figure)(result_on(name), truth))


@solving()
def show_thresholds(name: str, key: str) -> None:
    truth, result = spectral_picture(document(), name)[1], result_on(name)
    with showing_progress():
        markup = _thresholds(result, truth)
    diagram(f"{key}-thresholds", markup)


@solving()
def show_formula(name: str) -> None:
    prose(what_ran(result_on(name)))


def show_across_sigma(name: str, key: str) -> None:
    picture, truth = spectral_picture(document(), name)
    assert truth is not None
    row = across_sigma(inspected_method(), int(truth.max()) + 1, document().value(VARIED_SIGMA))
    diagram(f"{key}-sigmas", _across_sigma(picture, truth, row))


@shared
def _across_sigma(picture: Picture, truth: Integers, row: list[SpectralCut]) -> str:
    results = [shared_partition(picture, settings) for settings in row]
    return spectra.side_by_side(results, picture.image, truth)


@shared
def _input(picture: Picture) -> str:
    return segments.input_picture(picture.image)


@shared
def _segments(result: Partition, picture: Picture, truth: Any) -> str:
    return segments.segments_figure(result, picture.image, truth)


@shared
def _superpixels(result: Partition, picture: Picture) -> str:
    return segments.superpixel_figure(result, picture.image)


@shared
def _thresholds(result: Partition, truth: Any) -> str:
    panels = spectra.thresholds_figure(shared_thresholds(result), truth)
    return figure(panels, "The same graph, cut with each kind of threshold")
