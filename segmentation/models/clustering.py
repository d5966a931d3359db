"""k-means on colours, by scikit-learn.

From one seeded k-means++ start, each iteration gives every colour to its nearest centre and moves
each centre to the mean of its colours. It stops after `iterations`, or once the squares of the
centres' moves add up to at most 10⁻⁴ of the channels' mean variance. Some colours may still be
changing cluster at that point.
"""

from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

from segmentation.arrays import Floats, Integers
from segmentation.fast.threads import one_blas_thread


def cluster_colours(colours: Floats, k: int, iterations: int, seed: int) -> Integers:
    """The cluster cₜ of each of the (N, channels) colours. K falls if too few colours differ."""
    return run_kmeans(colours, k, iterations, seed)[0]


def run_kmeans(colours: Floats, k: int, iterations: int, seed: int) -> tuple[Integers, int]:
    """The clusters, and how many iterations they took."""
    # Imported here because that takes a second, which the methods without k-means need not pay.
    from sklearn import config_context
    from sklearn.cluster import KMeans

    k = count_distinct(colours, at_most=k)
    if k == 1:
        return np.zeros(len(colours), np.int32), 1
    # One thread is quicker on so few points, and sums them in the same order on every machine.
    with (
        _openmp().limit(limits=1),
        one_blas_thread(),
        config_context(assume_finite=True, skip_parameter_validation=True),
    ):
        kmeans = KMeans(k, n_init=1, max_iter=iterations, random_state=seed).fit(colours)
    return kmeans.labels_, kmeans.n_iter_


@cache
def _openmp() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="openmp")


def count_distinct(colours: Floats, at_most: int) -> int:
    """Strike out one colour at a time, which is much quicker than sorting them all."""
    # Colours closer than this differ by rounding alone, and k-means cannot part them.
    resolution = 1e-6
    channels = np.ascontiguousarray(colours.T)
    unseen = np.ones(len(colours), bool)
    for count in range(at_most):
        if not unseen.any():
            return count
        unseen &= (abs(channels - channels[:, [unseen.argmax()]]) > resolution).any(axis=0)
    return at_most
