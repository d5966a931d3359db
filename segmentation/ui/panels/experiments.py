"""The figures of The four experiments. A click on a cell opens it on Spectral cuts."""

from collections.abc import Mapping, Sequence
from typing import Any

from segmentation.figures.diagrams import spectra
from segmentation.figures.diagrams.experiments import results_figure
from segmentation.figures.diagrams.markup import box, switch
from segmentation.methods.spectral.settings import SpectralCut
from segmentation.ui.navigation import go_to_method
from segmentation.ui.state.cache import shared
from segmentation.ui.state.page_parameters import spectral
from segmentation.ui.state.page_parameters.experiments import LOOK, TEST, VARIATION
from segmentation.ui.state.presenting import is_in_lesson
from segmentation.ui.state.session import document
from segmentation.ui.widgets.controls import controls, value_of
from segmentation.ui.widgets.diagram import diagram
from segmentation.workflows.experiments import (
    EXPERIMENTS,
    FINDINGS,
    FOURTH_TEST_SOLUTIONS,
    run_cell,
)

Rows = Mapping[str, Sequence[SpectralCut]]
Noise = tuple[Any, ...]  # The values of `NOISE_PARAMETERS`.
USUAL_NOISE = tuple(each.default for each in spectral.NOISE_PARAMETERS)
SWITCHES = {
    TEST: {number: f"Test {number}" for number in EXPERIMENTS},
    VARIATION: {
        "published": "As published",
        "least-ncut": "Least Ncut",
        "recursive": "Recursive",
        "sum": "Sum",
    },
    LOOK: {
        "results": "Results",
        "affinity": "Inside the affinity cut",
        "normalized": "Inside the normalized cut",
    },
}


def first_screen() -> None:
    switches = (
        switch(each.key, labels, value_of(each), each.label)  # type: ignore[arg-type]
        for each, labels in SWITCHES.items()
    )
    diagram("switches", box("toolbar", *switches))
    number = value_of(TEST)
    is_noisy = EXPERIMENTS[number].noise > 0
    noise = tuple(map(value_of, spectral.NOISE_PARAMETERS)) if is_noisy else USUAL_NOISE
    grid = EXPERIMENTS[number].varied(value_of(VARIATION))
    if value_of(LOOK) == "results":
        _results("top", number, {row[0].title: row for row in grid}, noise)
    else:
        row = next(row for row in grid if row[0].name == value_of(LOOK))
        diagram("reasons", _reasons(number, row, noise))
    if is_noisy:
        controls(*spectral.NOISE_PARAMETERS)


def published(number: int) -> None:
    _results(f"test-{number}", number, {row[0].title: row for row in EXPERIMENTS[number].grid})


def solutions() -> None:
    _results("solved", 4, {"Normalized cut": list(FOURTH_TEST_SOLUTIONS.values())})


def findings() -> str:
    rows = (
        f"| {each.claim} | {'Yes' if each.reproduces else '**No**'} | {each.evidence} |"
        for each in FINDINGS.values()
    )
    return "\n".join(
        ["| The report finds | Here too? | What happens here |", "|---|---|---|", *rows]
    )


def _results(key: str, number: int, rows: Rows, noise: Noise = USUAL_NOISE) -> None:
    chosen = diagram(key, _results_figure(number, rows, noise))
    cells = [settings for row in rows.values() for settings in row]
    if chosen in range(len(cells)) and not is_in_lesson():
        _open(f"test {number}", cells[chosen], noise)


def _open(name: str, settings: SpectralCut, noise: Noise) -> None:
    own = spectral.PICTURE_PARAMETERS[name]
    document().edit(
        {
            **{each.key: getattr(settings, field) for field, each in own.items()},
            **{each.key: to for each, to in zip(spectral.NOISE_PARAMETERS, noise, strict=True)},
            spectral.SPECTRAL_PICTURE.key: name,
            spectral.SPECTRAL_METHOD.key: settings.name,
            spectral.SPECTRAL_VIEW.key: "segments",
        }
    )
    go_to_method(settings)


def _picture(number: int, noise: Noise) -> tuple[Any, Any]:
    experiment = EXPERIMENTS[number]
    return experiment.picture(*noise) if experiment.noise else experiment.picture()


@shared
def _results_figure(number: int, rows: Rows, noise: Noise) -> str:
    given = _picture(number, noise)
    cells = {title: [run_cell(*given, settings) for settings in row] for title, row in rows.items()}
    return results_figure(*given, cells)


@shared
def _reasons(number: int, row: Sequence[SpectralCut], noise: Noise) -> str:
    given = _picture(number, noise)
    return spectra.side_by_side([run_cell(*given, settings).result for settings in row], *given)
