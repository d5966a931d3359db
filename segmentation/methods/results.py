"""What the scribble methods return."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from segmentation.arrays import Floats, Mask
from segmentation.graph import energy
from segmentation.settings import Settings


@dataclass(frozen=True, eq=False, kw_only=True)
class Segmentation:
    """A mask and its reasons. With `max_side`, all but `mask` are at the working size."""

    settings: Settings
    working_mask: Mask = field(repr=False)
    costs: Floats = field(repr=False)  # (H, W, 2): −log p₁ and −log p₂, before the scribbles.
    models: tuple[Any, ...] = field(repr=False)  # Foreground, background.
    notes: tuple[str, ...] = ()  # Anything done differently from what the settings asked.
    enlarged_mask: Mask | None = field(default=None, repr=False)

    @property
    def mask(self) -> Mask:
        """True for foreground, at the size of the picture that was given."""
        return self.working_mask if self.enlarged_mask is None else self.enlarged_mask

    @property
    def keeps_scribbles(self) -> bool:
        return getattr(self.settings, "keep_scribbles", True)


@dataclass(frozen=True, eq=False, kw_only=True)
class CutSegmentation(Segmentation):
    """A segmentation that also weighed neighbours."""

    weights: Floats = field(repr=False)  # r, laid out as in `graph.weights`.
    beta: float

    @cached_property
    def data_energy(self) -> float:
        return energy.data_energy(self.working_mask, self.costs)

    @cached_property
    def smoothness_energy(self) -> float:
        return energy.smoothness_energy(self.working_mask, self.weights)

    @property
    def energy(self) -> float:
        return self.data_energy + self.smoothness_energy
