"""The four experiments: a published report's tests, run again, and its open problem solved."""

import streamlit as st

from segmentation.figures.overlays import coloured_segments
from segmentation.imaging.images import to_bytes
from segmentation.methods.spectral.settings import SpectralCut
from segmentation.ui.navigation import go_to_method
from segmentation.ui.panels.header import header
from segmentation.ui.state.cache import shared
from segmentation.ui.state.page_parameters.spectral import (
    NOISE,
    NOISE_KIND,
    PICTURE_PARAMETERS,
    SPECTRAL_PICTURE,
)
from segmentation.ui.state.session import document
from segmentation.ui.widgets.display import encode_for_screen, show_code, show_picture
from segmentation.ui.widgets.tables import table
from segmentation.ui.widgets.tiles import Tile, tiles
from segmentation.workflows.experiments import (
    EXPERIMENTS,
    FINDINGS,
    FOURTH_TEST_SOLUTIONS,
    Experiment,
    run_cell,
)


def cells(number: int, row: dict[str, SpectralCut]) -> None:
    shown, choices = [], list(row.values())
    for label, settings in row.items():
        found = shared(run_cell)(*EXPERIMENTS[number].picture(), settings)
        picture = encode_for_screen(coloured_segments(found.result.labels), side=300)
        shown.append(Tile(picture, f"{label}\nARI {found.ari:.2f}, IoU {found.worst_iou:.2f}"))
    if (chosen := tiles(f"{number}-{choices[0]}", shown)) is not None:
        own = PICTURE_PARAMETERS[f"test {number}"]
        values = {each.key: getattr(choices[chosen], name) for name, each in own.items()}
        values |= {each.key: each.default for each in (NOISE, NOISE_KIND)}
        document().edit(values | {SPECTRAL_PICTURE.key: f"test {number}"})
        go_to_method(choices[chosen])


header(
    "The four experiments",
    "Jonathan Bronson's report *Normalized Graph Cuts for Segmentation* (2010) tries both spectral "
    "methods on four 25 × 25 pictures. They are reconstructed here from its words, and outcomes "
    "depend on the layout. ARI is 1 for the true regions and about 0 for chance; IoU is that of "
    "the worst region. Click a cell to open it on Spectral cuts.",
    has_picture=False,
)

for number, experiment in EXPERIMENTS.items():
    st.header(f"Test {number}: {experiment.title}", anchor=False)
    st.markdown(experiment.notice)
    original, *methods = st.columns([1, 3, 3], gap="medium")
    original.markdown("**Picture**")
    with original.container(border=True):
        show_picture(to_bytes(experiment.picture()[0]), f"Test {number}", side=300)
    for method, row in zip(methods, experiment.grid, strict=True):
        method.markdown(f"**{row[0].title}**, at σ distance and σ intensity")
        with method:
            cells(number, {f"{s.sigma_distance:g} and {s.sigma_intensity:g}": s for s in row})

st.header("The fourth test, solved", anchor=False)
st.markdown("The report leaves it open. Each of these normalized cuts finds all three shapes.")
with st.container(width=720):
    cells(4, FOURTH_TEST_SOLUTIONS)

st.header("Which findings reproduce?", anchor=False)
table(
    ("The report finds", "Reproduces", "Here"),
    [
        (finding.claim, "Yes" if finding.reproduces else "**No**", finding.evidence)
        for finding in FINDINGS.values()
    ],
)

show_code(Experiment, run_cell)
