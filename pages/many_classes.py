"""More than two classes: α-expansion, move by move, and where it stops too soon."""

from functools import partial

import streamlit as st

from segmentation.graph.expansion import expand, expansions
from segmentation.methods.graph_cut.settings import GraphCut
from segmentation.ui.chapters.kit import chapter, end_first_screen, previous_and_next, symbol_key
from segmentation.ui.chapters.tries import many_classes as tries
from segmentation.ui.panels import many_classes as figures
from segmentation.ui.panels.downloads import take_it_home
from segmentation.ui.panels.header import header
from segmentation.ui.widgets.display import show_code

header(
    "More than two classes",
    "A cut has only two sides. With more classes, they take turns: in each move, one class may "
    "take pixels from all the others.",
    asks=False,
)
live = figures.first_screen()
end_first_screen()

chapter(
    "many_classes",
    symbols=symbol_key(
        {
            "$N$": "The number of classes, from 2 to 8",
            "$t$, $s$": "Two pixels that are neighbours",
            "$y_t$": "The label of pixel $t$: a number from 1 to $N$",
            "$p_y(x_t)$": "How likely the colour $x_t$ is in class $y$",
            "$q_y(t)$": "What pixel $t$ pays to have label $y$",
            "$r(t, s)$": "What two neighbours pay if their labels differ",
            "$E$": "The energy: the sum of everything that is paid",
            r"$\alpha$": "Alpha, the class whose turn it is to expand",
            "$a$, $b$, $c$, $w$": "A pair's three prices in one move, and the weight of its edge",
        }
    ),
    moves=partial(figures.sample_moves, "chapter"),
    try_rounds=tries.ROUNDS,
    try_free=tries.FREE,
    three_pixels=figures.row_of_three,
    try_stuck=tries.STUCK,
    try_order=tries.ORDER,
    try_weak=tries.WEAK,
)
with st.container(key="narrow-end"):
    if live:
        take_it_home(GraphCut, True)
    show_code(expansions, expand)
previous_and_next()
