"""The swatches of a label file that has soft edges or JPEG noise.

A swatch is a colour that fills a flat patch, or one that no blend of the others explains, as the
core of a thin stroke. Colours are multiplied by their opacity, so that blends lie on lines.
"""

from itertools import combinations_with_replacement

import numpy as np
from PIL import Image, ImageFilter
from scipy import ndimage

from segmentation.arrays import Bytes, Floats, Integers, Mask
from segmentation.imaging.truth import VOID
from segmentation.io.labels.swatches import (
    BLACK,
    MID_GREY,
    VOC_COLOURS,
    WHITE,
    Survey,
    key_of,
    survey_of,
)

# Distances between colours, in 8-bit levels.
FLAT = 4  # Within a flat patch, in each channel.
SAME = 48  # Colours closer than this are one swatch.
MOST_SWATCHES = 24
SMALLEST_PATCH = 4  # Pixels.
CELL = 4  # A swatch is near the pixels in its own cell of this size, and two cells around it.
# Noise is taken off the colours that the conventions name, from up to this far away.
LANDMARKS = {BLACK: 32, WHITE: 32, MID_GREY: 6, VOC_COLOURS[VOID]: 16}


def soft_survey(rgba: Bytes, is_lossy: bool) -> Survey | None:
    """None if the colours are not those of a few swatches and their blends."""
    picture = Image.fromarray(rgba).convert("RGBa")
    sharp, smooth = np.asarray(picture), np.asarray(picture.filter(ImageFilter.BoxBlur(1)))
    is_flat = _is_flat(smooth)
    is_grainy = is_flat & (sharp.view(np.uint32) != smooth.view(np.uint32))[..., 0]
    is_noisy = is_lossy or 10 * is_grainy.sum() > (~is_flat).sum()
    # JPEG blurs colour more than brightness. Blurring both puts edges back on their lines.
    colours, places = _coarse_colours(smooth if is_noisy else sharp)
    swatches = _patch_colours(colours, _count(places[is_flat], colours))
    is_band = _grey_band(sharp, is_flat, swatches)
    if is_band.any():
        swatches.append(np.median(sharp[is_band], axis=0))
    patches = len(swatches)
    if not 0 < patches <= MOST_SWATCHES:
        return None
    ends = _ends_of_blends(colours, _count(places, colours), swatches, SMALLEST_PATCH * is_noisy)
    if ends is None or (len(swatches) == 1 and (sharp != sharp[0, 0]).any()):
        return None  # The second is a drawing no stronger than noise, as numbers in a JPEG are.

    centres = np.array(swatches)
    gaps = _distances(colours, centres)
    owners = gaps.argmin(axis=1).astype(np.uint8)[places]
    is_patch = is_flat & (gaps.min(axis=1) < SAME / 2)[places] | is_band
    owners[is_band] = patches - 1
    y, x = np.nonzero(~is_patch)
    edges, edge_places = _coarse_colours(sharp[y, x])
    for thin in range(patches, len(centres)):  # Blurring kept its hue, but made it paler.
        shares = _shares(edges, centres[0], centres[thin])[edge_places[owners[y, x] == thin]]
        step = (centres[thin] - centres[0]) * (np.quantile(shares, 0.8) if shares.size else 1)
        centres[thin] = np.clip(centres[0] + step, 0, 255)

    # An edge belongs to the swatch that it leans towards, if that covers at least half of it.
    directions = centres[ends] - centres[0]
    directions /= np.linalg.norm(directions, axis=1, keepdims=True).clip(1)
    labels = ends[((colours - centres[0]) @ directions.T).argmax(axis=1)][places[y, x]]
    gaps = _distances(edges, centres)
    labels[gaps[edge_places, 0] < gaps[edge_places, labels]] = 0
    for patch in range(1, patches):  # Or to a patch beside it, such as a pale stroke.
        is_near = _cells_near(is_patch & (owners == patch))[y // CELL, x // CELL]
        labels[is_near & (gaps[edge_places, patch] < gaps[edge_places, labels])] = patch
    owners[y, x] = labels

    is_off = (_distances(colours, centres).min(axis=1) > SAME / 4)[places] | ~_is_flat(
        smooth, 4 * FLAT
    )
    # One or two wide, soft brushes are shaded too, so only the ground is judged beside those.
    is_marked = owners > 0
    if _is_shaded(~is_marked, is_off) or (len(centres) > 3 and _is_shaded(is_marked, is_off)):
        return None
    shown = [_plain_colour(centre) for centre in centres]
    return survey_of([key_of(each) for each in shown], shown, owners, is_exact=False)


def _is_shaded(region: Mask, is_off: Mask) -> bool:
    """Away from its edges a label has one colour, whereas a photograph varies all over."""
    is_inner = ndimage.minimum_filter(region, 7)
    return bool((is_inner & is_off).sum() > max(is_inner.sum() / 3, region.size / 1000))


def _count(places: Integers, colours: Floats) -> Integers:
    return np.bincount(places.ravel(), minlength=len(colours))


def _shares(colours: Floats, start: Floats, end: Floats) -> Floats:
    """How far along the line from `start` (0) to `end` (1) each colour lies."""
    step = end - start
    return (colours - start) @ step / (step @ step or 1)


def _is_flat(colours: Bytes, within: int = FLAT) -> Mask:
    """Whether each pixel's 3 × 3 neighbourhood has one colour."""
    high = low = np.pad(colours, ((1, 1), (1, 1), (0, 0)), mode="edge")
    for _ in range(2):
        high = np.maximum(np.maximum(high[:-2], high[1:-1]), high[2:]).swapaxes(0, 1)
        low = np.minimum(np.minimum(low[:-2], low[1:-1]), low[2:]).swapaxes(0, 1)
    return np.ascontiguousarray(high - low > within).view(np.uint32)[..., 0] == 0


def _coarse_colours(rgba: Bytes) -> tuple[Floats, Integers]:
    """The distinct colours to the nearest 8 levels, each as its pixels' mean, and their places."""
    flat = rgba.reshape(-1, 4)
    cells = np.zeros(len(flat), np.int32)
    for channel in flat.T:
        cells <<= 5
        cells |= channel >> 3
    counts = np.bincount(cells)
    used = np.flatnonzero(counts)
    means = np.column_stack([np.bincount(cells, channel)[used] for channel in flat.T])
    places = (np.cumsum(counts > 0, dtype=np.int32) - 1)[cells]
    return means / counts[used, None], places.reshape(rgba.shape[:-1])


def _distances(colours: Floats, centres: Floats) -> Floats:
    return np.linalg.norm(colours[:, None] - centres, axis=2).astype(np.float32)


def _patch_colours(colours: Floats, flat_counts: Integers) -> list[Floats]:
    """The most common flat colour, then the most common one that differs from it, and so on."""
    found: list[Floats] = []
    left = flat_counts.copy()
    while left.max() >= SMALLEST_PATCH and len(found) <= MOST_SWATCHES:
        found.append(colours[left.argmax()])
        left[np.linalg.norm(colours - found[-1], axis=1) < SAME] = 0
    return found


def _grey_band(colours: Bytes, is_flat: Mask, swatches: list[Floats]) -> Mask:
    """A trimap's thin band. It has one grey, whereas a soft edge passes through all of them."""
    band = np.zeros_like(is_flat)
    levels = colours[~is_flat, 0].astype(np.int16)
    is_new = np.ptp(colours[~is_flat, :3], axis=1) <= 2 * FLAT
    for swatch in swatches:
        is_new &= abs(levels - swatch[:3].mean()) > SAME
    if swatches and 20 * is_new.sum() > is_new.size:
        is_alike = is_new & (abs(levels - np.median(levels[is_new])) <= SAME / 3)
        band[~is_flat] = is_alike
        if ndimage.minimum_filter(band, 2).sum() > is_new.sum() / 8 < is_alike.sum() / 5:
            return band
    return np.zeros_like(is_flat)


def _ends_of_blends(
    colours: Floats, counts: Integers, swatches: list[Floats], noise: int
) -> Integers | None:
    """Add to `swatches` until their blends explain all colours; return those that are no blend."""
    reach = np.linalg.norm(colours - swatches[0], axis=1)
    while True:
        ends = [0]
        for n in np.argsort([-np.linalg.norm(each - swatches[0]) for each in swatches])[:-1]:
            if _misfits(swatches[n][None], np.array(swatches)[ends])[0] > SAME / 2:
                ends.append(n)
        is_unexplained = _misfits(colours, np.array(swatches)[ends]) > np.maximum(
            0.75 * SAME, reach / 4
        )
        if counts[is_unexplained].sum() <= noise:
            return np.array(ends, np.uint8)
        if len(swatches) == MOST_SWATCHES:
            return None
        swatches.append(colours[np.argmax(reach * is_unexplained)])


def _misfits(colours: Floats, centres: Floats) -> Floats:
    """Each colour's distance from the nearest blend of two centres."""
    least = np.full(len(colours), np.inf)
    for start, end in combinations_with_replacement(centres, 2):
        blends = start + _shares(colours, start, end).clip(0, 1)[:, None] * (end - start)
        least = np.minimum(least, np.linalg.norm(colours - blends, axis=1))
    return least


def _cells_near(region: Mask) -> Mask:
    padded = np.pad(region, [(0, -side % CELL) for side in region.shape])
    rows = padded.reshape(-1, CELL, padded.shape[1]).max(axis=1)
    return ndimage.maximum_filter(rows.reshape(len(rows), -1, CELL).max(axis=2), 5)


def _plain_colour(centre: Floats) -> list[int]:
    """RGBA, no longer multiplied by the opacity, and without the noise around a landmark."""
    if centre[3] < SAME / 2:
        return [0, 0, 0, 0]
    rgb = np.minimum(centre[:3] * 255 / centre[3], 255).round().astype(int)
    if np.ptp(rgb) <= 2 * FLAT:
        rgb[:] = round(rgb.mean())
    landmarks = (each for each, reach in LANDMARKS.items() if abs(rgb - each).max() <= reach)
    return [*next(landmarks, rgb.tolist()), 255]
