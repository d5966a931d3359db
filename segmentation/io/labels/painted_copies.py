"""Strokes that were painted on a copy of the picture, found by their difference from it."""

import numpy as np
from PIL import Image, ImageFilter
from scipy import ndimage

from segmentation.arrays import Bytes, Floats, Mask
from segmentation.io.labels.swatches import Survey, key_of, survey_of

# Differences in 8-bit levels, in the channel that differs most.
ROUNDING = 4  # Between two decoders of one file.
NOISE = 24  # From saving as a JPEG, at most pixels.
PAINT = 56  # What counts as paint in a copy that has such noise.
MOST_BRUSHES = 8
FEWEST_NOISY_PIXELS, SMALLEST_NOISY_DOT = 12, 4
SEAM = 3  # Pixels around a stroke, in which JPEG smears its colour.


def is_copy(file: Bytes, picture: Bytes) -> bool:
    """Whether the picture explains an (H, W, 3) file better than a plain ground does."""
    step = 1 + max(file.shape) // 1000
    file, picture = file[::step, ::step], picture[::step, ::step]
    is_picture = _difference(file, picture) <= NOISE
    is_ground = _difference(file, np.median(file, axis=(0, 1)).astype(np.uint8)) <= NOISE
    return bool(is_picture.mean() > 0.5 and is_picture.sum() > is_ground.sum())


def painted_survey(file: Bytes, picture: Bytes) -> Survey | None:
    """The brushes' colours on a transparent ground. None if the copy differs in other ways too."""
    difference = _difference(file, picture)
    is_paint = is_clearly_paint = difference > NOISE
    is_noisy = bool(
        np.sum((difference > ROUNDING) & ~_beside(is_paint, SEAM)) > FEWEST_NOISY_PIXELS
    )
    if is_noisy:  # Noise changes scattered pixels, whereas paint changes neighbours alike.
        is_clearly_paint = (difference > PAINT) & (_difference(_blur(file), _blur(picture)) > PAINT)
        is_paint = (difference > PAINT) & _beside(is_clearly_paint, 1)
    y, x = np.nonzero(is_paint)
    new, old = file[y, x].astype(np.float32), picture[y, x].astype(np.float32)
    places, brushes = np.zeros(difference.shape, np.uint8), [[0, 0, 0, 0]]
    least_misfit, is_left = np.full(len(y), np.inf), is_clearly_paint[y, x]
    while is_left.sum() >= (SMALLEST_NOISY_DOT if is_noisy else 1):
        brush = _commonest(new[is_left], difference[y, x][is_left])
        is_whole = is_paint & (_difference(file, brush.astype(np.uint8)) <= NOISE)
        # Noise washes out the colour of a stroke that is too thin to cover 2 × 2 pixels.
        is_washed_out = is_noisy and ndimage.minimum_filter(is_whole, 2).sum() < FEWEST_NOISY_PIXELS
        if is_washed_out or len(brushes) > MOST_BRUSHES:
            return None
        cover, misfit = _cover(new, old, brush)
        fits = misfit < (PAINT if is_noisy else NOISE)
        is_best = fits & (misfit < least_misfit)
        places[y[is_best], x[is_best]] = len(brushes) * (cover[is_best] >= 0.5)
        least_misfit[is_best] = misfit[is_best]
        brushes.append([*brush.round().astype(int), 255])
        is_left &= ~fits & ~_beside(places > 0, SEAM if is_noisy else 1)[y, x]
    if is_noisy and len(brushes) == 1:
        return None
    return survey_of([key_of(brush) for brush in brushes], brushes, places, is_exact=False)


def _beside(region: Mask, pixels: int) -> Mask:
    return ndimage.maximum_filter(region, 2 * pixels + 1)


def _difference(first: Bytes, second: Bytes) -> Bytes:
    red, green, blue = np.moveaxis(np.maximum(first, second) - np.minimum(first, second), 2, 0)
    return np.maximum(np.maximum(red, green), blue)


def _blur(pixels: Bytes) -> Bytes:
    return np.asarray(Image.fromarray(pixels).filter(ImageFilter.BoxBlur(1)))


def _commonest(colours: Floats, changes: Bytes) -> Floats:
    """The colour that makes most change. A brush is one colour, and its soft edge is many."""
    cells = (colours // 16).astype(int) @ [256, 16, 1]
    return np.median(colours[cells == np.bincount(cells, changes**2.0).argmax()], axis=0)


def _cover(new: Floats, old: Floats, brush: Floats) -> tuple[Floats, Floats]:
    """The share of the brush in the blend with `old` that is nearest to `new`, and its distance."""
    step, change = brush - old, new - old
    cover = np.clip((change * step).sum(axis=1) / np.maximum((step**2).sum(axis=1), 1), 0, 1)
    return cover, abs(change - cover[:, None] * step).max(axis=1)
