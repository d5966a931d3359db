"""One picture and all the work on it: scribbles with their history, settings and true mask."""

import secrets
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from segmentation.arrays import Bytes, Pixels
from segmentation.graph.small_graph import SmallGraph
from segmentation.imaging.resizing import reduce_image, resize_labels, working_shape
from segmentation.imaging.truth import as_truth
from segmentation.limits import UNDO_STEPS
from segmentation.methods.grabcut.settings import GrabCut
from segmentation.methods.registry import ALL_METHODS
from segmentation.projects.project_files import Project
from segmentation.scribbles import check_size
from segmentation.settings import Settings, SomeSettings
from segmentation.stages import Picture, Scene
from segmentation.ui.state.marks import Marks, Packed
from segmentation.workflows.failures import FAILURES

DEFAULT_MAX_SIDE = 640
BYTES_PER_WORKING_PIXEL = 150  # The image, and the stages that it remembers.


class Document:
    def __init__(
        self,
        name: str,
        pixels: Pixels,
        reload: Callable[[], Pixels],
        source_bytes: int = 0,
        max_side: int | None = DEFAULT_MAX_SIDE,
    ) -> None:
        """`reload` decodes the picture again for downloads, so that only its file is kept."""
        self.id = secrets.token_hex(8)
        self.name, self.reload, self.source_bytes = name, reload, source_bytes
        self.shape, self.max_side = pixels.shape[:2], max_side
        self.sample: str | None = None
        self.values: dict[str, Any] = {}  # By parameter key; the rest are at their defaults.
        self.picked: tuple[float, float] | None = None  # (x, y), as fractions of the picture.
        self.history = deque([self.blank_marks()], maxlen=UNDO_STEPS + 1)
        self.undone: list[Marks] = []
        self.practice_graphs: dict[int, SmallGraph] = {}  # As edited, by their side.
        self.is_answered = False  # Of a prepared failure.
        self._truth: Packed | None = None
        self._picture: Picture | None = Picture(reduce_image(pixels, self.working_shape))
        self._scene: tuple[Marks, Scene] | None = None

    @property
    def working_shape(self) -> tuple[int, int]:
        return working_shape(self.shape, self.max_side)

    @property
    def scene(self) -> Scene:
        """The same object for as long as the picture and marks stay, so that stages are reused."""
        picture, marks, latest = self._picture, self.marks, self._scene
        if picture is None or picture.shape != self.working_shape:
            picture = self._picture = Picture(reduce_image(self.reload(), self.working_shape))
        if latest is None or latest[0] is not marks or latest[1].picture is not picture:
            latest = self._scene = marks, Scene(picture, marks.at_size(picture.shape))
        return latest[1]

    @property
    def holds_work(self) -> bool:
        """Whether opening its sample again would not bring everything back."""
        has_own_truth = self._truth and self.sample not in FAILURES
        return bool(self.sample is None or len(self.history) > 1 or self.undone or has_own_truth)

    def release(self) -> None:
        """Free what can be computed again, while another picture is shown."""
        self._picture = self._scene = None

    @property
    def nbytes(self) -> int:
        layers = {
            layer
            for marks in (*self.history, *self.undone)
            for layer in (marks.beneath, marks.working)
        }
        working = int(np.prod(self.working_shape)) * BYTES_PER_WORKING_PIXEL if self._picture else 0
        return self.source_bytes + working + sum(len(layer.data) for layer in layers if layer)

    @property
    def marks(self) -> Marks:
        return self.history[-1]

    def blank_marks(self) -> Marks:
        return Marks(Packed.of(np.zeros(self.shape, np.uint8)))

    def edit(self, marks: Marks) -> None:
        self.history.append(marks)
        self.undone.clear()

    def undo(self) -> None:
        if len(self.history) > 1:
            self.undone.append(self.history.pop())

    def redo(self) -> None:
        if self.undone:
            self.history.append(self.undone.pop())

    def load_scribbles(self, scribbles: Bytes) -> None:
        check_size(scribbles.shape, self.shape, "scribbles")
        self.edit(Marks(Packed.of(scribbles), box=self.marks.box))

    def load_truth(self, truth: Pixels) -> None:
        check_size(truth.shape, self.shape, "true mask")
        self._truth = Packed.of(as_truth(truth))

    def working_truth(self) -> Bytes | None:
        return resize_labels(self._truth.unpack(), self.working_shape) if self._truth else None

    def picked_pixel(self, shape: tuple[int, ...]) -> tuple[int, int] | None:
        """The row and column of the picked point in a picture of this shape."""
        if self.picked is None:
            return None
        x, y = self.picked
        return min(int(y * shape[0]), shape[0] - 1), min(int(x * shape[1]), shape[1] - 1)

    def settings(self, method: type[SomeSettings]) -> SomeSettings:
        settings = method.from_values(self.values)
        return replace(settings, box=self.marks.box) if isinstance(settings, GrabCut) else settings

    def adopt(self, settings: Settings) -> None:
        self.values |= settings.values_by_key()

    def to_project(self, settings: Settings) -> Project:
        others = tuple(self.settings(m) for m in ALL_METHODS.values() if m is not type(settings))
        truth = self._truth.unpack() if self._truth else None
        scribbles = self.marks.at_full_size()
        return Project(self.reload(), scribbles, settings, truth, self.max_side, others)
