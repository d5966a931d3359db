"""The density of a mixture at every pixel. `models/mixture.py` has the plain definition."""

import math
from collections.abc import Sequence

import numpy as np

from segmentation.arrays import Floats
from segmentation.fast.compiling import as_input, exp_negative, formula, kernel, log_small

# Pixels are evaluated in batches that stay in the processor's fastest cache.
BATCH = 256


def negative_log_densities(
    colours: Floats, mixtures: Sequence[tuple[Floats, Floats, Floats]]
) -> Floats:
    """(N, mixtures) values of −log p, for (N, channels) colours and each mixture's (φ, μ, Σ)."""
    colours = as_input(colours, np.float64)
    count, channels = colours.shape
    costs = np.empty((count, len(mixtures)))
    for column, (phi, mu, sigma) in enumerate(mixtures):
        # Grey is evaluated as a colour whose other two channels are always zero.
        means, precisions = np.zeros((len(phi), 3)), np.zeros((len(phi), 3, 3))
        means[:, :channels] = mu
        precisions[:, :channels, :channels] = np.linalg.inv(sigma)
        log_peaks = np.log(phi) - np.linalg.slogdet(math.tau * sigma)[1] / 2
        _fill_costs(colours, log_peaks, means, precisions, costs, column)
    return costs


@formula
def _log_gaussian(r: float, g: float, b: float, log_peak: float, precision: Floats) -> float:
    """log φN(x; μ, Σ), given x − μ = (r, g, b), its value at μ, and Σ⁻¹."""
    squares = precision[0, 0] * r * r + precision[1, 1] * g * g + precision[2, 2] * b * b
    products = precision[0, 1] * r * g + precision[0, 2] * r * b + precision[1, 2] * g * b
    return log_peak - squares / 2 - products


@kernel
def _fill_costs(
    colours: Floats,
    log_peaks: Floats,
    means: Floats,
    precisions: Floats,
    costs: Floats,
    column: int,
) -> None:
    """−log Σₖ exp(termₖ), with the largest term taken out so that the sum cannot underflow."""
    x, terms = np.zeros((3, BATCH)), np.empty((len(means), BATCH))
    largest, total = np.empty(BATCH), np.empty(BATCH)
    for start in range(0, len(colours), BATCH):
        batch, batch_costs = colours[start : start + BATCH], costs[start : start + BATCH]
        for channel in range(batch.shape[1]):
            for t in range(len(batch)):
                x[channel, t] = batch[t, channel]
        for t in range(BATCH):
            largest[t], total[t] = -np.inf, 0.0
        for k in range(len(means)):
            red, green, blue = means[k, 0], means[k, 1], means[k, 2]
            log_peak, precision = log_peaks[k], precisions[k]
            for t in range(BATCH):
                term = _log_gaussian(
                    x[0, t] - red, x[1, t] - green, x[2, t] - blue, log_peak, precision
                )
                terms[k, t], largest[t] = term, max(largest[t], term)
        for k in range(len(means)):
            for t in range(BATCH):
                total[t] += exp_negative(terms[k, t] - largest[t])
        for t in range(BATCH):
            total[t] = -largest[t] - log_small(total[t])
        for t in range(len(batch)):
            batch_costs[t, column] = total[t]
