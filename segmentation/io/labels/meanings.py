"""What the user says a label file's swatches mean, and the question that asks for it."""

import ast
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np

from segmentation.errors import SegmentationError
from segmentation.io.labels.swatches import TRANSPARENT, Key, Survey, Swatch
from segmentation.limits import MAX_CLASSES

Classes = Mapping[Any, int]

MOST_LISTED = 12
# How far, in 8-bit levels, a named colour may be from the one that a paint program or JPEG saved.
CLOSE_COLOUR, CLOSE_NUMBER = 110, 24


class UnclearLabels(SegmentationError):
    """No convention fits a label file, so the user has to say what its swatches mean."""

    def __init__(self, reason: str, survey: Survey, likely: Sequence[Key] = ()) -> None:
        """`likely` are the keys that the advice gives, as an example, the classes 1, 2, …."""
        super().__init__(reason, survey, likely)
        self.reason, self.survey, self.likely = reason, survey, likely or _likely_keys(survey)

    def __str__(self) -> str:
        return self.advice()

    def advice(self, keyword: str | None = "classes", flag: str | None = None) -> str:
        """The question, with an example for a keyword in Python, a flag of the command, or both."""
        classes = {key: n for n, key in enumerate(self.likely, 1)}
        examples = (
            flag and " ".join([flag, *(f"{_typed(key)}={n}" for key, n in classes.items())]),
            keyword and f"{keyword}={classes}",
        )
        request = "Say which is the foreground (1) and which the background (2)"
        return (
            f"{self.reason} It has {listing(self.survey.swatches)}. "
            f"{request if len(classes) <= 2 else 'Give each its class number'}, "
            f"as in {' or '.join(filter(None, examples))}"
        )


def _likely_keys(found: Survey) -> list[Key]:
    """White and black among greys, as in a trimap. Else two strokes, the redder one first."""
    if {0, 255} <= set(found.keys) and not any(isinstance(key, tuple) for key in found.keys):
        return [255, 0]
    strokes = found.swatches[len(found.swatches) > 2 :][:2]  # The commonest of three is the ground.
    return [swatch.key for swatch in sorted(strokes, key=lambda each: each.colour, reverse=True)]


def _typed(key: Key) -> str:
    return ",".join(map(str, key)) if isinstance(key, tuple) else str(key)


def listing(swatches: tuple[Swatch, ...]) -> str:
    listed = [f"{each.key} ({each.pixels:,} pixels)" for each in swatches[:MOST_LISTED]]
    if len(swatches) > MOST_LISTED:
        listed.append(f"{len(swatches) - MOST_LISTED} more")
    return " and ".join(filter(None, [", ".join(listed[:-1]), listed[-1]]))


def named_labels(found: Survey, classes: Classes) -> list[int]:
    """Each swatch's label under the user's `classes`; 0 for those that it does not name."""
    named = checked_classes(classes)
    numbers = {key for key in named if isinstance(key, int | float)}
    # A palette's numbers are the greys that it shows or, failing that, its indices.
    by_index = not numbers <= set(found.keys) and any(
        swatch.palette_index in numbers and swatch.key != swatch.colour[0]
        for swatch in found.swatches
    )
    labels, least = np.zeros(len(found.swatches), int), np.full(len(found.swatches), np.inf)
    for key, label in named.items():
        gaps = [_gap(key, swatch, by_index, found.is_exact) for swatch in found.swatches]
        is_meant = (gaps == np.min(gaps)) & (gaps < least)
        labels[is_meant], least[is_meant] = label, np.min(gaps)
    if least.min() == np.inf:
        raise UnclearLabels("The file has none of the values or colours that were named.", found)
    return labels.tolist()


def _gap(key: Key, swatch: Swatch, by_index: bool, is_exact: bool) -> float:
    """How far a swatch is from what the key names; infinite if it cannot be meant."""
    if by_index and isinstance(key, int | float):
        return 0 if key == swatch.palette_index else np.inf
    if key == swatch.key:
        return 0
    is_colour = isinstance(key, tuple)
    if TRANSPARENT in (key, swatch.key) or (is_exact and not is_colour):
        return np.inf
    gap = float(abs(np.subtract(key, swatch.colour)).max())
    # A grey is never taken for a colour, nor a colour for a grey.
    is_alike = (is_colour and np.ptp(key) > CLOSE_NUMBER) == (np.ptp(swatch.colour) > CLOSE_NUMBER)
    most = CLOSE_COLOUR if is_colour and np.ptp(key) > CLOSE_COLOUR else CLOSE_NUMBER
    return gap if is_alike and gap <= most else np.inf


def checked_classes(classes: Classes) -> dict[Key, int]:
    if not isinstance(classes, Mapping) or not classes:
        raise SegmentationError(
            "classes must be a dict from values or colours to class numbers, such as "
            "{255: 1, 0: 2} or {(0, 255, 0): 1, (255, 0, 0): 2}."
        )
    for label in classes.values():
        if not isinstance(label, Integral) or not 0 <= int(label) <= MAX_CLASSES:
            raise SegmentationError(
                f"A class is a number from 0 to {MAX_CLASSES}, not {label!r:.40}. "
                "The foreground is 1 and the background is 2."
            )
    return {_checked_key(key): int(label) for key, label in classes.items()}


def _checked_key(key: Any) -> Key:
    if isinstance(key, Real | np.bool_):
        return float(key)
    if isinstance(key, tuple) and len(key) == 3 and all(each in range(256) for each in key):
        return int(key[0]), int(key[1]), int(key[2])
    if key == TRANSPARENT:
        return TRANSPARENT
    raise SegmentationError(
        f"{key!r:.40} is not a number, a colour (r, g, b) from 0 to 255, or '{TRANSPARENT}'."
    )


def parse_classes(pairs: Iterable[str] | None) -> Classes | None:
    """From a shell's words, such as 255=1, 0,255,0=2, #ff0000=2 and transparent=0."""
    return None if pairs is None else checked_classes(dict(map(_parse_pair, pairs)))


def _parse_pair(pair: str) -> tuple[Any, int]:
    name, _, label = pair.partition("=")
    try:
        if name.startswith("#"):
            return tuple(bytes.fromhex(name[1:])), int(label)
        return name if name == TRANSPARENT else ast.literal_eval(name), int(label)
    except (ValueError, SyntaxError):
        raise SegmentationError(
            f"{pair!r:.40} does not name a class. Write a value or a colour, = and a number, as in "
            "255=1 or 0,255,0=2."
        ) from None
