"""Spectral cuts: segments without scribbles, from the eigenvectors of an affinity matrix."""

from segmentation.methods.spectral.settings import NormalizedCut
from segmentation.ui.chapters.kit import chapter, end_first_screen, previous_and_next, symbol_key
from segmentation.ui.chapters.tries import spectral_cuts as tries
from segmentation.ui.panels import six_nodes, spectral_chapter, spectral_views
from segmentation.ui.panels.header import header
from segmentation.ui.panels.spectral_code import show_spectral_code

header(
    "Spectral cuts",
    "Can a picture be segmented with no scribbles at all? Link the pixels that belong together, "
    "and cut where the links are weak. Begin with six nodes, or choose a picture.",
    NormalizedCut,
    asks=False,
)
spectral_views.first_screen()
end_first_screen()

chapter(
    "spectral_cuts",
    symbols=symbol_key(
        {
            "$V$, $N$": "The set of all nodes, and their number",
            "$i$, $j$": "Two nodes. In a picture, each node is a pixel.",
            "$W$": "The affinity matrix. $W_{ij}$ says how strongly $i$ and $j$ belong together.",
            "$d_i$, $D$": "The degree of node $i$, and the diagonal matrix of all the degrees",
            "$A$, $B$, $k$": "Two groups of nodes, and the number of segments that you ask for",
            "cut, assoc": "The total weight between groups, and the sum of a group's degrees",
            "Ncut": "The normalized cut, which the method tries to make small",
            r"$y$, $\lambda$": "An eigenvector, with one entry for each node, and its eigenvalue",
            r"$y^\top$, $\lVert y \rVert$": "The vector $y$ written as a row, and its length",
            "$L$, $z$": "The normalized Laplacian, and one of its eigenvectors",
            r"$\tau$": "A threshold, which divides an eigenvector's entries in two",
            "$p_i$, $I_i$": "A pixel's position, and its intensity from 0 to 1",
            r"$\sigma_d$, $\sigma_I$": "How slowly affinity fades with distance and intensity",
        }
    ),
    matrices=six_nodes.matrices,
    own_cut=six_nodes.own_cut,
    try_loose=tries.LOOSE,
    try_firm=tries.FIRM,
    eigenvector=six_nodes.eigenvector,
    try_apart=tries.APART,
    try_miss=tries.MISS,
    row_major=spectral_chapter.pixels_as_nodes,
    test_pictures=spectral_chapter.test_pictures,
    across_sigma=spectral_chapter.across_sigma,
    try_distance=tries.DISTANCE,
    try_intensity=tries.INTENSITY,
    spectrum=spectral_chapter.spectrum,
    splits=spectral_chapter.splits,
    thresholds=spectral_chapter.thresholds,
    try_median=tries.MEDIAN,
    try_recursive=tries.RECURSIVE,
    checks=spectral_chapter.checks(),
    photograph=spectral_chapter.photograph,
    try_sum=tries.SUM,
    try_small=tries.SMALL,
)
show_spectral_code()
previous_and_next()
