"""Finding a label file's swatches: exactly if its edges are crisp, and else by `soft_edges`."""

from dataclasses import replace

import numpy as np

from segmentation.arrays import Bytes, Integers, Pixels
from segmentation.errors import SegmentationError
from segmentation.imaging.depth import full_level, scale_colours
from segmentation.imaging.images import to_bytes
from segmentation.imaging.rasters import Raster, as_shown
from segmentation.io.labels.conventions import SAVED, WITH_VOID, number
from segmentation.io.labels.soft_edges import extremes, soft_survey
from segmentation.io.labels.swatches import TRANSPARENT, Survey, Swatch, survey_of, swatch_of

# Values that are labels even where they lie side by side, as the steps of a soft edge do.
KNOWN_LABELS = {*WITH_VOID, *SAVED, TRANSPARENT}
MOST_VALUES = 2**16
MOST_BETWEEN = 0.1  # The share of a label's pixels that may look like a step.


def survey(raster: Raster) -> Survey | None:
    """None if the file does not consist of a few distinct colours, as a photograph does not."""
    if not np.isfinite(raster.samples).all():
        raise SegmentationError("The label file has NaN or infinite pixels. Set them to 0.")
    exact = None if raster.is_lossy else _exact_survey(raster)
    return exact or soft_survey(rgba_of(raster))


def _exact_survey(raster: Raster) -> Survey | None:
    """One swatch for each stored value, unless the values are the steps of soft edges."""
    samples, palette = raster.samples, raster.palette
    is_grey = samples.shape[2] < 4 and (samples == samples[..., :1]).all()
    is_one_channel = is_grey and raster.alpha is None
    stored = samples[..., 0] if is_one_channel else rgba_of(raster).view(np.uint32)[..., 0]
    if not (distinct := _distinct(stored)):
        return None
    values, places = distinct
    if not is_one_channel:
        colours = values.view(np.uint8).reshape(-1, 4)
        swatches, levels = [swatch_of(rgba) for rgba in colours.tolist()], colours.sum(axis=1)
    elif palette is not None:
        swatches = [swatch_of(palette[n])._replace(palette_index=int(n)) for n in values]
        levels = palette[values].sum(axis=1)
    else:
        shown = zip(values, rgba_of(Raster(values[None, :, None]))[0].tolist(), strict=True)
        swatches, levels = [Swatch(_plain(n), tuple(rgba[:3])) for n, rgba in shown], values
    found = replace(survey_of(swatches, places), palette=palette)
    names = number(found) or found.keys
    are_known = len(KNOWN_LABELS.intersection(names)) == len(names)
    return found if are_known or not _are_steps(levels, places) else None


def _plain(value: float) -> float:
    return int(value) if value % 1 == 0 else float(str(value))


def _distinct(values: Pixels) -> tuple[Pixels, Integers] | None:
    """`np.unique` with its inverse, but sorting only one pixel of each run along the rows."""
    flat = values.ravel()
    starts = np.flatnonzero(np.concatenate([[True], flat[1:] != flat[:-1]]))
    distinct = np.unique(runs := flat[starts])
    if len(distinct) > MOST_VALUES:
        return None
    places = distinct.searchsorted(runs).astype(np.min_scalar_type(len(distinct)))
    return distinct, places.repeat(np.diff(starts, append=flat.size)).reshape(values.shape)


def _are_steps(values: Pixels, places: Integers) -> bool:
    """Whether most values often lie between a lower and a higher neighbour, as no label does."""
    ranks = values.argsort().argsort().astype(places.dtype)[places]
    low, high = extremes(ranks, 3)
    between = np.bincount(ranks[(low < ranks) & (ranks < high)], minlength=len(values))
    return bool(np.median(between / np.bincount(ranks.ravel())) > MOST_BETWEEN)


def rgba_of(raster: Raster) -> Bytes:
    """(H, W, 4), with colours as they are stored, and black under full transparency."""
    raster = raster.without_palette()
    samples, alpha = raster.samples, raster.alpha
    if samples.shape[2] == 4:  # CMYK
        samples = np.atleast_3d(as_shown(replace(raster, alpha=None)))
    rgba = np.full((*samples.shape[:2], 4), 255, np.uint8)
    rgba[..., :3] = samples if samples.dtype == np.uint8 else to_bytes(scale_colours(samples))
    if alpha is not None:
        rgba[..., 3:] = to_bytes(alpha / np.float32(full_level(alpha)))
    rgba.view(np.uint32)[rgba[..., 3] == 0] = 0
    return rgba
