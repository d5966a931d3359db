"""One declaration of a parameter feeds its slider, its flag, its link and its validation."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any, ClassVar, Self, TypeVar

from segmentation.errors import SegmentationError


@dataclass(frozen=True)
class Parameter:
    """A number within `limits`, or one of `choices`. A default of None means "automatic"."""

    key: str  # Unique in the app: methods that share a Parameter share its value there.
    label: str
    help: str
    default: Any
    limits: tuple[float, float] | None = None  # Two ints make it a whole number.
    stops: tuple[float, ...] = ()  # The slider's ends, and the ticks between them.
    choices: tuple[Any, ...] = ()

    def field(self) -> Any:
        return dataclasses.field(default=self.default, metadata={"parameter": self})

    @property
    def kind(self) -> type:
        return type((self.limits or self.choices)[0])

    @property
    def allowed(self) -> str:
        if self.limits is None:
            return "one of " + ", ".join(map(str, self.choices))
        number = "a whole number" if self.kind is int else "a number"
        return f"{number} from {self.limits[0]:.10g} to {self.limits[1]:.10g}"

    def check(self, value: Any, name: str) -> Any:
        """Return `value` as a plain Python value, or say what is allowed."""
        if value is None and self.default is None:
            return None
        if self.limits is None:
            if isinstance(value, str | Real) and value in self.choices:
                return self.kind(value)
        elif isinstance(value, Real) and not isinstance(value, bool):
            number: Any = value
            if self.limits[0] <= number <= self.limits[1] and self.kind(number) == number:
                return self.kind(number)
        raise SegmentationError(f"{name} must be {self.allowed}, not {value!r:.40}.")

    def parse(self, text: str, name: str) -> Any:
        """Read a value from a command line or a link."""
        named = {str(choice).lower(): choice for choice in self.choices}
        try:
            value = named[text.lower()] if self.choices else self.kind(text)
        except (KeyError, ValueError):
            value = text
        return self.check(value, name)


@dataclass(frozen=True)
class Settings:
    """A method's settings: immutable, hashable, and valid once constructed."""

    name: ClassVar[str]  # On the command line and in project files.
    title: ClassVar[str]

    def __post_init__(self) -> None:
        for name, parameter in self.parameters().items():
            object.__setattr__(self, name, parameter.check(getattr(self, name), name))

    def values_by_key(self) -> dict[str, Any]:
        return {parameter.key: getattr(self, name) for name, parameter in self.parameters().items()}

    def unused_parameters(self) -> dict[str, str]:
        """The parameters that have no effect at present, each with the choice that it needs."""
        return {}

    @classmethod
    def from_values(cls, values: Mapping[str, Any]) -> Self:
        """The opposite of `values_by_key`. Other methods' keys are passed over."""
        keys = {name: parameter.key for name, parameter in cls.parameters().items()}
        return cls(**{name: values[key] for name, key in keys.items() if key in values})

    @classmethod
    def parameters(cls) -> dict[str, Parameter]:
        return {
            field.name: field.metadata["parameter"]
            for field in dataclasses.fields(cls)
            if "parameter" in field.metadata
        }


def flag_of(name: str) -> str:
    """A parameter's name on the command line."""
    return "--" + name.replace("_", "-")


SomeSettings = TypeVar("SomeSettings", bound=Settings)
