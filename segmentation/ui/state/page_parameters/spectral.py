"""The state of Spectral cuts."""

from dataclasses import replace

from segmentation.methods.spectral.settings import NormalizedCut
from segmentation.settings import Parameter
from segmentation.spectral.synthetic import NOISE_KINDS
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
    NOISE,
    NOISE_KIND,
    *(each for own in PICTURE_PARAMETERS.values() for each in own.values()),
)
VIEWS = ()
