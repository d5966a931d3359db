"""The inputs that stages work on, and the memory that lets them be reused.

A stage is a pure function of a `Picture` or a `Scene` and of its own settings. Its latest result
is kept on that input, so a λ move refits nothing; and a stroke, which makes a new scene of the
same picture, keeps the neighbour weights.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, TypeVar, cast

from segmentation.arrays import Bytes, Floats

Stage = TypeVar("Stage", bound=Callable[..., Any])


@dataclass(frozen=True, eq=False)
class Picture:
    """An image at the size that it is worked on."""

    image: Floats
    memory: dict[Any, Any] = field(default_factory=dict, repr=False, init=False)

    @property
    def shape(self) -> tuple[int, int]:
        return self.image.shape[0], self.image.shape[1]


@dataclass(frozen=True, eq=False)
class Scene:
    """A picture with scribbles of the same size. Neither array may change afterwards."""

    picture: Picture
    scribbles: Bytes
    memory: dict[Any, Any] = field(default_factory=dict, repr=False, init=False)

    @property
    def image(self) -> Floats:
        return self.picture.image


def stage(function: Stage) -> Stage:
    """Keep the latest result of `function(picture_or_scene, *settings)` on its first argument.

    A result must not refer to that argument: the cycle would keep large arrays alive.
    """

    @wraps(function)
    def remembering(owner: Picture | Scene, *settings: Any) -> Any:
        latest = owner.memory.get(remembering)
        if latest is None or latest[0] != settings:
            latest = owner.memory[remembering] = settings, function(owner, *settings)
        return latest[1]

    return cast(Stage, remembering)
