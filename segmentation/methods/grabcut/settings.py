"""The settings of GrabCut."""

from dataclasses import dataclass

from segmentation.boxes import Box, check_box
from segmentation.methods.gmm.settings import SEED, K
from segmentation.methods.graph_cut.settings import LAMBDA2
from segmentation.settings import Parameter, Settings

ITERATIONS = Parameter(
    "iterations",
    "Iterations",
    "The most times that the colour mixtures are fitted and the picture is cut.",
    default=5,
    limits=(1, 50),
    stops=(1, 2, 3, 4, 5, 6, 8, 10),
)


@dataclass(frozen=True)
class GrabCut(Settings):
    """Fit colour mixtures and cut, in turns, starting from a box, scribbles or both.

    It separates exactly two classes: 1 is the foreground and 2 is the background.

    Parameters
    ----------
    box : (x0, y0, x1, y1), optional
        The object lies inside `image[y0:y1, x0:x1]`. It is the same as `segment`'s `box`.
    iterations : int
        The most times that the mixtures are fitted and the picture is cut.
    k, lambda2, seed
        As for `GraphCut`.

    Examples
    --------
    >>> image = np.pad(np.ones((20, 20)), 10)
    >>> int(segment(image, settings=GrabCut(), box=(5, 5, 35, 35)).mask.sum())
    400
    """

    name = "grabcut"
    title = "GrabCut"

    box: Box | None = None  # An input, which `segment` moves to the scene.
    iterations: int = ITERATIONS.field()
    k: int = K.field()
    lambda2: float = LAMBDA2.field()
    seed: int = SEED.field()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.box is not None:
            object.__setattr__(self, "box", check_box(self.box))
