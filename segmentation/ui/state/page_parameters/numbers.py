"""A page's value that is a list of numbers, such as a point or the weights of a small graph."""

from dataclasses import dataclass
from numbers import Real
from typing import Any

from segmentation.errors import SegmentationError


@dataclass(frozen=True)
class Numbers:
    key: str
    count: int
    limits: tuple[float, float]
    default: tuple[float, ...] | None = None

    def check(self, value: Any, name: str) -> tuple[float, ...] | None:
        if value is None and self.default is None:
            return None
        low, high = self.limits
        numbers: Any = value if isinstance(value, tuple | list) else ()
        if len(numbers) == self.count and all(
            isinstance(number, Real) and low <= number <= high  # type: ignore[operator]
            for number in numbers
        ):
            return tuple(map(float, numbers))
        raise SegmentationError(
            f"{name} must be {self.count} numbers from {low:g} to {high:g}, not {value!r:.40}."
        )

    def parse(self, text: str, name: str) -> tuple[float, ...] | None:
        """Read numbers that are separated by commas, as in a link."""
        try:
            value: Any = [float(part) for part in text.split(",")]
        except ValueError:
            value = text
        return self.check(value, name)
