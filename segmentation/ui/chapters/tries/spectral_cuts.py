"""The experiments of Spectral cuts."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from skimage.measure import label

from segmentation.arrays import Integers
from segmentation.imaging.region_metrics import adjusted_rand_index, worst_region_iou
from segmentation.lessons.six_nodes import SixNodes
from segmentation.methods.partitioning import partition
from segmentation.methods.spectral.settings import NormalizedCut
from segmentation.ui.chapters.try_it import TryIt
from segmentation.ui.state.document import Document
from segmentation.ui.state.page_parameters import spectral as state
from segmentation.ui.state.spectral_results import spectral_picture, spectral_settings
from segmentation.workflows.experiments import across_sigma


def _weights(**changed: float) -> dict[str, Any]:
    return {each.key: each.default for each in state.SIX_WEIGHTS.values()} | changed


def _six(document: Document) -> SixNodes:
    return SixNodes([document.value(each) for each in state.SIX_WEIGHTS.values()])


def _test(number: int, **settings: Any) -> dict[str, Any]:
    """Every value that the normalized cut of a test depends on."""
    own = state.PICTURE_PARAMETERS[f"test {number}"]
    return {
        state.SPECTRAL_PICTURE.key: f"test {number}",
        state.SPECTRAL_METHOD.key: NormalizedCut.name,
        **{each.key: each.default for each in state.NOISE_PARAMETERS},
        **{each.key: settings.get(name, each.default) for name, each in own.items()},
    }


def _scores(document: Document, row: Sequence[Any]) -> list[float]:
    picture, truth = spectral_picture(document)
    assert truth is not None
    return [adjusted_rand_index(partition(picture.image, each).labels, truth) for each in row]


def _middle_is_best(document: Document) -> bool:
    row = across_sigma(NormalizedCut, 3, document.value(state.VARIED_SIGMA))
    narrow, middle, wide = _scores(document, row)
    return middle > 0.89 and max(narrow, wide) < middle - 0.09


def _labels(document: Document, **changes: Any) -> Integers:
    settings = replace(spectral_settings(document.experiment, NormalizedCut), **changes)
    return partition(spectral_picture(document)[0].image, settings).labels


def _worst_iou(document: Document, **changes: Any) -> float:
    truth = spectral_picture(document)[1]
    assert truth is not None
    return worst_region_iou(_labels(document, **changes), truth)


def _pieces(document: Document, **changes: Any) -> int:
    return int(label(_labels(document, **changes) + 1).max())


LOOSE = TryIt(
    "Almost let go of node 6",
    "Both edges of node 6 now weigh 0.1, so cutting it off costs only 0.2. That is by far the "
    "least cut, but its Ncut is still above 1. Move nodes 4 and 5 to B, and watch Ncut fall.",
    lambda document: (
        (six := _six(document)).by_cut[0].equals(six.cut(document.value(state.SIX_SIDES)))
        and six.by_cut[0].ncut > 1
        and six.by_ncut[0].equals(six.cut([0, 0, 0, 1, 1, 1]))
    ),
    _weights(weight_46=0.1, weight_56=0.1) | {state.SIX_SIDES.key: state.SIX_SIDES.default},
    figure="own-cut",
)
FIRM = TryIt(
    "Tie node 6 on firmly",
    "Both edges of node 6 now weigh 5. No node is cheap to remove any more, so both tables begin "
    "with the same cut, through the two bridges.",
    lambda document: all(
        cuts[0].in_b.tolist() == [0, 0, 0, 1, 1, 1]
        for cuts in (_six(document).by_cut, _six(document).by_ncut)
    ),
    _weights(weight_46=5, weight_56=5) | {state.SIX_SIDES.key: (0, 0, 0, 1, 1, 1)},
    figure="own-cut",
)
APART = TryIt(
    "Remove both bridges",
    "The graph falls into two pieces. λ₂ becomes 0, and y takes exactly two values, so the "
    "relaxation is exact. Now raise a bridge slowly, and watch the two values spread.",
    lambda document: (
        _six(document).spectrum.values[1] < 1e-9 and len(np.unique(_six(document).vector)) == 2
    ),
    _weights(weight_24=0, weight_35=0),
    figure="eigenvector",
)
MISS = TryIt(
    "A graph with no clear groups",
    "The entries of y no longer form two groups, so the threshold has no wide gap to sit in. Its "
    "cut is not the best of the 31. This is the price of the relaxation.",
    lambda document: _six(document).spectral_cut.ncut > _six(document).by_ncut[0].ncut + 0.1,
    _weights(weight_12=8, weight_23=2, weight_35=9, weight_45=5),
    figure="eigenvector",
)
DISTANCE = TryIt(
    "Noisy stripes, three σ distances",
    "The middle setting is the best. With the narrow one, the vectors are smooth slopes, and "
    "position decides the segments. With the wide one, a noisy pixel joins any stripe of its own "
    "grey, however far away.",
    _middle_is_best,
    _test(2) | {state.VARIED_SIGMA.key: "distance"},
    figure="sigmas",
)
INTENSITY = TryIt(
    "Noisy stripes, three σ intensities",
    "The middle setting is the best again. The narrow one is below the noise, so even pixels of "
    "one stripe look different. With the wide one, all the greys look alike, and the cut ignores "
    "the stripes' edges.",
    _middle_is_best,
    _test(2) | {state.VARIED_SIGMA.key: "intensity"},
    figure="sigmas",
)
MEDIAN = TryIt(
    "Cut the shapes at the median",
    "The eigenvectors show the shapes clearly, but the median puts half of the nodes on each "
    "side, and a shape has at most 25 of 625. So a shape cannot be split off alone. Choose "
    "two-means, and the same vectors give the true regions.",
    lambda document: (
        _worst_iou(document) < 0.5 and _worst_iou(document, threshold="two-means") == 1
    ),
    _test(3, sigma_distance=25, sigma_intensity=0.35, threshold="median"),
    figure="splits",
)
RECURSIVE = TryIt(
    "Solve again inside each segment",
    "This is test 4 with σ distance 25 and σ intensity 0.4, which are too wide for it. Yet all "
    "three shapes are found, because each segment is a graph of its own. Switch Recursive off: "
    "at these σ's, two shapes stay in one segment.",
    lambda document: _worst_iou(document) > 0.9 and _worst_iou(document, recursive=False) < 0.5,
    _test(4, sigma_distance=25, sigma_intensity=0.4, recursive=True),
    figure="splits",
)
SUM = TryIt(
    "Add the two affinities",
    "With a sum, two patches are linked if they are near *or* alike. The four segments scatter "
    "into many separate pieces. Choose the product, and they pull together.",
    lambda document: _pieces(document) > 2 * _pieces(document, combine="product"),
    {"combine": "sum"},
    sample="cat",
    figure="photograph",
)
SMALL = TryIt(
    "Two segments of a cat",
    "You may expect the cat and its background. Instead, one segment covers less than a twentieth "
    "of the picture. Ncut prefers large segments, but a small patch wins if it is unlike "
    "everything around it.",
    lambda document: _labels(document).mean() < 0.05,
    {"segments": 2},
    sample="cat",
    figure="photograph",
)
