"""A label file that a visitor has uploaded, and what each of its swatches is taken to mean."""

import math
import secrets
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np
from PIL import ImageColor
from skimage.measure import block_reduce

from segmentation.arrays import Bytes, Floats
from segmentation.class_colours import CLASS_COLOURS
from segmentation.imaging.images import to_grey, to_rgb_bytes
from segmentation.imaging.resizing import check_size, resize_labels
from segmentation.io.labels.meanings import UnclearLabels
from segmentation.io.labels.swatches import TRANSPARENT, Survey, Swatch
from segmentation.io.scribble_files import scribble_labels, survey_scribbles
from segmentation.io.truth_files import as_levels, class_labels, survey_truth, truth_labels
from segmentation.projects.marks import Layer
from segmentation.scribbles import BACKGROUND
from segmentation.ui.state.document import Document
from segmentation.ui.state.queues import job_on

# The rarer swatches of a file with more than this many share one meaning.
MOST_CHOICES = 12
PREVIEW_SIDE = 480


@dataclass
class Reading:
    """It lasts only as long as the tab. What it loads is saved with the experiment."""

    file_name: str
    document_id: str
    is_truth: bool
    meanings: tuple[str, ...]  # The names of the labels 0, 1, 2, …
    swatches: tuple[Swatch, ...]
    places: Layer  # Packed, because it has the picture's full size.
    small_places: Bytes
    labels: list[int]  # One for each swatch.
    notes: tuple[str, ...]
    question: str | None  # Why the visitor is asked, for as long as they are.
    loaded: Layer | None = None
    id: str = field(default_factory=lambda: secrets.token_hex(4))

    def missing_meaning(self, labels: list[int]) -> str | None:
        """Scribbles may lack a class, which a brush can add, but a true mask needs two."""
        if self.is_truth and len(set(labels) - {0}) < 2:
            if len(self.meanings) > 3:
                return "Choose at least two different classes."
            return "Choose at least one foreground and one background."
        return None if any(labels) else "Choose a class for at least one of them."

    def as_stored(self) -> Bytes:
        """A small picture of the file itself, with pale grey where it is transparent."""
        colours = [(230,) * 3 if each.key == TRANSPARENT else each.colour for each in self.swatches]
        return np.array(colours, np.uint8)[self.small_places]

    def layer(self, document: Document) -> Layer:
        has_levels = self.is_truth and max(self.labels) <= BACKGROUND
        table = np.array(as_levels(self.labels) if has_levels else self.labels, np.uint8)
        with job_on(document.experiment.shape):
            return Layer.of(table[self.places.unpack()])


def read_labels(document: Document, name: str, content: bytes, is_truth: bool) -> Reading:
    experiment = document.experiment
    with job_on(experiment.shape):
        found = survey_truth(content) if is_truth else survey_scribbles(content, document.pixels())
        check_size(found.places.shape, experiment.shape, "true mask" if is_truth else "scribbles")
        labels, question = _first_guess(found, is_truth, len(experiment.classes))
        classes = experiment.with_names_up_to(max(labels)).classes
        step = math.ceil(max(experiment.shape) / PREVIEW_SIDE)
        return Reading(
            file_name=name,
            document_id=document.id,
            is_truth=is_truth,
            meanings=("Ignored" if is_truth else "Unmarked", *classes),
            swatches=_brightened(found.swatches),
            places=Layer.of(found.places),
            # The rarest swatch of each block wins, so that thin strokes stay in sight.
            small_places=block_reduce(found.places, step, np.max),
            labels=labels,
            notes=found.notes,
            question=question,
        )


def _brightened(swatches: tuple[Swatch, ...]) -> tuple[Swatch, ...]:
    """Small label numbers all look black, so they are shown spread from black to white."""
    brightest = max(max(swatch.colour) for swatch in swatches)
    gain = 255 // brightest if 0 < brightest < 64 else 1
    return tuple(
        swatch._replace(colour=(gain * red, gain * green, gain * blue))
        for swatch in swatches
        for red, green, blue in [swatch.colour]
    )


def _first_guess(found: Survey, is_truth: bool, classes: int) -> tuple[list[int], str | None]:
    with suppress(UnclearLabels):
        if is_truth and classes > 2 and max(numbers := class_labels(found)) > 2:
            if max(numbers) <= classes:
                return numbers, None
            question = f"The file numbers classes up to {max(numbers)}, but there are {classes}."
            return [number if number <= classes else 0 for number in numbers], question
    try:
        return truth_labels(found) if is_truth else scribble_labels(found), None
    except UnclearLabels as unclear:
        return [0] * len(found.swatches), unclear.reason


def tinted(image: Floats, labels: Bytes, strength: float) -> Bytes:
    """The picture in grey, under the colours of its labels."""
    pixels = resize_labels(to_rgb_bytes(to_grey(image)), labels.shape)
    colours = np.array([(0, 0, 0), *map(ImageColor.getrgb, CLASS_COLOURS)])[labels]
    return (pixels + strength * (labels > 0)[..., None] * (colours - pixels)).astype(np.uint8)
