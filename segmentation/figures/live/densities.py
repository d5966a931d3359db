"""Each class's density over the intensities: a histogram, or a grey picture's mixture."""

from collections.abc import Sequence

import numpy as np

from segmentation.arrays import Bytes, Floats
from segmentation.figures.live.packing import Data, rounded
from segmentation.graph.energy import likeliest_class
from segmentation.methods.results import Segmentation
from segmentation.models.histogram import fit_histogram, histogram_costs
from segmentation.models.mixture import Mixture, mixture_costs

BINS_UNDER_CURVES = 64
POINTS_ON_A_CURVE = 256
HEADROOM = 1.05


def bin_edges(bins: int) -> Floats:
    """Halfway between the centres. The first and the last bin are half as wide as the others."""
    return ((np.arange(bins + 1) - 0.5) / (bins - 1)).clip(0, 1)


def histogram_chart(result: Segmentation, names: Sequence[str]) -> Data:
    centres = result.models[0].centres
    classes = [
        {
            "label": label,
            "name": names[label - 1],
            "bars": rounded(model.counts / model.counts.sum(), 7),
            "densities": model.pdf.tolist(),
        }
        for label, model in zip(result.classes, result.models, strict=True)
    ]
    costs = histogram_costs(centres[np.newaxis], *result.models)
    return {
        "edges": rounded(bin_edges(len(centres)), 7),
        "classes": classes,
        "winners": _stretches(_winners(costs, result)),
        "top": HEADROOM * max(max(*each["bars"], *each["densities"]) for each in classes),
        "quantity": "Probability of the bin",
        "symbol": "the probability",
        "description": "Each class's histogram, and which class wins each intensity",
        "caption": "Pale bars show the share of a class's scribbled pixels in each bin, and lines "
        "the smoothed shares. Point at a bin, or at the picture.",
    }


def mixture_chart(result: Segmentation, names: Sequence[str]) -> Data:
    levels = np.linspace(0, 1, POINTS_ON_A_CURVE)
    # With the means among them, a narrow peak cannot fall between two points.
    intensities = np.unique(np.append(levels, np.vstack([each.means for each in result.models])))
    edges, centres = bin_edges(BINS_UNDER_CURVES), np.linspace(0, 1, BINS_UNDER_CURVES)
    classes = []
    for label, mixture in zip(result.classes, result.models, strict=True):
        scribbled = result.scene.image[result.scene.scribbles == label]
        shares = fit_histogram(scribbled, BINS_UNDER_CURVES, sigma=0).pdf
        classes.append(
            {
                "label": label,
                "name": names[label - 1],
                "bars": rounded(shares / np.diff(edges), 3),
                "densities": _density(mixture, centres).tolist(),
                "curve": rounded(_density(mixture, intensities), 3),
                "parts": [rounded(_density(each, intensities), 3) for each in mixture.components],
            }
        )
    return {
        "edges": rounded(edges, 7),
        "intensities": rounded(intensities),
        "classes": classes,
        "winners": _stretches(_winners(mixture_costs(levels[np.newaxis], result.models), result)),
        "top": HEADROOM * max(max(*each["bars"], *each["curve"]) for each in classes),
        "quantity": "Density p(x)",
        "symbol": "the density at their centre",
        "description": "Each class's mixture, and which class wins each intensity",
        "caption": "Pale bars show the scribbled pixels, dashed curves the Gaussians, and solid "
        "curves their sums. Point at the chart, or at the picture.",
    }


def _density(mixture: Mixture, intensities: Floats) -> Floats:
    return np.exp(mixture.log_density(intensities[:, np.newaxis]))


def _winners(costs: Floats, result: Segmentation) -> Bytes:
    return np.take(result.classes, likeliest_class(costs)[0] - 1)


def _stretches(winners: Bytes) -> list[Data]:
    """The runs of bins that have the same winner."""
    edges = bin_edges(len(winners))
    starts = [0, *(np.flatnonzero(np.diff(winners)) + 1)]
    return [
        {"label": int(winners[start]), "from": edges[start], "to": edges[stop]}
        for start, stop in zip(starts, [*starts[1:], len(winners)], strict=True)
    ]
