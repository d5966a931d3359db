"""Adding, naming and removing an experiment's classes. Each function gives the parts to replace."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from segmentation.arrays import Bytes
from segmentation.errors import SegmentationError
from segmentation.imaging.truth import has_classes
from segmentation.io.truth_files import as_levels
from segmentation.limits import MAX_CLASS_NAME_LETTERS, MAX_CLASSES
from segmentation.projects.experiment import Experiment
from segmentation.projects.marks import Layer, Mark, Marks, Stroke

Parts = dict[str, Any]


def adding_class(experiment: Experiment) -> Parts:
    if len(experiment.classes) == MAX_CLASSES:
        raise SegmentationError(f"A picture can have at most {MAX_CLASSES} classes.")
    return {"classes": experiment.with_names_up_to(len(experiment.classes) + 1).classes}


def naming_class(experiment: Experiment, label: object, name: object) -> Parts:
    names = list(experiment.classes)
    names[_checked(label, experiment) - 1] = str(name)
    checked = checked_names(names)
    return {} if checked == experiment.classes else {"classes": checked}


def removing_class(experiment: Experiment, label: object) -> Parts:
    """Its strokes go too, and each later class moves up by one."""
    removed, names = _checked(label, experiment), experiment.classes
    if len(names) == 2:
        raise SegmentationError("A picture needs at least two classes.")
    kept = names[: removed - 1] + names[removed:]
    renumbered = np.insert(np.arange(MAX_CLASSES, dtype=np.uint8), removed, 0)
    parts = {"classes": kept, "marks": tuple(_renumbered(experiment.marks, renumbered))}
    if experiment.truth and has_classes(truth := experiment.truth.unpack()):
        if not has_classes(truth := renumbered[truth]):
            truth = np.array(as_levels([0, 1, 2]), np.uint8)[truth]
        return parts | {"truth": Layer.of(truth)}
    return parts


def checked_names(names: Sequence[str]) -> tuple[str, ...]:
    tidy = tuple(" ".join(name.split()) for name in names)
    if not all(0 < len(name) <= MAX_CLASS_NAME_LETTERS and name.isprintable() for name in tidy):
        raise SegmentationError(f"A class's name needs 1 to {MAX_CLASS_NAME_LETTERS} letters.")
    if len({name.casefold() for name in tidy}) < len(tidy):
        raise SegmentationError("Two classes cannot have the same name.")
    return tidy


def _checked(label: object, experiment: Experiment) -> int:
    if type(label) is not int or not 1 <= label <= len(experiment.classes):
        raise SegmentationError("That class no longer exists.")
    return label


def _renumbered(marks: Marks, renumbered: Bytes) -> Iterator[Mark]:
    for mark in marks:
        if isinstance(mark, Layer):
            yield Layer.of(renumbered[mark.unpack()])
        elif not isinstance(mark, Stroke):
            yield mark
        elif renumbered[mark.label] or not mark.label:  # The eraser is 0 too, and stays.
            yield replace(mark, label=int(renumbered[mark.label]))
