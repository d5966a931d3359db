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
from segmentation.imaging.images import as_image, to_float
from segmentation.scribbles import as_scribbles, with_outside_marked
from segmentation.stroke_history import StrokeHistory

Stage = TypeVar("Stage", bound=Callable[..., Any])


class Picture:
    """An image at the size that it is worked on: any array that `segment` takes."""

    def __init__(self, image: ArrayLike, *, is_checked: bool = False) -> None:
        """`is_checked` says that the image comes from `check_pixels`, which need not run again."""
        floats = to_float(np.asarray(image)) if is_checked else as_image(image)
        self._image = _private_copy(floats, image)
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
        self._history = StrokeHistory(self._scribbles)
        self.cache: dict[Any, Any] = {}

    @classmethod
    def of(cls, picture: Picture, history: StrokeHistory, box: Box | None = None) -> "Scene":
        """A scene in which some of the strokes are corrections."""
        scene = cls(picture, history.scribbles(), box)
        if history.corrections:
            scene._history = _freeze(history)
        return scene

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

    @property
    def history(self) -> StrokeHistory:
        return self._history

    @property
    def opening(self) -> "Scene":
        """The scene before its corrections."""
        if not self.history.corrections:
            return self
        if "opening" not in self.cache:
            self.cache["opening"] = Scene(self.picture, self.history.opening, self.box)
        return self.cache["opening"]

    def with_history(self, history: StrokeHistory) -> "Scene":
        """Other strokes. If only the corrections differ, the opening's stages are kept."""
        scene = Scene.of(self.picture, history, self.box)
        if np.array_equal(history.opening, self.history.opening):
            if not history.corrections:
                return self.opening
            scene.cache["opening"] = self.opening
        return scene

    def corrected_to(self, scribbles: Bytes) -> "Scene":
        """The scene with these scribbles, in which whatever is new is a correction."""
        return self.with_history(self.history.continued(scribbles))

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
    return Scene.of(scene.picture, scene.history, box)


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
