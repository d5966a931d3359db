"""An open experiment: every change goes into its journal, and its arrays are kept at hand."""

import io
import os
import secrets
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from segmentation.arrays import Bytes, Pixels
from segmentation.errors import SegmentationError
from segmentation.imaging.resizing import reduce_image, resize_labels
from segmentation.imaging.truth import as_truth, has_classes
from segmentation.io.files import explaining_failures
from segmentation.io.pictures import read_picture
from segmentation.limits import MAX_JOURNAL_BYTES
from segmentation.projects.encoding import Files
from segmentation.projects.experiment import Experiment
from segmentation.projects.marks import (
    Layer,
    Mark,
    Stroke,
)
from segmentation.projects.outlines import Outline
from segmentation.projects.project import Project
from segmentation.projects.project_files import load_project
from segmentation.settings import Settings, SomeSettings
from segmentation.stages import Picture, Scene
from segmentation.ui.state import records, samples
from segmentation.ui.state.cache import shared
from segmentation.ui.state.journal import Journal, Record
from segmentation.ui.state.page_parameters import VIEW_KEYS, Value, checked_values
from segmentation.ui.state.page_parameters.common import PICKED
from segmentation.ui.state.page_parameters.cut_out import values_that_show
from segmentation.ui.state.queues import job_on
from segmentation.ui.state.scenes import Scenes

# An upload is stored as the very file that came, under one of these names.
PICTURE_FILE, PROJECT_FILE = "picture", "project.zip"
# What a record that is damaged, or that names a lost file, can raise.
DAMAGE = (LookupError, TypeError, ValueError, AttributeError, OSError)
# The documents with work that the disk has refused. Holding them here keeps it from being lost.
UNSAVED: set["Document"] = set()


class Document:
    def __init__(self, journal: Journal, start: Record) -> None:
        self.id, self.origin, self.journal = journal.folder.name, start["origin"], journal
        self.history = records.start_history(start, journal)
        self.last_use = time.time()
        self._applied = {start["id"]}
        self._idle_events: set[str] = set()  # They changed nothing, and must not do so later.
        self._lock = threading.RLock()
        self._picture: Picture | None = None
        self._scenes = Scenes()

    @property
    def experiment(self) -> Experiment:
        return self.history.present

    @property
    def revision(self) -> int:
        """It grows with every change, also with an undo."""
        with self._lock:
            return len(self._applied)

    def has_applied(self, event: str) -> bool:
        return event in self._applied

    def value(self, parameter: Value) -> Any:
        return self.experiment.values[parameter.key]

    def settings(self, method: type[SomeSettings]) -> SomeSettings:
        return self.experiment.settings(method)

    def edit(
        self,
        values: Mapping[str, Any] | None = None,
        mark: Mark | None = None,
        event: str | None = None,
        **parts: Any,
    ) -> None:
        """Set `values`, add a `mark` and replace other `parts`, all as one step that can be undone.

        An `event` with the same id is applied only once, however often it arrives.
        """
        present, files = self.experiment, Files()
        values = {k: v for k, v in checked_values(values or {}).items() if v != present.values[k]}
        present.changed(**parts)  # It raises if they are not valid.
        if event and (event in self._idle_events or not (values or parts or mark)):
            self._idle_events.add(event)
        elif values or parts or mark:
            is_step = bool(parts or mark or values.keys() - VIEW_KEYS)
            self._add(
                records.change_record({**parts, "values": values}, mark, is_step, files),
                files,
                event,
            )

    def adopt(self, settings: Settings) -> None:
        self.edit(values_that_show(settings))

    def undo(self, event: str | None = None) -> None:
        self._add({"undo": True}, {}, event)

    def redo(self, event: str | None = None) -> None:
        self._add({"redo": True}, {}, event)

    def start_again(self) -> None:
        self.edit(**vars(self.history.start))

    def catch_up(self) -> None:
        """Save what is unsaved, and take in what other servers have written."""
        with self._lock:
            self.journal.save()
            for record in self.journal.read_new():
                self._apply(record)
            if self.journal.problem and not self.journal.is_deleted:
                UNSAVED.add(self)
            else:
                UNSAVED.discard(self)

    def touch(self) -> None:
        """Make this the visitor's most recent experiment."""
        self.last_use = time.time()
        with suppress(OSError):
            os.utime(self.journal.path, (self.last_use, self.last_use))

    def _add(self, record: Record, files: Files, event: str | None) -> None:
        record = {"id": event or secrets.token_hex(8), **record}
        with self._lock:
            if record["id"] in self._applied:
                return
            if self.journal.size > MAX_JOURNAL_BYTES:
                raise SegmentationError(
                    "This picture's history is full. Save it as a project, and open that to go on."
                )
            self.journal.append(record, files)
            self.catch_up()  # In the journal's order, which is the same for every server.
            self._apply(record)  # In case the disk has refused it.

    def _apply(self, record: Record) -> None:
        with suppress(*DAMAGE):  # One bad record must not cost the rest of the work.
            if record["id"] not in self._applied:
                self._applied.add(record["id"])
                records.apply_record(record, self.history, self.journal)

    def pixels(self) -> Pixels:
        """The picture at full size. Call it inside `job_on`, because it may need much memory."""
        if self.experiment.sample:
            return samples.sample_pixels(self.experiment.sample, self.experiment.shape)
        with explaining_failures("stored picture"):
            if self.origin == PROJECT_FILE:
                return load_project(io.BytesIO(self.journal.read_file(PROJECT_FILE))).pixels
            return read_picture(self.journal.read_file(PICTURE_FILE))[0]

    def use_pixels(self, pixels: Pixels) -> None:
        """Make the working copy now, from pixels that have been decoded already."""
        self._picture = Picture(reduce_image(pixels, self.experiment.working_shape))

    @property
    def is_decoded(self) -> bool:
        return self._picture is not None and self._picture.shape == self.experiment.working_shape

    @property
    def picture(self) -> Picture:
        """At the working size. A sample's is shared by all visitors."""
        experiment = self.experiment
        if experiment.sample:
            self._picture = samples.sample_picture(
                experiment.sample, experiment.shape, experiment.working_shape
            )
        elif not self.is_decoded:
            with job_on(experiment.shape):
                self.use_pixels(self.pixels())
        assert self._picture
        return self._picture

    @property
    def scene(self) -> Scene:
        return self._scenes.of(self.picture, self.experiment)

    def scene_with(self, stroke: Stroke) -> Scene:
        return self._scenes.with_stroke(self.picture, self.experiment, stroke)

    def working_truth(self) -> Bytes | None:
        """Two levels, as `as_truth` gives them. With more classes, it may number those instead."""
        experiment = self.experiment
        if not experiment.truth:
            return None
        return _truth_at(experiment.truth, experiment.working_shape, len(experiment.classes) > 2)

    def picked_pixel(self, shape: tuple[int, ...]) -> tuple[int, int] | None:
        """The row and column of the picked point in a picture of this shape."""
        if (picked := self.value(PICKED)) is None:
            return None
        x, y = picked
        return min(int(y * shape[0]), shape[0] - 1), min(int(x * shape[1]), shape[1] - 1)

    def to_project(self, method: type[Settings], page: str | None = None) -> Project:
        return Project.of_experiment(self.experiment, self.pixels(), method, page)


@shared
def _truth_at(truth: Layer | Outline, shape: tuple[int, int], may_have_classes: bool) -> Bytes:
    stored = truth.unpack()
    return resize_labels(
        stored if may_have_classes and has_classes(stored) else as_truth(stored), shape
    )
