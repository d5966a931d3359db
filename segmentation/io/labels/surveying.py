"""Finding a label file's swatches: exactly if its edges are crisp, and else by `soft_edges`."""

from dataclasses import replace

import numpy as np

from segmentation.arrays import Bytes, Integers, Pixels
from segmentation.errors import SegmentationError
from segmentation.imaging.depth import scale_colours, scale_opacity
from segmentation.imaging.images import to_bytes
from segmentation.imaging.rasters import Raster, as_shown
from segmentation.imaging.truth import LAST_LABEL
from segmentation.io.labels.numbers import label_numbers
from segmentation.io.labels.soft_edges import soft_survey
from segmentation.io.labels.swatches import Survey, key_of, survey_of

FEW_COLOURS, MOST_COLOURS = 8, 256
MOST_NUMBERS = 2**16 - 1


def survey(raster: Raster) -> Survey | None:
    """None if the file does not consist of a few distinct colours, as a photograph does not."""
    if not np.isfinite(raster.samples).all():
        raise SegmentationError("The label file has NaN or infinite pixels. Set them to 0.")
    exact = None if raster.is_lossy else exact_survey(raster)
    if exact and _is_crisp(exact):
        return exact
    has_few = exact and len(exact.swatches) <= FEW_COLOURS
    return soft_survey(rgba_of(raster), raster.is_lossy) or (exact if has_few else None)


def exact_survey(raster: Raster) -> Survey | None:
    """One swatch for each stored value, unless there are too many."""
    samples, has_palette = raster.samples, raster.palette is not None and raster.alpha is None
    if has_palette:
        colours, places = np.asarray(raster.palette), samples[..., 0]
    elif raster.alpha is None and samples.shape[2] < 4 and (samples == samples[..., :1]).all():
        if not (distinct := _distinct(samples[..., 0], MOST_NUMBERS)):
            return None
        numbers, places = distinct
        keys = [int(each) if each % 1 == 0 else float(str(each)) for each in numbers]
        return survey_of(keys, _eight_bit(numbers[:, None]).repeat(3, 1), places)
    elif distinct := _distinct(rgba_of(raster).view(np.uint32)[..., 0], MOST_COLOURS):
        colours, places = distinct[0].view(np.uint8).reshape(-1, 4), distinct[1]
    else:
        return None
    # A colour is one swatch at any opacity, unless the opacities are the steps of soft edges.
    if len(set(opacities := colours[:, 3].tolist())) > 2:
        layers = survey_of(opacities, colours, places)
        if _ramps(layers, np.array(layers.keys)).any():
            return None
    return survey_of([key_of(rgba) for rgba in colours], colours, places, has_palette=has_palette)


def rgba_of(raster: Raster) -> Bytes:
    """(H, W, 4), with colours as they are stored, and black under full transparency."""
    samples, alpha = raster.samples, raster.alpha
    rgba = np.full((*samples.shape[:2], 4), 255, np.uint8)
    if raster.palette is not None:
        rgba[:] = raster.palette[samples[..., 0]]
    elif samples.shape[2] == 4:
        rgba[..., :3] = np.atleast_3d(to_bytes(as_shown(replace(raster, alpha=None))))
    else:
        rgba[..., :3] = _eight_bit(samples)
    if alpha is not None:
        rgba[..., 3:] = alpha if alpha.dtype == np.uint8 else to_bytes(scale_opacity(alpha, alpha))
    rgba.view(np.uint32)[rgba[..., 3] == 0] = 0
    return rgba


def _eight_bit(values: Pixels) -> Bytes:
    return values if values.dtype == np.uint8 else to_bytes(scale_colours(values))


def _distinct(values: Pixels, most: int) -> tuple[Pixels, Integers] | None:
    """`np.unique` with its inverse, but sorting only one pixel of each run along the rows."""
    flat = values.ravel()
    if len(np.unique(flat[:: 1 + flat.size // (16 * most)])) > most:  # A photograph, seen quickly.
        return None
    starts = np.flatnonzero(np.concatenate([[True], flat[1:] != flat[:-1]]))
    distinct, inverse = np.unique(flat[starts], return_inverse=True)
    if len(distinct) > most:
        return None
    runs = inverse.astype(np.min_scalar_type(len(distinct)))
    return distinct, runs.repeat(np.diff(starts, append=flat.size)).reshape(values.shape)


def _is_crisp(found: Survey) -> bool:
    """Whether the values are labels, and not the steps of soft edges or the shades of a picture."""
    if label_numbers(found, LAST_LABEL):
        return True
    levels = [key if isinstance(key, int | float) else sum(c) / 3 for key, c, *_ in found.swatches]
    is_grey = not any(isinstance(key, tuple) for key in found.keys)
    # One such grey is a trimap's thin band, and among many numbers a few are tiny objects.
    return _ramps(found, np.array(levels)).sum() <= max(is_grey, len(levels) // 6)


def _ramps(found: Survey, levels: Pixels) -> np.ndarray:
    """Which swatches often lie between a darker and a lighter neighbour."""
    ranks = np.unique(levels, return_inverse=True)[1].astype(found.places.dtype)[found.places]
    between = np.zeros(ranks.shape, bool)
    for values, marks in (ranks, between), (ranks.T, between.T):
        rises, falls = values[1:] > values[:-1], values[1:] < values[:-1]
        marks[1:-1] |= (rises[1:] & rises[:-1]) | (falls[1:] & falls[:-1])
    counts = np.bincount(found.places[between], minlength=len(levels))
    return 3 * counts > [swatch.pixels for swatch in found.swatches]
