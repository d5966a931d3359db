"""The figures of Spectral cuts that show a picture's partition."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext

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
from segmentation.ui.state.document import Document
from segmentation.ui.state.moments import Moment
from segmentation.ui.state.page_parameters.common import PICKED
from segmentation.ui.state.page_parameters.spectral import (
    SPECTRAL_METHOD,
    VARIED_SIGMA,
)
from segmentation.ui.state.session import document
from segmentation.ui.state.spectral_results import (
    shared_partition,
    shared_thresholds,
    spectral_picture,
    spectral_result,
    spectral_results,
    test_at,
)
from segmentation.ui.widgets.diagram import Data, diagram, diagram_data, live_diagram
from segmentation.ui.widgets.progress_bar import showing_progress
from segmentation.ui.widgets.text import plain
from segmentation.workflows.experiments import across_sigma

METHODS = {method.name: method for method in (NormalizedCut, AffinityCut)}
_affinities = shared(segments.affinity_figure)
spectrum_markup = shared(spectra.spectrum_figure)
splits_markup = shared(spectra.splits_figure)


def inspected_method() -> type[SpectralCut]:
    return METHODS[document().value(SPECTRAL_METHOD)]


@contextmanager
def solving() -> Iterator[None]:
    """A graph that is refused takes away one figure, not the rest of the chapter."""
    try:
        yield
    except SegmentationError as error:
        st.error(plain(error))


def _progress_on(name: str) -> AbstractContextManager[None]:
    """A test is too quick for a spinner, which costs a thread on every run."""
    return showing_progress() if name == "current" else nullcontext()


def result_on(name: str, method: type[SpectralCut] | None = None) -> Partition:
    with _progress_on(name):
        return spectral_result(document(), method or inspected_method(), name)


@solving()
def show_segments(name: str) -> None:
    """The picture, one pixel's affinities, and what each method makes of it."""
    if name != "current":
        live_diagram("segments", _test_segments)
        return
    picture = document().picture
    with showing_progress():
        results = spectral_results(document(), list(METHODS.values()))
    diagram("segments", _four_panels(document(), picture, None, results))


def _test_segments(moment: Moment) -> Data:
    pictures, truths, results = zip(*(test_at(moment, m) for m in METHODS.values()), strict=True)
    return diagram_data(_four_panels(moment.document, pictures[0], truths[0], results))


def _four_panels(
    current: Document, picture: Picture, truth: Integers | None, results: Sequence[Partition]
) -> str:
    height, width = picture.shape
    pixel = current.picked_pixel(picture.shape) or (height // 2, width // 2)
    picker = segments.picker(_input(picture), picture.shape, pixel, {"pick": PICKED.key})
    inspected = results[list(METHODS).index(current.value(SPECTRAL_METHOD))]
    return columns(
        figure(picker, "The picture", "Click a pixel to see its affinities."),
        _affinities(inspected, pixel),
        *(_segments(result, picture, truth) for result in results),
        least=10,
    )


@solving()
def show_superpixels(switches: str) -> None:
    picture, result = document().picture, result_on("current", NormalizedCut)
    panels = _superpixels(result, picture), _segments(result, picture, None)
    diagram("superpixels", switches + columns(*panels, least=16))
    prose(what_ran(result))


@solving()
def show_spectrum(name: str) -> None:
    if name == "current":
        diagram("spectrum", spectrum_markup(result_on(name), None))
    else:
        live_diagram("spectrum", _test_spectrum)


def inspected_test(moment: Moment) -> tuple[Partition, Integers]:
    _, truth, result = test_at(moment, METHODS[moment.value(SPECTRAL_METHOD)])
    return result, truth


def _test_spectrum(moment: Moment) -> Data:
    return diagram_data(spectrum_markup(*inspected_test(moment)))


@solving()
def show_splits(name: str) -> None:
    if name == "current":
        diagram("splits", splits_markup(result_on(name), None))
    else:
        live_diagram("splits", _test_splits)


def _test_splits(moment: Moment) -> Data:
    return diagram_data(splits_markup(*inspected_test(moment)))


@solving()
def show_thresholds(name: str, key: str) -> None:
    truth, result = spectral_picture(document(), name)[1], result_on(name)
    with _progress_on(name):
        markup = _thresholds(result, truth)
    diagram(f"{key}-thresholds", markup)


@solving()
def show_formula(name: str) -> None:
    prose(what_ran(result_on(name)))


def across_sigma_markup(name: str) -> str:
    picture, truth = spectral_picture(document(), name)
    assert truth is not None
    row = across_sigma(inspected_method(), int(truth.max()) + 1, document().value(VARIED_SIGMA))
    return _across_sigma(picture, truth, row)


@shared
def _across_sigma(picture: Picture, truth: Integers, row: list[SpectralCut]) -> str:
    results = [shared_partition(picture, settings) for settings in row]
    return spectra.side_by_side(results, picture.image, truth)


@shared
def _input(picture: Picture) -> str:
    return segments.input_picture(picture.image)


@shared
def _segments(result: Partition, picture: Picture, truth: Integers | None) -> str:
    return segments.segments_figure(result, picture.image, truth)


@shared
def _superpixels(result: Partition, picture: Picture) -> str:
    return segments.superpixel_figure(result, picture.image)


@shared
def _thresholds(result: Partition, truth: Integers | None) -> str:
    panels = spectra.thresholds_figure(shared_thresholds(result), truth)
    return figure(panels, "The same graph, cut with each kind of threshold")
