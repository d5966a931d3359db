"""The settings of the guided cut."""

from dataclasses import dataclass

from segmentation.settings import Parameter, Settings

FEATURES = Parameter(
    "features",
    "Features",
    "What tells the object from its background: colour alone, or also a neural network.",
    default="colour",
    choices=("colour", "dinov2", "sam2"),
)
SMOOTHNESS = Parameter(
    "smoothness",
    "Smoothness",
    "Multiplies the price of the boundary. Less keeps thin parts; more gives a simpler outline.",
    default=1.0,
    limits=(0.0, 100.0),
    stops=(0, 0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 5, 10),
)
BIAS = Parameter(
    "bias",
    "Foreground bias",
    "Added to the cues at every pixel. Above 0 the object grows, and below 0 it shrinks.",
    default=0.0,
    limits=(-20.0, 20.0),
    stops=(-3, -2, -1.5, -1, -0.5, 0, 0.5, 1, 1.5, 2, 3),
)


@dataclass(frozen=True)
class GuidedCut(Settings):
    """Cut with costs that know where the scribbles are, and not only their colours.

    It is the most accurate method on photographs, and it takes up to eight classes.

    Parameters
    ----------
    features : {"colour", "dinov2", "sam2"}
        Colour and texture alone, or also a neural network. Those need the `learned` extra.
    smoothness : float
        Multiplies the price of the boundary. Less keeps thin parts.
    bias : float
        Above 0, class 1 grows. Below 0, it shrinks.

    Examples
    --------
    >>> image, scribbles = np.pad(np.ones((20, 20)), 10), np.zeros((40, 40), int)
    >>> scribbles[20, 15:25], scribbles[2, 5:35] = 1, 2
    >>> int(segment(image, scribbles, GuidedCut()).mask.sum())
    400
    """

    name = "guided"
    title = "Guided cut"

    features: str = FEATURES.field()
    smoothness: float = SMOOTHNESS.field()
    bias: float = BIAS.field()
