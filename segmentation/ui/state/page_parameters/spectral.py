"""The state of Spectral cuts."""

from dataclasses import replace

from segmentation.lessons.six_nodes import BRIDGES, WEIGHTS
from segmentation.methods.spectral.settings import NormalizedCut
from segmentation.settings import Parameter
from segmentation.spectral.synthetic import NOISE_KINDS
from segmentation.ui.state.page_parameters.numbers import Numbers
from segmentation.workflows.experiments import EXPERIMENTS

SPECTRAL_PICTURE = Parameter(
    "spectral_picture",
    "Picture",
    "The picture of the other pages, or one of the four 25 × 25 tests.",
    default="current",
    choices=("current", "test 1", "test 2", "test 3", "test 4"),
)
NOISE = Parameter(
    "noise",
    "Noise",
    "The deviation of the noise in tests 2 and 4.",
    default=0.2,
    limits=(0.0, 1.0),
    stops=(0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5),
)
NOISE_KIND = Parameter(
    "noise_kind",
    "Kind of noise",
    "Multiplicative noise leaves black untouched. Blurred noise is added to every pixel.",
    default="multiplicative",
    choices=NOISE_KINDS,
)
NOISE_SEED = Parameter(
    "noise_seed",
    "Noise seed",
    "Each seed gives other random numbers.",
    default=0,
    limits=(0, 999),
    stops=(0, 3, 6, 9),
)
NOISE_PARAMETERS = NOISE, NOISE_KIND, NOISE_SEED
SPECTRAL_METHOD = Parameter(
    "spectral_method",
    "Look inside",
    "The method whose matrix, eigenvectors and splits are shown.",
    default="normalized",
    choices=("normalized", "affinity"),
)
SPECTRAL_VIEW = Parameter(
    "spectral_view", "Figure", "", default=None, choices=("nodes", "segments", "splits", "sigmas")
)
VARIED_SIGMA = Parameter(
    "varied_sigma", "Vary", "", default="distance", choices=("distance", "intensity")
)
MARKED_NODE = Parameter("marked_node", "Pixel", "", default=5, limits=(0, 11))
# Only a bridge can be removed, so that every node keeps an edge.
SIX_WEIGHTS = {
    (i, j): Parameter(
        f"weight_{i + 1}{j + 1}",
        f"Weight {i + 1}–{j + 1}",
        "",
        default=float(weight),
        limits=(0.0 if (i, j) in BRIDGES else 0.1, 10.0),
        stops=(0 if (i, j) in BRIDGES else 0.1, 5, 10),
    )
    for (i, j), weight in WEIGHTS.items()
}
SIX_SIDES = Numbers("six_sides", 6, (0, 1), default=(0.0, 0.0, 0.0, 0.0, 0.0, 1.0))  # 1 is in B.


def _test_parameters(number: int) -> dict[str, Parameter]:
    start = NormalizedCut(EXPERIMENTS[number].segments).values_by_key()
    return {
        name: replace(each, key=f"test{number}_{each.key}", default=start[each.key])
        for name, each in NormalizedCut.parameters().items()
    }


# Each picture has settings of its own, because a test's σ's would ruin a photograph.
PICTURE_PARAMETERS = {
    "current": NormalizedCut.parameters(),
    **{f"test {number}": _test_parameters(number) for number in EXPERIMENTS},
}

CHOICES = (
    SPECTRAL_PICTURE,
    *NOISE_PARAMETERS,
    SIX_SIDES,
    *SIX_WEIGHTS.values(),
    *(each for own in PICTURE_PARAMETERS.values() for each in own.values()),
)
VIEWS = (SPECTRAL_VIEW, SPECTRAL_METHOD, VARIED_SIGMA, MARKED_NODE)
