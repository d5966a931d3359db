"""The scribbled colours and the mixtures' ellipsoids, with a flat view of the decision boundary."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from segmentation.arrays import Bytes, Floats, Mask
from segmentation.figures.live.packing import Data, packed, rounded
from segmentation.figures.plots import number
from segmentation.graph.energy import likeliest_class
from segmentation.imaging.images import to_bytes
from segmentation.methods.results import Segmentation
from segmentation.models.mixture import Mixture, mixture_costs
from segmentation.stages import Picture, stage

DEVIATIONS = 2  # The size of the ellipsoids.
MOST_POINTS = 600  # Of all classes together; more would hide the ellipsoids.
SAMPLE_SIZE = 3000
GRID = 300, 420
MARGIN = 0.12


class ColourSpread(NamedTuple):
    """How a picture's colours lie in the cube. Neither strokes nor settings change it."""

    sample: Floats  # (N, 3)
    directions: Floats  # (3, 3): in each row, a principal direction. The first varies most.
    ranges: Floats  # (2, 2): from where to where the colours reach along the first two.
    extremes: Floats  # The sample's outermost colours, to which a view is fitted.


@stage
def colour_spread(picture: Picture) -> ColourSpread:
    colours = picture.image.reshape(-1, 3)
    sample = colours[np.random.default_rng(0).integers(len(colours), size=SAMPLE_SIZE)]
    first, second = np.linalg.eigh(np.cov(sample.T))[1].T[:0:-1]
    # Brighter is to the right, and redder is up.
    first, second = np.copysign(1, first.sum()) * first, np.copysign(1, second[0]) * second
    directions = np.array([first, second, np.cross(first, second)])
    along = sample @ directions[:2].T
    low, high = along.min(axis=0), along.max(axis=0)
    margin = MARGIN * np.maximum(high - low, 0.1)
    probes = np.random.default_rng(0).normal(size=(200, 3))
    extremes = sample[np.unique((sample @ probes.T).argmax(axis=0))]
    return ColourSpread(
        sample, directions, np.column_stack([low - margin, high + margin]), extremes
    )


def colour_chart(spread: ColourSpread, result: Segmentation, names: Sequence[str]) -> Data:
    plane = spread.directions[:2]
    shadows = tuple(flattened(mixture, plane) for mixture in result.models)
    (x0, x1), (y0, y1) = spread.ranges
    grid = np.dstack(np.meshgrid(_centres(x0, x1, GRID[1]), _centres(y1, y0, GRID[0])))
    sample = spread.sample[np.newaxis]
    is_same = _winners(sample @ plane.T, shadows) == _winners(sample, result.models)
    return {
        "classes": [
            {
                "label": label,
                "name": names[label - 1],
                "points": _some_colours(result, label),
                "gaussians": [_ellipsoid(each) for each in mixture.components],
            }
            for label, mixture in zip(result.classes, result.models, strict=True)
        ],
        "directions": rounded(spread.directions),
        "ranges": rounded(spread.ranges),
        "extremes": rounded(spread.extremes, 3),
        "axisNames": [_formula(direction) for direction in plane],
        "regions": packed(np.array((0, *result.classes), np.uint8)[_winners(grid, shadows)]),
        "captions": {
            "space": "Each dot is a scribbled colour, and each ellipsoid is a Gaussian, out to "
            f"{DEVIATIONS} standard deviations. Drag to turn the cube. Point at an ellipsoid, or "
            "at the picture.",
            "plane": "The two directions in which the picture's colours vary most. The line is "
            "where the winning class changes. It decides about "
            f"{is_same.mean():.0%} of the pixels as the real boundary in 3-D does.",
        },
    }


def flattened(mixture: Mixture, plane: Floats) -> Mixture:
    """The density of the colours' two coordinates in a plane, which is again a mixture."""
    return Mixture(mixture.weights, mixture.means @ plane.T, plane @ mixture.covariances @ plane.T)


def inside_ellipsoid(image: Floats, gaussian: Mixture) -> Mask:
    """At d standard deviations from the mean, the cost is d² / 2 more than at the mean."""
    least_cost = -gaussian.log_density(gaussian.means)[0]
    return mixture_costs(image, (gaussian,))[..., 0] <= least_cost + DEVIATIONS**2 / 2


def _ellipsoid(gaussian: Mixture) -> Data:
    """Its half-axes are the eigenvectors of Σ, scaled by the standard deviations; longest first."""
    variances, vectors = np.linalg.eigh(gaussian.covariances[0])
    axes = (DEVIATIONS * np.sqrt(variances) * vectors).T[::-1]
    return {
        "weight": gaussian.weights[0],
        "mean": rounded(gaussian.means[0]),
        "axes": rounded(axes),
    }


def _some_colours(result: Segmentation, label: int) -> list[list[int]]:
    where = np.flatnonzero(result.scene.scribbles == label)
    where = where[:: 1 + len(where) * len(result.classes) // MOST_POINTS]
    return to_bytes(result.scene.image.reshape(-1, 3)[where]).tolist()


def _winners(colours: Floats, mixtures: tuple[Mixture, ...]) -> Bytes:
    return likeliest_class(mixture_costs(colours, mixtures))


def _centres(start: float, stop: float, count: int) -> Floats:
    return start + (np.arange(count) + 0.5) * (stop - start) / count


def _formula(direction: Floats) -> str:
    red, green, blue = direction
    terms = f"{number(red, '.2f')} R {number(green, '+.2f')} G {number(blue, '+.2f')} B"
    return terms.replace(" +", " + ").replace(" −", " − ")
