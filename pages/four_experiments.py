"""The four experiments: a published report's tests, run again, and its open problem solved."""

from functools import partial

from segmentation.ui.chapters.kit import chapter, end_first_screen, previous_and_next, symbol_key
from segmentation.ui.chapters.tries import four_experiments as tries
from segmentation.ui.panels import experiments
from segmentation.ui.panels.header import header
from segmentation.ui.widgets.display import show_code
from segmentation.workflows.experiments import ReportTest, run_cell

header(
    "The four experiments",
    "We test both spectral methods on four pictures whose true regions are known. A score of 1 is "
    "perfect. Click a result to open it on Spectral cuts.",
    has_picture=False,
)
experiments.first_screen()
end_first_screen()

chapter(
    "four_experiments",
    symbols=symbol_key(
        {
            r"$\sigma_d$": "σ distance: the distance, in pixels, over which the affinity fades",
            r"$\sigma_I$": "σ intensity: the difference of intensity over which it fades",
            "$W$": "The affinity matrix, with one row and one column for each of the 625 pixels",
            "$k$": "The number of segments. Here it is always the true number of regions.",
            "Ncut": "The normalized cut: the share of each segment's links that is broken, summed",
            "ARI": "The adjusted Rand index: 1 for the true regions, about 0 for random labels",
            "IoU": "Intersection over union: how well a segment covers a region, from 0 to 1",
        }
    ),
    **{f"test_{number}": partial(experiments.published, number) for number in (1, 2, 3, 4)},
    try_waves=tries.WAVES,
    try_louder=tries.LOUDER,
    try_least_ncut=tries.LEAST_NCUT,
    try_sum=tries.SUM,
    solutions=experiments.solutions,
    try_luck=tries.LUCK,
    try_recursive=tries.RECURSIVE,
    findings=experiments.findings(),
)
show_code(ReportTest, run_cell)
previous_and_next()
