"""What the checker knows about one of a student's functions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import Any

import numpy as np

from segmentation.arrays import Floats

Outputs = tuple[Floats, ...]


class Slip:
    """A known mistake, as changes to the keywords of an exercise's `imitate` function.

    A list gives several forms of the same change. Two slips can occur together if they change
    different keywords.
    """

    def __init__(self, name: str, message: str, /, **changes: Any) -> None:
        self.name, self.message, self.keywords = name, message, set(changes)
        choices = [each if isinstance(each, list) else [each] for each in changes.values()]
        self.forms = [dict(zip(changes, chosen, strict=True)) for chosen in product(*choices)]

    def __repr__(self) -> str:
        return f"Slip({self.name!r})"


class WrongShape(Exception):
    """An answer that cannot be compared with the right one. The message says why."""

    def __init__(self, message: str, slip_name: str | None = None) -> None:
        super().__init__(message)
        self.slip_name = slip_name


@dataclass(frozen=True, eq=False)
class Case:
    arguments: tuple[Any, ...]
    # A corner case aims at one slip, which is named if the ordinary cases pass and this one fails.
    trap: Slip | None = None
    # Where reasonable answers differ, failing the case earns advice and costs no mark.
    required: bool = True


@dataclass(frozen=True, eq=False)
class Exercise:
    name: str
    arguments: tuple[str, ...]
    outputs: tuple[str, ...]
    # Smallest first. Saved answers refer to cases by position, so only ever add to the end.
    cases: tuple[Case, ...]
    # The right answer, from the package's own definitions.
    solve: Callable[..., Any]
    # The same, with a keyword for every step at which a student can go astray.
    imitate: Callable[..., Any]
    slips: tuple[Slip, ...]
    # From the outputs and the arguments, one vector that is the same for all right answers.
    standardise: Callable[..., Floats]
    # For an answer that no slip imitates: from it, the right one and the arguments, its kind.
    classify: Callable[..., Slip | None]
    # From the same values, a sentence on how the two differ, where the numbers do not show it.
    contrast: Callable[..., str] = lambda *_: ""
    # Slips that end in an exception, by a pattern in its text.
    symptoms: Mapping[str, Slip] = field(default_factory=dict)
    relative_tolerance: float = 2e-4
    absolute_tolerance: float = 1e-5
    # How many of the first arguments hold one number for each pixel, as a vector or as a picture.
    per_pixel_arguments: int = 0

    def as_outputs(self, returned: Any) -> Outputs:
        values = returned if len(self.outputs) > 1 else [returned]
        return tuple(np.asarray(value, np.float64) for value in values)


def as_vector(outputs: Outputs, *_: Any) -> Floats:
    """Rows and columns are alike, since MATLAB has no one-dimensional arrays."""
    if outputs[0].squeeze().ndim > 1:
        raise WrongShape(f"You return an array of shape {outputs[0].shape}. It must be a vector.")
    return outputs[0].ravel()


WRONG_ORDER = Slip("wrong-order", "Your numbers are right, but they are in the wrong places.")
CONSTANT_FACTOR = Slip(
    "constant-factor",
    "Your numbers are the right ones times a constant. Check the factors in front of the "
    "formula, and what you divide by.",
)
CONSTANT_OFFSET = Slip(
    "constant-offset", "Your numbers are the right ones plus a constant. Check what you add."
)


def classify_numbers(got: Floats, right: Floats, *_: Any) -> Slip | None:
    if got.shape != right.shape or not np.isfinite(got).all() or np.ptp(got) == 0:
        return None
    if np.allclose(np.sort(got), np.sort(right), rtol=1e-4):
        return WRONG_ORDER
    if np.allclose(got, right * (got @ right) / (right @ right), rtol=1e-4):
        return CONSTANT_FACTOR
    if np.allclose(got, right + np.mean(got - right), rtol=1e-4):
        return CONSTANT_OFFSET
    return None


def fixed_numbers(seed: int, *shape: int) -> Floats:
    """Numbers from 0.01 to 0.99, with two decimals. NumPy never changes this generator's stream."""
    return np.random.RandomState(seed).randint(1, 100, shape) / 100


def unchanged(value: Any, *_: Any) -> Any:
    return value
