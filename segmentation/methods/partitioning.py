"""`partition`: the one way in to the methods that need no scribbles."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from segmentation.arrays import Integers, Pixels
from segmentation.errors import SegmentationError
from segmentation.imaging.enlarging import foreground_share
from segmentation.imaging.images import check_pixels, with_channels
from segmentation.imaging.resizing import reduce_image, working_shape
from segmentation.methods.registry import PARTITION_METHODS, method_of
from segmentation.methods.spectral.settings import NormalizedCut
from segmentation.methods.spectral.steps import Partition
from segmentation.settings import Settings
from segmentation.spectral.superpixels import region_means


def partition(
    image: ArrayLike,
    settings: Settings = NormalizedCut(),  # noqa: B008 (settings are immutable)
    max_side: int | None = None,
) -> Partition:
    """Cut a picture into segments without any strokes, by the eigenvectors of its graph.

    Parameters
    ----------
    image : (H, W), (H, W, 3) or (H, W, 4) array
        As for `segment`.
    settings : NormalizedCut or AffinityCut, optional
        The method and its parameters.
    max_side : int, optional
        Work on a copy whose longer side is at most this, as the app does. `sigma_distance` is then
        in that copy's pixels.

    Returns
    -------
    result : Partition
        `result.labels` is (H, W), with the segments numbered from 0. It also has `eigenvalues`,
        `eigenvectors`, `ncut`, `notes` and `plot()`.

    Examples
    --------
    >>> partition([[0.1, 0.1, 0.1, 0.9, 0.9]], NormalizedCut(segments=2)).labels.tolist()
    [[0, 0, 0, 1, 1]]
    """
    if type(settings) not in PARTITION_METHODS.values():
        raise SegmentationError(
            f"partition takes NormalizedCut() or AffinityCut(), not {settings!r:.40}. "
            "For a method that works from scribbles, call segment."
        )
    pixels = check_pixels(image)
    shape = working_shape(pixels.shape, max_side)
    working = pixels if shape == pixels.shape[:2] else reduce_image(pixels, shape)
    result = method_of(settings).run(working, settings)
    return replace(result, enlarged_labels=enlarge_labels(result, pixels))


def enlarge_labels(result: Partition, pixels: Pixels) -> Integers:
    """Along boundaries, give each full-size pixel to the nearby segment that it resembles."""
    working, nodes = result.working_labels, result.source.nodes
    if working.shape == pixels.shape[:2]:
        return working
    # The nodes' mean colours, because a reduced copy's own pixels are mixtures along edges.
    painted = region_means(with_channels(result.source.image), nodes)[nodes]
    labels = np.zeros(pixels.shape[:2], working.dtype)
    largest = np.zeros(pixels.shape[:2], np.uint8)
    for label in range(result.segments):
        share = foreground_share(working == label, painted, pixels)
        np.copyto(labels, label, where=share > largest)
        np.maximum(largest, share, out=largest)
    return labels
