"""The four experiments: a published report's tests, run again, and its open problem solved."""

import streamlit as st

from segmentation.figures.overlays import coloured_segments
from segmentation.images import to_bytes
from segmentation.settings.spectral import SpectralCut
from segmentation.ui.display import show_code, show_picture
from segmentation.ui.header import header
from segmentation.ui.navigation import go_to_method
from segmentation.ui.page_parameters import NOISE, NOISE_KIND, SPECTRAL_PICTURE
from segmentation.ui.session import document
from segmentation.ui.tables import table
from segmentation.workflows.experiments import (
    EXPERIMENTS,
    FINDINGS,
    FOURTH_TEST_SOLUTIONS,
    Experiment,
    run_cell,
)


def cell(number: int, settings: SpectralCut, label: str) -> None:
    found = run_cell(*EXPERIMENTS[number].picture(), settings)
    with st.container(gap=None):
        scores = f"ARI {found.ari:.2f}, IoU {found.worst_iou:.2f}"
        show_picture(coloured_segments(found.result.labels), scores, side=300)
        if st.button(label, key=f"{number}-{settings}", width="stretch", size="small"):
            document().adopt(settings)
            document().values |= {each.key: each.default for each in (NOISE, NOISE_KIND)}
            document().values[SPECTRAL_PICTURE.key] = f"test {number}"
            go_to_method(settings)


header(
    "The four experiments",
    "Jonathan Bronson's report *Normalized Graph Cuts for Segmentation* (2010) tries both spectral "
    "methods on four 25 × 25 pictures. They are reconstructed here from its words, and outcomes "
    "depend on the layout. ARI is 1 for the true regions and about 0 for chance; IoU is that of "
    "the worst region. A cell's button opens it on Spectral cuts.",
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
        for column, settings in zip(method.columns(3, gap="xsmall"), row, strict=True):
            with column:
                cell(
                    number,
                    settings,
                    f"{settings.sigma_distance:g} and {settings.sigma_intensity:g}",
                )

st.header("The fourth test, solved", anchor=False)
st.markdown("The report leaves it open. Each of these normalized cuts finds all three shapes.")
for column, (label, settings) in zip(st.columns(4), FOURTH_TEST_SOLUTIONS.items(), strict=False):
    with column:
        cell(4, settings, label)

st.header("Which findings reproduce?", anchor=False)
table(
    ("The report finds", "Reproduces", "Here"),
    [
        (finding.claim, "Yes" if finding.reproduces else "**No**", finding.evidence)
        for finding in FINDINGS.values()
    ],
)

show_code(Experiment, run_cell)
