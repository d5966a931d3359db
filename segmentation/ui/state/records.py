"""The records of a journal: how each kind of change is written, and what it does when read.

`docs/store.md` describes them. Stored work must open in every later release, so a record's meaning
can never change.
"""

from collections.abc import Mapping
from typing import Any

from segmentation.projects.encoding import (
    Files,
    decode_mark,
    decode_parts,
    encode_mark,
    encode_parts,
)
from segmentation.projects.experiment import Experiment
from segmentation.projects.marks import Layer, Mark, with_mark
from segmentation.ui.state.history import History
from segmentation.ui.state.journal import Journal, Record
from segmentation.ui.state.page_parameters import with_every_value


def start_record(experiment: Experiment, origin: str, files: Files) -> Record:
    return {"id": "start", "origin": origin, "start": encode_parts(vars(experiment), files)}


def change_record(
    parts: Mapping[str, Any], mark: Mark | None, is_step: bool, files: Files
) -> Record:
    added = {"add": encode_mark(mark, files)} if mark else {}
    return {"change": encode_parts(parts, files), **added, "is_step": is_step}


def start_history(record: Record, journal: Journal) -> History:
    parts = decode_parts(record["start"], lambda name, _: _layer(journal, name))
    return History(with_every_value(Experiment(**parts)))


def apply_record(record: Record, history: History, journal: Journal) -> None:
    if record.get("undo"):
        history.undo()
    elif record.get("redo"):
        history.redo()
    else:
        parts = decode_parts(record["change"], lambda name, _: _layer(journal, name))
        if "add" in record:
            mark = decode_mark(record["add"], lambda name, _: _layer(journal, name))
            parts["marks"] = with_mark(parts.get("marks", history.present.marks), mark)
        history.go_to(history.present.changed(**parts), record["is_step"])


def _layer(journal: Journal, name: str) -> Layer:
    return Layer(name.removesuffix(".png"), journal.read_file(name))
