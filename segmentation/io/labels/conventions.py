"""The conventions by which a label file is read. The first that fits all its swatches is used."""

import colorsys
import math
from collections.abc import Callable, Mapping, Sequence, Set
from typing import Any, NamedTuple

import numpy as np
from scipy import ndimage

from segmentation.imaging.truth import LAST_LABEL, VOID
from segmentation.io.labels.soft_edges import DISTINCT
from segmentation.io.labels.swatches import (
    SCRIBBLE_COLOURS,
    TRANSPARENT,
    VOC_COLOURS,
    Colour,
    Survey,
    swatch_of,
)
from segmentation.limits import MAX_CLASSES
from segmentation.scribbles import BACKGROUND, FOREGROUND, UNMARKED

OTHERS, RED, BLUE, COLOURED = "others", "red", "blue", "coloured"
# In degrees. Paint programs' blues lean far towards cyan, but a red that leans as far is orange.
HUES = {RED: (-25, 18), BLUE: (-170, -98)}


class Convention(NamedTuple):
    by: Callable[[Survey], list[Any]]  # What it calls each swatch. Empty if it does not apply.
    meanings: Mapping[Any, int]  # The label of each such name, and perhaps of all OTHERS.
    needs: Set[Any] = frozenset()  # Names that must be in the file.
    unless: Callable[[Survey, list[Any]], bool] = lambda found, names: False  # A reason for doubt.


def labels_by(conventions: Sequence[Convention], found: Survey) -> list[int] | None:
    for by, meanings, needs, unless in conventions:
        names = by(found)
        labels = [meanings.get(name, meanings.get(OTHERS)) for name in names]
        if names and None not in labels and needs <= set(names) and not unless(found, names):
            return labels  # type: ignore[return-value]
    return None


def value(found: Survey) -> list[Any]:
    """Its number or colour. Transparent counts as 0, unless the file has black as well."""
    zero = TRANSPARENT if 0 in found.keys else 0
    return [zero if key == TRANSPARENT else key for key in found.keys]


def level(found: Survey) -> list[Any]:
    """Its grey on a scale to 255, whether white is stored as 1, 255 or 65535. Only 0 is black."""
    greys = [key for key in found.keys if isinstance(key, int | float)]
    white = next((white for white in (1, 255) if max(greys, default=0) <= white), 65535)
    levels: dict[Any, int] = {grey: math.ceil(grey * 255 / white) for grey in greys}
    return [levels.get(key, key) for key in value(found)]


def number(found: Survey) -> list[Any]:
    """Its index in a table of labels, or else its whole grey value, exactly as it is stored."""
    if _has_a_table_of_labels(found):
        return [swatch.palette_index for swatch in found.swatches]
    numbers = value(found)
    are_whole = all(isinstance(each, int) and each >= 0 for each in numbers)
    return numbers if are_whole and found.is_exact else []


def _has_a_table_of_labels(found: Survey) -> bool:
    """Editors reorder palettes. A table has colours to spare, and no black but at index 0."""
    if found.palette is None:
        return False
    indices = dict(zip(value(found), (each.palette_index for each in found.swatches), strict=True))
    colours = len(np.unique(found.palette[:, :3], axis=0))
    return colours > 2 * len(found.swatches) + 1 and indices.get(0, 0) == 0


def index_on_black(found: Survey) -> list[Any]:
    """The indices of any palette, if the commonest is 0 and is black or transparent."""
    is_on_black = found.swatches[0].palette_index == 0 and value(found)[0] == 0
    return [swatch.palette_index for swatch in found.swatches] if is_on_black else []


def tone(found: Survey) -> list[Any]:
    """COLOURED, but greys, transparent and VOC's void keep their values."""
    void = VOC_COLOURS[VOID]
    return [COLOURED if isinstance(key, tuple) and key != void else key for key in value(found)]


def hue(found: Survey) -> list[Any]:
    """RED or BLUE. All other swatches keep their values."""
    return [
        _hue(swatch.colour) or key for swatch, key in zip(found.swatches, value(found), strict=True)
    ]


def _hue(colour: Colour) -> str | None:
    degrees = 360 * colorsys.rgb_to_hsv(*colour)[0]
    high, low = max(colour), min(colour)
    is_vivid = high - low > max(DISTINCT, min(high, 255 - low) / 3)
    names = (name for name, (a, b) in HUES.items() if is_vivid and (degrees - a) % 360 <= b - a)
    return next(names, None)


def _touch(found: Survey, names: list[Any], first: Any, second: Any) -> bool:
    some, others = (found.paint([name == each for name in names]) for each in (first, second))
    return bool((ndimage.maximum_filter(some, 3) & others).any())


def _may_be_a_picture(found: Survey, names: list[Any]) -> bool:
    """A stroke that lies on a second shade of the other brush lies on an object."""
    return len(set(found.keys)) > 3 and _touch(found, names, RED, BLUE)


def _may_be_a_photograph(found: Survey, names: list[Any]) -> bool:
    """A dark one can pass for many soft colours on black."""
    return not found.is_exact and len(names) > 4


def _may_be_by_chance(found: Survey, indices: list[Any]) -> bool:
    """Quantizers put the commonest colours first, and a trimap's band touches its object."""
    looks_like_foreground = found.keys[indices.index(1)] in (255, VOC_COLOURS[1])
    may_be_by_count = indices == sorted(indices) and not looks_like_foreground
    return may_be_by_count or _touch(found, indices, 1, 2)


def may_be_opencvs(found: Survey, numbers: list[Any]) -> bool:
    """Its values run to 3, and fill most of their box, which strokes do not."""
    if max(numbers, default=0) != 3:
        return False
    marked = found.paint(numbers) > 0
    box = ndimage.find_objects(marked.view(np.uint8))[0]
    return bool(marked[box].mean() > 0.5)


def _may_have_a_band(found: Survey, numbers: list[Any]) -> bool:
    """Greys between black and white, or 128 below one other, may be objects or pixels to ignore."""
    return {0, 255} <= set(level(found)) or sorted(numbers)[:-1] == [0, 128]


def _is_grey(found: Survey, names: list[Any]) -> bool:
    return not any(isinstance(name, tuple) for name in names)


def _has_several(found: Survey, names: list[Any]) -> bool:
    """More than one value beside the ground."""
    return len(set(names)) > 2


def _is_black_and_white(found: Survey, numbers: list[Any]) -> bool:
    return set(numbers) <= {0, VOID}


def _numbered(colours: Sequence[Colour]) -> dict[Any, int]:
    return {swatch_of([*colour, 255]).key: n for n, colour in enumerate(colours)}


def _up_to(last: int) -> dict[Any, int]:
    return {n: n for n in range(last + 1)}


def _as_one_object(classes: Mapping[Any, int]) -> dict[Any, int]:
    sides = {0: BACKGROUND, VOID: UNMARKED}
    return {name: sides.get(n, FOREGROUND) for name, n in classes.items()}


SAVED, VOC = _numbered(SCRIBBLE_COLOURS), _numbered(VOC_COLOURS)
WITH_VOID = _up_to(LAST_LABEL) | {VOID: VOID}
STROKES = {RED: FOREGROUND, BLUE: BACKGROUND}
BLACK_AND_WHITE = {0: BACKGROUND, TRANSPARENT: BACKGROUND, 128: UNMARKED, 255: FOREGROUND}
ALL_BUT_0 = {0: BACKGROUND, OTHERS: FOREGROUND}
COLOURS = {128: UNMARKED, VOC_COLOURS[VOID]: UNMARKED, OTHERS: FOREGROUND}

SCRIBBLES = (
    # Colours come before indices, because editors reorder palettes.
    Convention(value, SAVED),
    Convention(hue, STROKES | {0: UNMARKED}, unless=_may_be_a_picture),
    Convention(hue, STROKES | {255: UNMARKED}, unless=_may_be_a_picture),
    Convention(number, _up_to(MAX_CLASSES), unless=may_be_opencvs),
    Convention(index_on_black, _up_to(2), needs={1, 2}, unless=_may_be_by_chance),
)

TRUE_MASKS = (
    Convention(level, BLACK_AND_WHITE, needs={0, 255}),
    Convention(level, {255: FOREGROUND}),  # All is object.
    Convention(value, _as_one_object(VOC), needs={0}, unless=_is_grey),
    Convention(number, _as_one_object(WITH_VOID), needs={0}),
    # Anything, even black, on transparent. Then colours, one grey or numbered objects on black.
    Convention(value, {TRANSPARENT: BACKGROUND, OTHERS: FOREGROUND}, needs={TRANSPARENT}),
    Convention(tone, COLOURS | {0: BACKGROUND}, needs={0, COLOURED}, unless=_may_be_a_photograph),
    Convention(value, ALL_BUT_0, needs={0}, unless=_has_several),
    Convention(number, ALL_BUT_0, needs={0}, unless=_may_have_a_band),
)

# A class of VOID is ignored.
TRUE_CLASSES = (
    Convention(number, _up_to(VOID - 1)),
    Convention(number, WITH_VOID, unless=_is_black_and_white),
    Convention(value, VOC),
    Convention(value, SAVED),
)
