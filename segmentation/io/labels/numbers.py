"""Label numbers, stored as grey values or as the indices of a palette."""

from segmentation.imaging.truth import VOID
from segmentation.io.labels.swatches import BLACK, TRANSPARENT, Colour, Survey

# The palette of saved scribbles. Saved files are recognised by it, so it must never change.
SCRIBBLE_COLOURS: tuple[Colour, ...] = (
    BLACK,
    (255, 0, 0),
    (0, 0, 255),
    (255, 187, 0),
    (68, 221, 221),
    (0, 85, 85),
    (187, 136, 255),
    (153, 170, 119),
    (170, 119, 136),
)


def has_own_palette(found: Survey) -> bool:
    """Saved scribbles, or saved classes, whose red and blue are softer."""
    used = 1 + max(2, *(swatch.palette_index or 0 for swatch in found.swatches))
    return (
        found.palette[:used] == SCRIBBLE_COLOURS[:used]
        or found.palette[3:9] == SCRIBBLE_COLOURS[3:]
    )


def grey_numbers(found: Survey) -> list[int] | None:
    """The swatches' values, if they are all whole and not negative. Transparent counts as 0."""
    numbers = [0 if key == TRANSPARENT else key for key in found.keys]
    are_whole = found.is_exact and all(isinstance(each, int) and each >= 0 for each in numbers)
    return numbers if are_whole else None  # type: ignore[return-value]


def label_numbers(found: Survey, largest: int) -> list[int] | None:
    """Each swatch's number from 0 to `largest`, or VOID, if that is what the file holds."""
    indices = [swatch.palette_index or 0 for swatch in found.swatches]
    for numbers in grey_numbers(found), indices if _indices_are_labels(found) else None:
        if numbers and all(each <= largest or each == VOID for each in numbers):
            return numbers
    return None


def _indices_are_labels(found: Survey) -> bool:
    """An editor that reduces a picture to a palette orders it at will, so this needs evidence."""
    if not found.palette:
        return False
    swatches, ground = found.swatches, found.swatches[0]
    # A table of labels has colours to spare, and a reduced picture has only those that it shows.
    has_spare_colours = len(set(found.palette) - {BLACK}) > 2 * len(swatches)
    if has_own_palette(found) or has_spare_colours:
        return True
    if ground.palette_index != 0 or ground.key not in (0, TRANSPARENT):
        return False
    # Two strokes on black follow the documented 0, 1 and 2, unless they are a trimap's greys.
    is_grey = grey_numbers(found) is not None
    second, third = ([n == position for n in range(3)] for position in (1, 2))
    return len(swatches) == 3 and not (is_grey and found.touch(second, third))
