import numpy as np
import pytest

from segmentation import AffinityCut, NormalizedCut, partition
from segmentation.spectral import definitions


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("method", "plain"),
    [
        (AffinityCut, definitions.leading_eigenvectors),
        (NormalizedCut, definitions.normalized_eigenvectors),
    ],
)
def test_partition_follows_the_plain_definitions(method, plain, seed):
    image = np.random.default_rng(seed).random((7, 9))
    result = partition(image, method(4, sigma_distance=3, sigma_intensity=0.3))
    w = definitions.affinity_matrix(image, 3, 0.3)
    np.testing.assert_allclose(result.weights, w, atol=1e-12)
    expected = plain(w, 4)
    signs = np.sign((expected * result.eigenvectors).sum(axis=0))
    np.testing.assert_allclose(result.eigenvectors, signs * expected, atol=1e-8)
