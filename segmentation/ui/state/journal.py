"""One experiment's folder on disk: a journal of its changes, and the files that they name.

The journal has one JSON record on each line, and only ever grows. So two tabs or two servers
cannot overwrite each other, and a crash can cut short no more than the record being written.
"""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

Record = dict[str, Any]
JOURNAL = "journal.jsonl"
_WRITE = os.O_WRONLY | getattr(os, "O_BINARY", 0)


class Journal:
    def __init__(self, folder: Path, is_new: bool = False) -> None:
        self.folder, self.path = folder, folder / JOURNAL
        self.problem: str | None = None  # Why the disk has not taken everything yet.
        self.size = 0  # How many bytes have been read.
        self._is_new = is_new
        self._unsaved_lines: list[bytes] = []
        self._unsaved_files: dict[str, bytes] = {}

    @property
    def is_deleted(self) -> bool:
        return not self._is_new and not os.path.exists(self.path)  # noqa: PTH110 (never raises)

    @property
    def unsaved_bytes(self) -> int:
        return sum(map(len, (*self._unsaved_lines, *self._unsaved_files.values())))

    def read_new(self) -> Iterator[Record]:
        """The records that anyone has added since the last call."""
        added = b""
        with suppress(OSError):
            if self.path.stat().st_size > self.size:
                with self.path.open("rb") as file:
                    file.seek(self.size)
                    added = file.read()
        whole_lines = added[: added.rfind(b"\n") + 1]
        self.size += len(whole_lines)
        for line in whole_lines.splitlines():
            try:
                yield json.loads(line)
            except ValueError:  # It is empty, or was cut short.
                continue

    def read_file(self, name: str) -> bytes:
        return self._unsaved_files.get(name) or (self.folder / Path(name).name).read_bytes()

    def append(self, record: Record, files: dict[str, bytes]) -> None:
        """Add a record, with the files that it names, to what `save` will write."""
        # The line break in front keeps this record apart from one that was cut short.
        self._unsaved_lines.append(b"\n%s\n" % json.dumps(record, separators=(",", ":")).encode())
        self._unsaved_files |= files

    def save(self) -> None:
        """Write what is unsaved. If the disk refuses it, it stays in memory for the next try."""
        if not self._unsaved_lines:
            return
        try:
            if self._is_new:
                make_private_folder(self.folder)
            for name, content in self._unsaved_files.items():
                _write(self.folder / name, content, os.O_CREAT, wait_for_disk=True)
            # A journal is created only once, so that a late stroke cannot revive a deleted one.
            creating = os.O_CREAT if self._is_new else 0
            _write(self.path, b"".join(self._unsaved_lines), os.O_APPEND | creating)
        except OSError as error:
            self.problem = error.strerror or "The disk refused it"
        else:
            self._unsaved_lines, self._unsaved_files = [], {}
            self._is_new, self.problem = False, None

    def abandon(self) -> None:
        """It is being deleted, so nothing may be saved any more."""
        self._unsaved_lines, self._unsaved_files, self._is_new = [], {}, False


def first_record(path: Path) -> tuple[Record, int]:
    """A journal's first whole record, and the place where it ends."""
    with path.open("rb") as file:
        for line in file:
            with suppress(ValueError):
                return json.loads(line), file.tell()
    raise ValueError(f"{path} holds no record.")


def make_private_folder(folder: Path) -> None:
    if not folder.is_dir():
        make_private_folder(folder.parent)
        folder.mkdir(0o700, exist_ok=True)


def _write(path: Path, content: bytes, flags: int, wait_for_disk: bool = False) -> None:
    with os.fdopen(os.open(path, _WRITE | flags, 0o600), "wb") as file:
        file.write(content)
        if wait_for_disk:
            file.flush()
            os.fsync(file.fileno())
