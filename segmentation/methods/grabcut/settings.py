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
    """Fit colour mixtures and cut, in turns, starting from a box, scribbles or both."""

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
