"""The inputs that stages work on, and the cache that lets stages be reused.

A stage is a pure function of a `Picture` or a `Scene` and of its own settings. Its latest result
is cached on that input, so a λ move refits nothing; and a stroke, which makes a new scene of the
same picture, keeps the neighbour weights.

The cache cannot go stale, because inputs are copied, and every array in it is read-only. Threads
can share a picture or a scene without a lock: an entry is only ever replaced whole.
"""

import copy
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import wraps
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike

from segmentation.arrays import Bytes, Floats
from segmentation.boxes import Box, check_box
from segmentation.imaging.images import as_image
from segmentation.scribbles import as_scribbles, with_outside_marked

Stage = TypeVar("Stage", bound=Callable[..., Any])


class Picture:
    """An image at the size that it is worked on: any array that `segment` takes."""

    def __init__(self, image: ArrayLike) -> None:
        self._image = _private_copy(as_image(image), image)
        self.cache: dict[Any, Any] = {}

    @property
    def image(self) -> Floats:
        """Read-only floats in [0, 1]."""
        return self._image

    @property
    def shape(self) -> tuple[int, int]:
        return self.image.shape[0], self.image.shape[1]

    def __getstate__(self) -> dict[str, Any]:
        """A copy or a pickle starts with an empty cache."""
        return vars(self) | {"cache": {}}


class Scene:
    """A picture with its scribbles and an optional box, all at the same size."""

    def __init__(self, picture: Picture, scribbles: ArrayLike, box: Box | None = None) -> None:
        self._picture = picture
        self._scribbles = _private_copy(as_scribbles(scribbles, picture.shape), scribbles)
        self._box = None if box is None else check_box(box)
        self.cache: dict[Any, Any] = {}

    @property
    def picture(self) -> Picture:
        return self._picture

    @property
    def image(self) -> Floats:
        return self._picture.image

    @property
    def scribbles(self) -> Bytes:
        return self._scribbles

    @property
    def box(self) -> Box | None:
        return self._box

    @property
    def constraints(self) -> Bytes:
        """The labels that are given: the scribbles, and background outside the box."""
        return _constraints(self)

    def with_box(self, box: Box | None) -> "Scene":
        return self if box == self.box else _with_box(self, box)

    def without_cache(self) -> "Scene":
        """The same arrays, with nothing computed from them."""
        scene = copy.copy(self)
        scene._picture = copy.copy(self._picture)
        return scene

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"cache": {}}


def stage(function: Stage, keep: int = 1) -> Stage:
    """Cache the latest `keep` results of `function(picture_or_scene, *settings)`.

    A result must not refer to that first argument: the cycle would keep large arrays alive.
    """

    @wraps(function)
    def cached(owner: Picture | Scene, *settings: Any) -> Any:
        entries = owner.cache.get(cached, ())
        entry = next((entry for entry in entries if entry[0] == settings), None)
        if entry is None:
            entry = settings, _freeze(function(owner, *settings))
        others = [other for other in entries if other is not entry]
        owner.cache[cached] = (entry, *others)[:keep]
        return entry[1]

    return cast(Stage, cached)


@stage
def _constraints(scene: Scene) -> Bytes:
    return with_outside_marked(scene.scribbles, scene.box)


@stage
def _with_box(scene: Scene, box: Box | None) -> Scene:
    return Scene(scene.picture, scene.scribbles, box)


def _private_copy(checked: np.ndarray, given: ArrayLike) -> np.ndarray:
    return _freeze(checked.copy() if np.may_share_memory(checked, given) else checked)


def _freeze(value: Any) -> Any:
    """Make every array in `value` read-only."""
    if isinstance(value, np.ndarray):
        value.flags.writeable = False
    elif isinstance(value, tuple | list):
        for item in value:
            _freeze(item)
    elif isinstance(value, dict):
        _freeze(list(value.values()))
    elif is_dataclass(value):
        _freeze([getattr(value, field.name) for field in fields(value)])
    return value
