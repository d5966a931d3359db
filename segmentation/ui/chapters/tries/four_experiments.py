"""The experiments on The four experiments."""

from typing import Any

import numpy as np

from segmentation.ui.chapters.try_it import TryIt
from segmentation.ui.state.document import Document
from segmentation.ui.state.page_parameters.experiments import LOOK, TEST, VARIATION
from segmentation.ui.state.page_parameters.spectral import NOISE_PARAMETERS
from segmentation.ui.state.spectral_results import spectral_picture
from segmentation.workflows.experiments import EXPERIMENTS, Cell, run_cell


def _values(number: int, variation: str = "published", **more: Any) -> dict[str, Any]:
    usual = {each.key: each.default for each in (*NOISE_PARAMETERS, LOOK)}
    return usual | {TEST.key: number, VARIATION.key: variation} | more


def _cells(document: Document) -> list[list[Cell]]:
    """The affinity cut's row, then the normalized cut's."""
    number = document.value(TEST)
    picture, truth = spectral_picture(document, f"test {number}")
    assert truth is not None
    grid = EXPERIMENTS[number].varied(document.value(VARIATION))
    return [[run_cell(picture.image, truth, settings) for settings in row] for row in grid]


def _solved(document: Document) -> list[list[bool]]:
    return [[cell.is_solved for cell in row] for row in _cells(document)]


def _vectors_flatten(document: Document) -> bool:
    """Whether the first vector varies less and less within the black stripe."""
    stripe = EXPERIMENTS[1].picture()[1].ravel() == 0
    vectors = (cell.result.eigenvectors[stripe, 0] for cell in _cells(document)[0])
    spreads = [np.std(vector) / abs(vector.mean()) for vector in vectors]
    return spreads[0] > spreads[1] > spreads[2]


def _only_this_seed_works(document: Document) -> bool:
    test, settings = EXPERIMENTS[4], EXPERIMENTS[4].varied("least-ncut")[1][0]
    others = (run_cell(*test.picture(seed=seed), settings) for seed in range(1, 10))
    return _solved(document)[1][0] and not any(cell.is_solved for cell in others)


WAVES = TryIt(
    "Look inside the affinity cut",
    "At σ distance 10, the vectors curve within each stripe, because pixels at the picture's "
    "border have fewer near neighbours. The curves flatten as σ distance grows, and a threshold "
    "can then pass between the stripes.",
    lambda document: _vectors_flatten(document) and _solved(document)[0] == [False, True, True],
    _values(1, **{LOOK.key: "affinity"}),
)
LOUDER = TryIt(
    "Double the noise",
    "At a noise of 0.4, many grey and white pixels have the same intensity. No setting finds all "
    "three stripes now. The black stripe stays clean, because this noise multiplies.",
    lambda document: not np.any(_solved(document)),
    _values(2, noise=0.4),
)
LEAST_NCUT = TryIt(
    "Choose splits by least Ncut",
    "The matrices and the eigenvectors stay the same. Only the choice of splits changes, and the "
    "affinity cut now finds all three shapes at two of its settings.",
    lambda document: _solved(document)[0] == [False, True, True],
    _values(3, "least-ncut"),
)
SUM = TryIt(
    "Add the affinities",
    "With a sum, two black pixels have an affinity of at least ½, however far apart they are. No "
    "setting separates the three shapes.",
    lambda document: not np.any(_solved(document)),
    _values(3, "sum"),
)
LUCK = TryIt(
    "A lucky success",
    "With splits by least Ncut, the normalized cut's first setting finds all three shapes. Is the "
    "test solved? Move the noise seed. With each of the nine other seeds, it fails.",
    _only_this_seed_works,
    _values(4, "least-ncut"),
)
RECURSIVE = TryIt(
    "The recursive cut on test 4",
    "The normalized cut now finds all three shapes at each of the report's settings. Move the "
    "noise seed to see how much depends on the random numbers.",
    lambda document: all(_solved(document)[1]),
    _values(4, "recursive"),
)
