"""One visitor's experiments. All of them are in the store, and memory holds only the open ones."""

import os
import re
import secrets
import shutil
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from segmentation.errors import SegmentationError
from segmentation.limits import MAX_STORE_BYTES, MAX_UNSAVED_BYTES, MAX_VISITOR_BYTES
from segmentation.methods.registry import PARAMETERS
from segmentation.projects.encoding import Files
from segmentation.projects.experiment import Experiment
from segmentation.ui.state import store
from segmentation.ui.state.document import DAMAGE, PICTURE_FILE, PROJECT_FILE, UNSAVED, Document
from segmentation.ui.state.journal import JOURNAL, Journal, first_record
from segmentation.ui.state.page_parameters import with_every_value
from segmentation.ui.state.records import start_record
from segmentation.ui.state.samples import sample_experiment
from segmentation.workflows.failures import FAILURES

GALLERY = "gallery"
TRIAL = "try:"  # How the origin of a "Try it" begins.

_open: weakref.WeakValueDictionary[Path, Document] = weakref.WeakValueDictionary()
_lock = threading.RLock()


class Summary(NamedTuple):
    id: str
    title: str
    sample: str | None
    origin: str  # "gallery", the name under which an upload is stored, or a link.
    is_edited: bool
    last_use: float

    @property
    def is_trial(self) -> bool:
        return self.origin.startswith(TRIAL)

    @property
    def is_from_link(self) -> bool:
        return self.origin not in (GALLERY, PICTURE_FILE, PROJECT_FILE)

    @property
    def holds_work(self) -> bool:
        return self.is_edited or self.origin in (PICTURE_FILE, PROJECT_FILE)


class Workspace(NamedTuple):
    folder: Path
    has_quota: bool = False

    def summaries(self) -> list[Summary]:
        """The most recently used first."""
        found = {}
        with suppress(OSError):
            for name in os.listdir(self.folder):  # noqa: PTH208 (names are all that is needed)
                with suppress(*DAMAGE):
                    status = (path := self.folder / name / JOURNAL).stat()
                    title, sample, origin, size = _heading(path)
                    is_edited = status.st_size > size
                    found[name] = Summary(name, title, sample, origin, is_edited, status.st_mtime)
        for each in [each for each in list(UNSAVED) if each.journal.folder.parent == self.folder]:
            title, sample = each.experiment.title, each.experiment.sample
            is_edited = each.experiment != each.history.start
            found[each.id] = Summary(each.id, title, sample, each.origin, is_edited, each.last_use)
        return sorted(found.values(), key=lambda summary: -summary.last_use)

    def open(self, document_id: object) -> Document | None:
        """None unless this visitor has such an experiment."""
        if not (isinstance(document_id, str) and re.fullmatch("[0-9a-f]{16}", document_id)):
            return None
        folder = self.folder / document_id
        with _lock:
            document = _open.get(folder)
            if document is None:
                try:
                    start, _ = first_record(folder / JOURNAL)
                    document = _open[folder] = Document(Journal(folder), start)
                except DAMAGE:
                    return None
        if document.journal.is_deleted:
            return None
        document.catch_up()
        return document

    def create(self, experiment: Experiment, origin: str, files: Files | None = None) -> Document:
        files, journal = dict(files or {}), Journal(self.folder / secrets.token_hex(8), is_new=True)
        start = start_record(with_every_value(experiment), origin, files)
        journal.append(start, files)
        document = Document(journal, start)
        with _lock:
            _open[journal.folder] = document
        document.catch_up()
        return document

    def find(self, wanted: Callable[[Summary], bool]) -> Document | None:
        """The most recent experiment of those that are wanted."""
        documents = (self.open(summary.id) for summary in self.summaries() if wanted(summary))
        return next(filter(None, documents), None)

    def latest_settings(self) -> dict[str, Any]:
        """The methods' settings, for a new picture. A prepared failure's are only its own."""
        latest = self.find(lambda summary: not (summary.sample in FAILURES or summary.is_trial))
        return {key: latest.experiment.values[key] for key in PARAMETERS} if latest else {}

    def on_sample(self, name: str) -> Document:
        """The visitor's latest work on a sample, or else the sample as it first opens."""
        if worked_on := self.find(
            lambda each: each.sample == name and each.holds_work and not each.is_trial
        ):
            return worked_on
        fresh = sample_experiment(name)
        if name not in FAILURES:
            fresh = fresh.changed(self.latest_settings())
        earlier = self.find(lambda summary: (summary.sample, summary.origin) == (name, GALLERY))
        return earlier if earlier and earlier.experiment == fresh else self.create(fresh, GALLERY)

    def check_room(self, size: int) -> None:
        """Refuse an upload that does not fit. Nothing is ever deleted to make room."""
        unsaved = sum(document.journal.unsaved_bytes for document in list(UNSAVED))
        if unsaved + size > MAX_UNSAVED_BYTES:
            raise SegmentationError(
                "The server's disk takes no more work, and its memory is full. Free the disk."
            )
        if self.has_quota and store.bytes_in(self.folder) + size > MAX_VISITOR_BYTES:
            raise SegmentationError(
                f"Your pictures would take more than {MAX_VISITOR_BYTES / 2**30:g} GB, which is "
                "the limit for one visitor. Delete some under Your work, and try again."
            )
        if self.has_quota and store.bytes_in(self.folder.parent) + size > MAX_STORE_BYTES:
            raise SegmentationError(
                f"The server keeps {MAX_STORE_BYTES / 2**30:g} GB for all visitors together, and "
                "that is full. Delete some pictures under Your work, or tell whoever runs it."
            )

    def delete(self, *document_ids: str) -> None:
        with _lock:
            for document_id in document_ids:
                if document := _open.pop(self.folder / document_id, None):
                    UNSAVED.discard(document)
                    document.journal.abandon()
        _remove(*(self.folder / document_id for document_id in document_ids))

    def forget_everything(self) -> None:
        self.delete(*(summary.id for summary in self.summaries()))
        _remove(self.folder)


@lru_cache(maxsize=20_000)
def _heading(path: Path) -> tuple[str, str | None, str, int]:
    """What a journal's first record says, and how many bytes it takes."""
    record, size = first_record(path)
    return record["start"]["title"], record["start"]["sample"], record["origin"], size


def _remove(*folders: Path) -> None:
    try:
        for folder in filter(os.path.exists, folders):
            shutil.rmtree(folder)
    except OSError as error:
        raise SegmentationError(
            f"The server could not delete the work: {error.strerror}."
        ) from error
