"""What a live figure is drawn from: an experiment, with the hand's unfinished move on top.

A page's run and a preview call the same function on a `Moment`, so a preview is the real result.
"""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, TypeVar

from segmentation.errors import SegmentationError
from segmentation.methods.results import Segmentation
from segmentation.methods.segmenting import segment_scene
from segmentation.projects.marks import Stroke
from segmentation.settings import Settings, SomeSettings
from segmentation.stages import Scene
from segmentation.ui.state.document import Document
from segmentation.ui.state.page_parameters import Value, checked_values
from segmentation.ui.state.results import scene_settings, shared_result

Function = TypeVar("Function", bound=Callable[..., Any])
SCENE = "scene"

# The calls that pages have made, by name. A browser can ask for these, and for nothing else.
_calls: dict[str, tuple[Callable[..., Any], tuple[Any, ...]]] = {}


class Moment:
    def __init__(
        self,
        document: Document,
        values: Mapping[str, Any] | None = None,
        stroke: Stroke | None = None,
        pointer: tuple[float, float] = (0, 0),
    ) -> None:
        self.document, self.revision = document, document.revision
        self.experiment = document.experiment.changed(checked_values(values or {}))
        self.is_draft = bool(values or stroke)
        self.pointer = pointer  # What is being pointed at, in the terms of the figure that asks.
        self.uses: set[str] = set()  # The parameters' keys that have been read, and `SCENE`.
        self._stroke, self._has_moved = stroke, bool(values)
        self._results: dict[Settings, Segmentation] = {}

    @property
    def classes(self) -> tuple[str, ...]:
        """The names of the labels 1, 2, …"""
        return self.experiment.classes

    def value(self, parameter: Value) -> Any:
        self.uses.add(parameter.key)
        return self.experiment.values[parameter.key]

    def settings(self, method: type[SomeSettings]) -> SomeSettings:
        self.uses.update(parameter.key for parameter in method.parameters().values())
        return scene_settings(self.experiment, method)

    @property
    def scene(self) -> Scene:
        self.uses.add(SCENE)
        return self._scene

    def result(self, method: type[Settings] | Settings) -> Segmentation:
        settings, scene = self.settings(method) if isinstance(method, type) else method, self.scene
        if settings not in self._results:
            # A slider's hundreds of results would push everyone else's out of the cache. Those of
            # an unfinished stroke do not, because they go with their scene.
            is_passing = self._has_moved and settings != self._committed(settings)
            segment = segment_scene if is_passing else shared_result
            self._results[settings] = segment(scene, settings)
        return self._results[settings]

    def _committed(self, settings: Settings) -> Settings:
        return scene_settings(self.document.experiment, type(settings))

    @cached_property
    def _scene(self) -> Scene:
        return self.document.scene_with(self._stroke) if self._stroke else self.document.scene


def live_data(function: Function) -> Function:
    """Mark a function of a `Moment` that gives a live figure its data."""
    _name_of(function)
    return function


def name_call(function: Callable[..., Any], *arguments: Any) -> str:
    """The name by which browsers can have `function(moment, *arguments)` called again."""
    name = " ".join(map(_name_of, (function, *arguments)))
    _calls[name] = function, arguments
    return name


def is_call(name: str) -> bool:
    return name in _calls


def call(name: str, moment: Moment) -> Any:
    """None if there is nothing to show, as when a class has no strokes."""
    function, arguments = _calls[name]
    try:
        return function(moment, *arguments)
    except SegmentationError:
        return None


def _name_of(thing: Any) -> str:
    """Every visitor shares a name, so it must not stand for anything of one visitor's."""
    if "<" in thing.__qualname__ or thing.__module__ == "__main__":
        raise TypeError(f"Define {thing.__qualname__} at the top of a module, and not in a page.")
    return f"{thing.__module__}.{thing.__qualname__}"
