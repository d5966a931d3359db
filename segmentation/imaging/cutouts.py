"""The object alone, on a transparent ground, with clean edges."""

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageColor
from scipy import ndimage

from segmentation.arrays import Bytes, Floats, Mask, Pixels
from segmentation.errors import SegmentationError
from segmentation.imaging.images import check_pixels, to_bytes, with_channels
from segmentation.imaging.resizing import check_size
from segmentation.imaging.windows import Window, window_round
from segmentation.progress import report

EDGE_SIGMA = 0.8  # Of the anti-aliasing, in pixels.
FRINGE = 2  # Pixels this close to an edge may blend the colours of its two sides.
REACH = 4  # How far a blended pixel looks for pure colours.
# Only the tiles that the edge crosses need any work, and each takes about a millisecond.
TILE, OVERLAP = 64, 2 * REACH


def cut_out(
    pixels: ArrayLike, mask: ArrayLike, *, backdrop: str | None = None, crop: bool = False
) -> Bytes:
    """Put the foreground on a transparent ground, with smooth edges and no fringe of background.

    Parameters
    ----------
    pixels : (H, W), (H, W, 3) or (H, W, 4) array
        The picture, as for `segment`.
    mask : (H, W) array of bool
        True for the pixels to keep.
    backdrop : str, optional
        A colour that fills the rest, such as "white" or "#00b140".
    crop : bool, optional
        Keep only the rectangle that holds the object, with a margin of 8 pixels.

    Returns
    -------
    rgba : (H, W, 4) ndarray of uint8
        Without a backdrop, its alpha is at least 128 exactly where `mask` is true.

    Examples
    --------
    >>> image, scribbles = load_sample("coffee")
    >>> cut_out(image, segment(image, scribbles).mask).shape
    (400, 600, 4)
    """
    picture, inside = with_channels(check_pixels(pixels)), np.asarray(mask)
    if inside.ndim != 2 or inside.dtype != bool:
        raise SegmentationError("The mask must be an (H, W) boolean array, such as result.mask.")
    check_size(inside.shape, picture.shape, "mask")
    if crop:
        window = object_window(inside)
        picture, inside = picture[window], inside[window]
    rgba = np.zeros((*inside.shape, 4), np.uint8)  # No trace of the background stays in the file.
    for top in range(0, inside.shape[0], TILE):
        report("Cleaning the edges", top / inside.shape[0])
        for left in range(0, inside.shape[1], TILE):
            y, x = min(top, OVERLAP), min(left, OVERLAP)
            around = np.s_[top - y : top + TILE + OVERLAP, left - x : left + TILE + OVERLAP]
            if inside[around].any():
                tile = _cut_out_tile(picture[around], inside[around])
                rgba[top : top + TILE, left : left + TILE] = tile[y : y + TILE, x : x + TILE]
    return rgba if backdrop is None else _on_backdrop(rgba, backdrop)


def object_window(mask: Mask) -> Window:
    """The object with room for its soft edge, or the whole picture if there is no object."""
    return window_round(mask if mask.any() else ~mask, OVERLAP)


def _on_backdrop(rgba: Bytes, colour: str) -> Bytes:
    try:
        sheet = Image.new("RGBA", rgba.shape[1::-1], ImageColor.getrgb(colour))
    except (ValueError, TypeError, AttributeError):
        raise SegmentationError(
            f'backdrop must be a colour, such as "white" or "#00b140", not {colour!r:.40}.'
        ) from None
    return np.array(Image.alpha_composite(sheet, Image.fromarray(rgba)))


def _cut_out_tile(pixels: Pixels, mask: Mask) -> Bytes:
    rgba = np.full((*mask.shape, 4), 255, np.uint8)
    rgba[..., :3] = to_bytes(pixels)
    if not mask.all():
        near_outside, near_inside = (
            ndimage.maximum_filter(side, 2 * FRINGE + 1) for side in (~mask, mask)
        )
        edge = near_outside & near_inside
        rgba[edge, :3] = remove_background_tint(rgba[..., :3], mask, edge).round().clip(0, 255)
        rgba[..., 3] = soft_alpha(mask)
        rgba[~near_inside] = 0
    return rgba


def soft_alpha(mask: Mask) -> Bytes:
    """Blur away the staircase, then steepen the ramp so that the edge stays crisp."""
    blurred = ndimage.gaussian_filter(mask.astype(np.float32), EDGE_SIGMA, radius=FRINGE)
    alpha = to_bytes((1.4 * (blurred - 0.5) + 0.5).clip(0, 1))
    return np.where(mask, np.maximum(alpha, 128), np.minimum(alpha, 127))


def remove_background_tint(colours: Bytes, mask: Mask, edge: Mask) -> Floats:
    """The object's own colour at the edge pixels.

    Such a pixel shows I = (1 − t) F + t B. With F and B taken from nearby, t is how far I lies
    along the line from F to B. The more tinted a pixel is, the more of F takes its place;
    subtracting t (B − F) would overshoot into false colours wherever the edge is in shadow.
    """
    seen = colours[edge]
    front, back = (_pure_colours(colours, side)[edge] for side in (mask, ~mask))
    line = back - front
    tint = ((seen - front) * line).sum(axis=1) / ((line * line).sum(axis=1) + 1e-3)
    replaced = np.where(mask[edge], (4 * tint).clip(0, 1), 1)
    return seen + replaced[:, None] * (front - seen)


def _pure_colours(colours: Bytes, side: Mask) -> Floats:
    """The local mean colour of one side, where the pixels deepest inside it count most."""
    size = 2 * REACH + 1
    depth = ndimage.uniform_filter(side.astype(float), 2 * FRINGE + 1)
    weights = (side * (depth**12 + 1e-6))[..., None]
    totals = ndimage.uniform_filter(np.dstack([colours * weights, weights]), (size, size, 1))
    return totals[..., :3] / np.maximum(totals[..., 3:], 1e-12)
