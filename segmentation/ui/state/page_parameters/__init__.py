"""Every value that an experiment holds: the methods' settings, and each page's own state.

Whatever is declared here survives a reload, and goes into links, projects and undo.
"""

from collections import ChainMap
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from segmentation.errors import SegmentationError
from segmentation.methods.registry import PARAMETERS
from segmentation.projects.experiment import Experiment
from segmentation.settings import Parameter
from segmentation.ui.state.page_parameters import (
    chapters,
    common,
    compare,
    cut_out,
    experiments,
    inside,
    many_classes,
    spectral,
    sweeps,
)
from segmentation.ui.state.page_parameters.numbers import Numbers

Value = Parameter | Numbers

_PAGES = chapters, common, compare, cut_out, experiments, inside, many_classes, spectral, sweeps
_PAGE_VALUES = {each.key: each for page in _PAGES for each in (*page.CHOICES, *page.VIEWS)}
# A view and not a copy, so that it follows the registry.
ALL_VALUES: Mapping[str, Value] = ChainMap[str, Any](_PAGE_VALUES, PARAMETERS)
# These only say what the visitor is looking at, so changing one is not a step for undo.
VIEW_KEYS = {each.key for page in _PAGES for each in page.VIEWS}


def checked_values(values: Mapping[str, Any]) -> dict[str, Any]:
    if unknown := values.keys() - ALL_VALUES.keys():
        raise SegmentationError(f"There is no setting called {unknown.pop()!r:.40}.")
    return {key: ALL_VALUES[key].check(value, key) for key, value in values.items()}


def with_every_value(experiment: Experiment) -> Experiment:
    """Give the default to each value that is missing or not valid, as in a file from elsewhere."""
    values = {key: each.default for key, each in ALL_VALUES.items()}
    for key in values.keys() & experiment.values.keys():
        with suppress(SegmentationError):
            values[key] = ALL_VALUES[key].check(experiment.values[key], key)
    return replace(experiment, values=values)
