"""The swatches of a label file that has soft edges or JPEG noise.

A swatch is a colour that fills a flat patch, or one that no blend of the others explains, as the
core of a thin stroke.
"""

import numpy as np
from PIL import Image, ImageFilter
from scipy import ndimage

from segmentation.arrays import Bytes, Floats, Integers, Mask
from segmentation.imaging.truth import VOID
from segmentation.io.labels.blends import coarse_colours, count, distances, misfits, shares, spread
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
    sharp, smooth = _sharp_and_smooth(rgba)
    roughness = spread(smooth)
    is_flat = (roughness <= FLAT) & (spread(sharp) <= SAME)  # Blurring alone flattens a thin line.
    is_grainy = is_flat & (sharp.view(np.uint32) != smooth.view(np.uint32))[..., 0]
    is_noisy = is_lossy or 10 * is_grainy.sum() > (~is_flat).sum()
    # JPEG blurs colour more than brightness. Blurring both puts edges back on their lines.
    colours, places = coarse_colours(smooth if is_noisy else sharp)

    swatches = _patch_colours(colours, count(places[is_flat], len(colours)))
    if not 0 < len(swatches) < MOST_SWATCHES:
        return None
    if (is_band := _grey_band(sharp, is_flat, swatches)).any():
        swatches.append(np.median(sharp[is_band], axis=0))
    patches = len(swatches)
    ends = _ends_of_blends(
        colours, count(places, len(colours)), swatches, SMALLEST_PATCH * is_noisy
    )
    if ends is None or (len(swatches) == 1 and spread(sharp).any()):
        return None  # The second is a drawing no stronger than noise, as numbers in a JPEG are.

    centres = np.array(swatches)
    gaps = distances(colours, centres)
    owners = gaps.argmin(axis=1).astype(np.uint8)[places]
    owners[is_band] = patches - 1
    is_edge = ~(is_band | (is_flat & (gaps.min(axis=1) < SAME / 2)[places]))
    leanings = _leanings(colours, centres, ends)[places[is_edge]]
    _settle_edges(owners, is_edge, sharp[is_edge], leanings, centres, patches)

    is_off = (distances(colours, centres).min(axis=1) > SAME / 4)[places] | (roughness > 4 * FLAT)
    # Soft brushes are shaded too, so marks are judged only if many colours lie on an opaque ground.
    has_many = len(centres) > 3 and centres[0, 3] > SAME
    if _is_shaded(owners == 0, is_off) or (has_many and _is_shaded(owners > 0, is_off)):
        return None
    shown = [_plain_colour(centre) for centre in centres]
    return survey_of([key_of(each) for each in shown], shown, owners, is_exact=False)


def _sharp_and_smooth(rgba: Bytes) -> tuple[Bytes, Bytes]:
    picture = Image.fromarray(rgba).convert("RGBa")
    return np.asarray(picture), np.asarray(picture.filter(ImageFilter.BoxBlur(1)))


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
    if 20 * is_new.sum() > is_new.size:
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
            if misfits(swatches[n][None], np.array(swatches)[ends])[0] > SAME / 2:
                ends.append(n)
        is_unexplained = misfits(colours, np.array(swatches)[ends]) > np.maximum(
            0.75 * SAME, reach / 4
        )
        if counts[is_unexplained].sum() <= noise:
            return np.array(ends, np.uint8)
        if len(swatches) == MOST_SWATCHES:
            return None
        swatches.append(colours[np.argmax(reach * is_unexplained)])


def _leanings(colours: Floats, centres: Floats, ends: Integers) -> Integers:
    """For each colour, the swatch towards which it differs from the ground, `centres[0]`."""
    directions = centres[ends] - centres[0]
    directions /= np.linalg.norm(directions, axis=1, keepdims=True).clip(1)
    return ends[((colours - centres[0]) @ directions.T).argmax(axis=1)]


def _settle_edges(
    owners: Bytes, is_edge: Mask, edges: Bytes, labels: Integers, centres: Floats, patches: int
) -> None:
    """Give each edge pixel, in `owners`, to a swatch that covers at least half of it."""
    colours, places = coarse_colours(edges)
    for thin in range(patches, len(centres)):  # Blurring kept its hue, but made it paler.
        covers = shares(colours, centres[0], centres[thin])[places[owners[is_edge] == thin]]
        step = (centres[thin] - centres[0]) * (np.quantile(covers, 0.8) if covers.size else 1)
        centres[thin] = np.clip(centres[0] + step, 0, 255)
    gaps = distances(colours, centres)
    labels[gaps[places, 0] < gaps[places, labels]] = 0
    y, x = np.nonzero(is_edge)
    for patch in range(1, patches):  # One beside it may fit better, such as a pale stroke.
        is_near = _cells_near(~is_edge & (owners == patch))[y // CELL, x // CELL]
        labels[is_near & (gaps[places, patch] < gaps[places, labels])] = patch
    owners[is_edge] = labels


def _cells_near(region: Mask) -> Mask:
    padded = np.pad(region, [(0, -side % CELL) for side in region.shape])
    rows = padded.reshape(-1, CELL, padded.shape[1]).max(axis=1)
    return ndimage.maximum_filter(rows.reshape(len(rows), -1, CELL).max(axis=2), 5)


def _is_shaded(region: Mask, is_off: Mask) -> bool:
    """Away from its edges a label has one colour, whereas a photograph varies all over."""
    is_inner = ndimage.minimum_filter(region, 7)
    return bool((is_inner & is_off).sum() > max(is_inner.sum() / 3, region.size / 1000))


def _plain_colour(centre: Floats) -> list[int]:
    """RGBA, no longer multiplied by the opacity, and without the noise around a landmark."""
    if centre[3] < SAME / 2:
        return [0, 0, 0, 0]
    rgb = np.minimum(centre[:3] * 255 / centre[3], 255).round().astype(int)
    if np.ptp(rgb) <= 2 * FLAT:
        rgb[:] = round(rgb.mean())
    landmarks = (each for each, reach in LANDMARKS.items() if abs(rgb - each).max() <= reach)
    return [*next(landmarks, rgb.tolist()), 255]
