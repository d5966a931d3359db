"""What the user says a label file's swatches mean, and the question that asks for it."""

import ast
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np

from segmentation.arrays import Floats
from segmentation.errors import SegmentationError
from segmentation.io.labels.swatches import TRANSPARENT, Key, Survey, Swatch
from segmentation.limits import MAX_CLASSES

Classes = Mapping[Any, int]

MOST_LISTED = 12
# How far, in 8-bit levels, a named grey may be from the one that a paint program or JPEG saved.
CLOSE = 24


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


def named_labels(found: Survey, classes: Classes, others: int = 0) -> list[int]:
    """Each name goes to the nearest swatch that it can mean. The rest get the label `others`."""
    named = checked_classes(classes)
    gaps = np.array([_gaps(name, found) for name in named])
    gaps[gaps > gaps.min(axis=1, keepdims=True)] = np.inf
    is_named = gaps.min(axis=0) < np.inf
    if not is_named.any():
        raise UnclearLabels("The file has none of the values or colours that were named.", found)
    return np.where(is_named, np.take([*named.values()], gaps.argmin(axis=0)), others).tolist()


def _gaps(name: Key, found: Survey) -> Floats:
    """How far each swatch is from what is named, and infinite for those that cannot be meant."""
    # In a file with colours, a number that is not one of its greys is an index into its palette.
    has_colours = any(isinstance(key, tuple) for key in found.keys)
    indices = [swatch.palette_index for swatch in found.swatches] if has_colours else []
    for keys in found.keys, indices:
        if name in keys:
            return np.where([key == name for key in keys], 0, np.inf)
    if name == TRANSPARENT or (found.is_exact and not isinstance(name, tuple)):
        return np.full(len(found.swatches), np.inf)
    gaps = abs(np.subtract(name, [swatch.colour for swatch in found.swatches])).max(axis=1)
    is_opaque = [key != TRANSPARENT for key in found.keys]
    # A vivid colour may be further off, and still cannot be taken for a grey.
    return np.where((gaps <= CLOSE + np.ptp(name) / 3) & is_opaque, gaps, np.inf)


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
