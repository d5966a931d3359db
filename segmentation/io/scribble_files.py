"""Scribbles as files: pictures of the labels 0, 1 and 2, or of red and blue strokes."""

import numpy as np
from PIL import Image
from scipy import ndimage

from segmentation.arrays import Bytes, Integers, Mask
from segmentation.errors import SegmentationError
from segmentation.io.files import Source, encode_png, open_upright
from segmentation.scribbles import BACKGROUND, FOREGROUND

# Differences in 8-bit levels: below NOISE is the ground, and a stroke must reach FAINTEST.
NOISE, FAINTEST = 40, 48
# Odd colours are forgiven this close to a stroke, where strokes blend and JPEG rings.
SEAM_PIXELS = 6
PURE_RED, PURE_BLUE = (255, 0, 0), (0, 0, 255)

HOW_TO_SAVE = (
    "Save red (foreground) and blue (background) strokes alone on a transparent, white or black "
    "ground, or a grey picture of the values 0, 1 and 2."
)


def read_scribbles(source: Source) -> Bytes:
    """Read scribbles as uint8 (H, W): 0 unmarked, 1 foreground, 2 background."""
    picture = open_upright(source, "scribble file")
    if picture.mode in ("L", "F") or picture.mode.startswith("I"):
        return _from_grey(np.asarray(picture))
    has_three_indices = picture.mode == "P" and picture.getextrema()[1] == BACKGROUND
    if has_three_indices and (picture.getpalette() or [])[3:9] == [*PURE_RED, *PURE_BLUE]:
        return np.array(picture)  # Indices and colours agree, as in the project's own files.
    try:
        return _from_colours(np.asarray(picture.convert("RGBA")))
    except SegmentationError:
        # Colours are tried first because editors reorder palettes at will.
        if has_three_indices:
            return np.array(picture)
        raise


def encode_scribbles(scribbles: Bytes) -> bytes:
    """A PNG that reads the same either way: indices 0, 1 and 2, shown clear, red and blue."""
    picture = Image.fromarray(scribbles)
    picture.putpalette([0, 0, 0, 0, *PURE_RED, 255, *PURE_BLUE, 255], "RGBA")
    return encode_png(picture)


def _from_grey(values: Integers) -> Bytes:
    if np.isin(values, (0, 1, 2)).all():
        return values.astype(np.uint8)
    raise SegmentationError(
        f"The scribble file is grey, with values from {values.min()} to {values.max()}, so it is "
        f"unclear which strokes are foreground. {HOW_TO_SAVE}"
    )


def _from_colours(rgba: Bytes) -> Bytes:
    red, green, blue, alpha = (rgba[..., channel].astype(np.int16) for channel in range(4))
    if not (((red != green) | (green != blue)) & (alpha > 0)).any():
        return _from_grey(red * (alpha > 0))
    opacity = alpha / np.float32(255)
    redness = (red - blue) * opacity
    scribbles = np.zeros(alpha.shape, np.uint8)
    for label, strength in ((FOREGROUND, redness), (BACKGROUND, -redness)):
        if strength.max() >= FAINTEST:
            scribbles[_at_least_half_covered(strength)] = label

    is_ground, foreign = _ground_and_foreign(red, green, blue, alpha)
    unmarked = scribbles == 0
    if (unmarked & ~is_ground).sum() > max((unmarked & is_ground).sum(), unmarked.size / 20):
        raise SegmentationError(f"The scribble file looks like a picture. {HOW_TO_SAVE}")
    scribbles[foreign] = 0
    if foreign.any():
        foreign &= ~_beside(scribbles > 0)
    if foreign.any():
        y, x = divmod(int(foreign.argmax()), foreign.shape[1])
        raise SegmentationError(
            "The scribble file has colours that are neither red, blue nor its ground, such as "
            f"RGB {tuple(rgba[y, x, :3].tolist())} at x = {x}, y = {y}. {HOW_TO_SAVE}"
        )
    return scribbles


def _at_least_half_covered(strength: np.ndarray) -> Mask:
    """Compare each pixel with the core of its own stroke, so that pale strokes count too."""
    strokes, count = ndimage.label(strength >= FAINTEST / 2)
    inked = strokes > 0
    cores = np.zeros(count + 1, strength.dtype)
    np.maximum.at(cores, strokes[inked], strength[inked])
    core = cores[strokes]
    covered = (core >= FAINTEST) & (strength >= core / 2)
    is_pale = covered & (core < cores.max() / 3)
    if is_pale.any():  # Beside a strong stroke, a pale one is only JPEG's ringing.
        covered &= ~(is_pale & _beside(covered & ~is_pale))
    return covered


def _beside(strokes: Mask) -> Mask:
    return ndimage.maximum_filter(strokes, size=2 * SEAM_PIXELS + 1)


def _ground_and_foreign(
    red: Integers, green: Integers, blue: Integers, alpha: Integers
) -> tuple[Mask, Mask]:
    """The bare ground, and the pixels that are not a blend of it with some red or blue."""
    high, low = np.maximum(red, blue), np.minimum(red, blue)
    from_black, from_white = np.maximum(high, green), 255 - np.minimum(low, green)
    visible = alpha > NOISE
    is_black = (visible & (from_black < NOISE)).sum() > (visible & (from_white < NOISE)).sum()
    from_ground, tint = from_black if is_black else from_white, high - low
    # Paint programs' blues lean far towards cyan, but a red that leans as far is orange.
    leans_little = 10 * (green - low) <= np.where(red > blue, 4 * tint, 8 * tint) + NOISE
    is_stroke = (3 * tint >= from_ground) & leans_little
    is_ground = ~visible | (from_ground < NOISE)
    return is_ground, ~is_ground & ~is_stroke
