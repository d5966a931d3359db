"""The files of one picture in a data set, each read once and only if it is needed."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from segmentation.arrays import Bytes, Pixels
from segmentation.errors import SegmentationError
from segmentation.imaging.resizing import check_size
from segmentation.io.datasets import Case
from segmentation.io.labels.meanings import Classes, UnclearLabels
from segmentation.io.labels.swatches import Survey
from segmentation.io.pictures import read_picture
from segmentation.io.scribble_files import scribble_labels, survey_scribbles
from segmentation.io.truth_files import paint_truth, survey_truth


class CaseFiles:
    def __init__(self, case: Case, classes: Classes | None, truth_classes: Classes | None) -> None:
        self.case, self.classes, self.truth_classes = case, classes, truth_classes
        self.notes: list[str] = []  # About the files that have been read so far.

    @cached_property
    def pixels(self) -> Pixels:
        pixels, notes = read_picture(self.case.image.only_file())
        self.notes += notes
        return pixels

    @cached_property
    def scribbles(self) -> Bytes:
        found = survey_scribbles(self.case.scribbles.only_file(), self.pixels)
        with _advising("classes", "--classes"):
            labels = scribble_labels(found, self.classes)
        self.notes += found.notes
        return found.paint(labels)

    def truth(self, keep_classes: bool) -> Bytes:
        with _advising("truth_classes", "--truth-classes"):
            return paint_truth(self._truth_survey, self.truth_classes, keep_classes)

    @cached_property
    def _truth_survey(self) -> Survey:
        found = survey_truth(self.case.truth.only_file())
        check_size(found.places.shape, self.pixels.shape, "true mask")
        self.notes += found.notes
        return found


@contextmanager
def _advising(keyword: str, flag: str) -> Iterator[None]:
    try:
        yield
    except UnclearLabels as question:
        raise SegmentationError(question.advice(keyword, flag)) from None
