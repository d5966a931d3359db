"""What the scribble methods return. A result holds its inputs, and can explain itself."""

from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from segmentation.arrays import Bytes, Floats, Mask
from segmentation.boxes import Box
from segmentation.errors import SegmentationError
from segmentation.graph import energy
from segmentation.imaging.images import with_channels
from segmentation.methods.explanation import Explanation, neighbours_of
from segmentation.scribbles import BACKGROUND, FOREGROUND, UNMARKED
from segmentation.settings import Settings
from segmentation.stages import Scene

if TYPE_CHECKING:
    from matplotlib.axes import Axes

WEIGHT_NAMES = ("r_right", "r_down", "r_down_right", "r_down_left")


@dataclass(frozen=True, eq=False, kw_only=True)
class Segmentation:
    """The labels that `segment` found, and their reasons.

    The picture has the size (H, W). So has the working size (h, w), unless `max_side` reduces it.

    Attributes
    ----------
    labels : (H, W) ndarray of uint8
        Each pixel's class, from 1 to N.
    mask : (H, W) ndarray of bool
        True for class 1, the foreground.
    working_labels, working_mask : (h, w) ndarray
        The same, before they were enlarged.
    costs : (h, w, N) ndarray of float, read-only
        What each pixel pays for each class. A class without strokes costs infinity.
    classes : tuple of int
        The classes that have strokes.
    models : tuple
        The histogram or the mixture of each of `classes`.
    notes : tuple of str
        Anything that was done differently from what the settings asked.

    Examples
    --------
    >>> result = segment([[0.1, 0.1, 0.9, 0.9]], [[1, 0, 0, 2]], Histogram())
    >>> result.mask
    array([[ True,  True, False, False]])
    >>> result.costs.shape
    (1, 4, 2)
    """

    settings: Settings
    scene: Scene = field(repr=False)
    working_labels: Bytes = field(repr=False)
    costs: Floats = field(repr=False)  # (H, W, N): −log p of each class, before the scribbles.
    models: tuple[Any, ...] = field(default=(), repr=False)  # One for each of `classes`.
    classes: tuple[int, ...] = (FOREGROUND, BACKGROUND)
    keeps_scribbles: bool = field(default=True, repr=False)
    notes: tuple[str, ...] = ()  # Anything done differently from what the settings asked.
    enlarged_labels: Bytes | None = field(default=None, repr=False)
    enlarged_box: Box | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        # A scene's cache may hold this result, and a cycle would keep large arrays alive.
        object.__setattr__(self, "scene", self.scene.without_cache())

    @property
    def labels(self) -> Bytes:
        """Each pixel's class, at the size of the picture that was given."""
        return self.working_labels if self.enlarged_labels is None else self.enlarged_labels

    @cached_property
    def mask(self) -> Mask:
        """True for foreground, at the size of the picture that was given."""
        return self.labels == FOREGROUND

    @cached_property
    def working_mask(self) -> Mask:
        return self.working_labels == FOREGROUND

    @property
    def corrected(self) -> Mask:
        """The working pixels that correcting strokes have changed."""
        return np.zeros(self.working_labels.shape, bool)

    @property
    def _sees_only_grey(self) -> bool:
        return (
            any(getattr(model, "is_grey", False) for model in self.models)
            or self.scene.image.ndim == 2
        )

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the labels over the picture, in the Matplotlib axes `ax` or in a new figure."""
        from segmentation.figures import results

        return results.plot_segmentation(self, ax)

    def _repr_png_(self) -> bytes:
        """Jupyter shows this picture."""
        from segmentation.figures import results

        return results.notebook_png(results.segmentation_picture(self))

    def arrays(self) -> dict[str, Any]:
        """Each stage's output, named as in the formulas. A number in a name is a class."""
        settings = {name: each for name, each in asdict(self.settings).items() if each is not None}
        arrays = {"image": self.scene.image, "scribbles": self.scene.scribbles, **settings}
        if self.scene.box:
            arrays["box"] = self.scene.box
        for label, model in zip(self.classes, self.models, strict=False):
            arrays |= {f"{name}{label}": value for name, value in model.arrays().items()}
        arrays |= {f"q{label}": self.costs[..., label - 1] for label in self.classes}
        return arrays | {"mask": self.working_mask, "labels": self.working_labels}

    def explain(self, y: int, x: int) -> Explanation:
        """Why the pixel in row `y` and column `x`, at the working size, got its label."""
        height, width = self.working_labels.shape
        if not (0 <= y < height and 0 <= x < width):
            raise SegmentationError(
                f"Row {y}, column {x} is outside the {width} × {height} picture."
            )
        return Explanation(
            y,
            x,
            colour=with_channels(self.scene.image)[y, x],
            label=int(self.working_labels[y, x]),
            classes=self.classes,
            scribble=int(self.scene.constraints[y, x]) if self.keeps_scribbles else UNMARKED,
            costs=tuple(self.costs[y, x].tolist()),
            evidence="intensity" if self._sees_only_grey else "colour",
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class CutSegmentation(Segmentation):
    """A segmentation that also weighed neighbours.

    Attributes
    ----------
    weights : (2 or 4, h, w) ndarray of float, read-only
        r between each pixel and its neighbour to the right, below, below right and below left.
    beta : float
        The mean squared colour difference between neighbours.
    energy, data_energy, smoothness_energy : float
        What the cut minimised, and its two parts: the pixels' costs and the boundary's.
    """

    weights: Floats = field(repr=False)  # r, laid out as in `graph.weights`.
    beta: float
    lambdas: tuple[float, float] = field(repr=False)  # The λ₁ and λ₂ that gave the weights.

    @cached_property
    def data_energy(self) -> float:
        return energy.data_energy(self.working_labels, self.costs)

    @cached_property
    def smoothness_energy(self) -> float:
        return energy.smoothness_energy(self.working_labels, self.weights)

    @property
    def energy(self) -> float:
        return self.data_energy + self.smoothness_energy

    def arrays(self) -> dict[str, Any]:
        weights = dict(zip(WEIGHT_NAMES, self.weights.astype(np.float64), strict=False))
        return super().arrays() | weights | {"beta": self.beta, "energy": self.energy}

    def explain(self, y: int, x: int) -> Explanation:
        why = super().explain(y, x)
        neighbours = neighbours_of(self.scene.image, self.working_labels, self.weights, y, x)
        return replace(why, neighbours=neighbours, beta=self.beta, lambdas=self.lambdas)
