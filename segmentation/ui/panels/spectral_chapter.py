"""The figures in the chapter of Spectral cuts. Each carries its own switches."""

from functools import cache

import numpy as np

from segmentation.figures.diagrams.markup import box, columns, figure, rounded
from segmentation.figures.diagrams.row_major import row_major
from segmentation.figures.diagrams.segments import input_picture
from segmentation.methods.partitioning import partition
from segmentation.methods.spectral.settings import COMBINE, SEGMENTS, NormalizedCut
from segmentation.ui.chapters.kit import figure_anchor
from segmentation.ui.panels import spectral
from segmentation.ui.panels.spectral_settings import (
    BASIC_SETTINGS,
    method_switch,
    setting_switch,
    settings_row,
    sigma_switch,
    test_switch,
)
from segmentation.ui.state.moments import Moment
from segmentation.ui.state.page_parameters.spectral import MARKED_NODE, PICTURE_PARAMETERS
from segmentation.ui.state.session import document
from segmentation.ui.state.spectral_results import shown_test
from segmentation.ui.widgets.controls import control, value_of
from segmentation.ui.widgets.diagram import Data, diagram, diagram_data, live_diagram
from segmentation.workflows.experiments import EXPERIMENTS


def pixels_as_nodes() -> None:
    diagram("row-major", row_major(value_of(MARKED_NODE), MARKED_NODE.key))


def test_pictures() -> None:
    diagram("tests", _test_pictures())


@cache
def _test_pictures() -> str:
    panels = (
        figure(input_picture(experiment.picture()[0]), f"Test {number}")
        for number, experiment in EXPERIMENTS.items()
    )
    return columns(*panels, least=7, kind="thumbnails")


def spectrum() -> None:
    live_diagram("chapter-spectrum", _spectrum)
    settings_row(shown_test(value_of), BASIC_SETTINGS, "spectrum")


def _spectrum(moment: Moment) -> Data:
    switches = box("toolbar", test_switch(moment.value), method_switch(moment.value))
    return diagram_data(switches + spectral.spectrum_markup(*spectral.inspected_test(moment)))


def splits() -> None:
    figure_anchor("splits")
    result, truth = spectral.inspected_test(Moment(document()))
    own = PICTURE_PARAMETERS[shown_test(value_of)]
    choices = (
        setting_switch(own[field], getattr(result.settings, field))
        for field in ("threshold", "split", "recursive")
    )
    switches = box("toolbar", test_switch(value_of), method_switch(value_of), *choices)
    diagram("chapter-splits", switches + spectral.splits_markup(result, truth))


def thresholds() -> None:
    spectral.show_thresholds(shown_test(value_of), "chapter")


def across_sigma() -> None:
    figure_anchor("sigmas")
    switches = (each(value_of) for each in (test_switch, method_switch, sigma_switch))
    markup = spectral.across_sigma_markup(shown_test(value_of))
    diagram("sigmas", box("toolbar", *switches) + markup)


@cache
def checks() -> str:
    """Numbers with which a reader can check each step of their own program."""
    rows = [
        r"| Test | $\sigma_I$ | $d_0$ | $\lambda_2, \dots, \lambda_k$ | Sizes |",
        "|---|---|---|---|---|",
    ]
    for number, experiment in EXPERIMENTS.items():
        result = partition(experiment.picture()[0], NormalizedCut(experiment.segments))
        cells = (
            str(number),
            rounded(result.sigma_intensity, 5),
            rounded(result.source.graph.degrees[0], 5),
            ",<br>".join(map(rounded, result.eigenvalues[1:])),
            ", ".join(map(str, np.bincount(result.node_labels))),
        )
        rows.append(f"| {' | '.join(cells)} |")
    return "\n".join(rows)


def photograph() -> None:
    figure_anchor("photograph")
    control(SEGMENTS, key="photograph")
    spectral.show_superpixels(setting_switch(COMBINE, value_of(COMBINE)))
