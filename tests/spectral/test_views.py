from dataclasses import replace

import numpy as np
import pytest
from skimage.data import chelsea

from segmentation import SegmentationError
from segmentation.methods import partition_views as views
from segmentation.methods.partitioning import partition
from segmentation.methods.spectral.settings import NormalizedCut
from segmentation.workflows.experiments import EXPERIMENTS

SMALL = chelsea()[::20, ::20]


@pytest.mark.parametrize("recursive", [False, True])
def test_compared_thresholds_equal_fresh_partitions(recursive):
    settings = NormalizedCut(recursive=recursive)
    for name, compared in views.compare_thresholds(partition(SMALL, settings)).items():
        fresh = partition(SMALL, replace(settings, threshold=name))
        np.testing.assert_array_equal(compared.labels, fresh.labels)
        assert compared.ncut == fresh.ncut


def test_the_shown_vector_and_threshold_make_the_first_split():
    result = partition(SMALL, NormalizedCut(2))
    above = views.eigenvector_picture(result, 1) > views.eigenvector_threshold(result, 1)
    assert len(set(zip(above.flat, result.labels.flat, strict=True))) == 2
    assert views.eigenvector_threshold(result, 0) is None


@pytest.mark.parametrize("graph", ["all-pairs", "superpixels", "pixels"])
def test_a_pixel_is_most_like_itself(graph):
    image = chelsea() if graph == "superpixels" else SMALL
    result = partition(image, NormalizedCut(graph=graph))
    picture = views.pixel_affinity(result, image.shape[0] - 1, 0)
    assert picture.shape == result.working_labels.shape
    assert picture[-1, 0] == picture.max() == pytest.approx(1, abs=0.01)
    with pytest.raises(SegmentationError, match="inside"):
        views.pixel_affinity(result, image.shape[0], 0)


def test_the_shown_matrix_is_w_or_its_block_means():
    result = partition(SMALL[:10, :10])
    weights, order = result.weights, result.labels.ravel().argsort(kind="stable")
    np.testing.assert_allclose(views.affinity_matrix(result), weights)
    blocks = weights.reshape(20, 5, 20, 5).mean(axis=(1, 3))
    np.testing.assert_allclose(views.affinity_matrix(result, max_side=20), blocks)
    np.testing.assert_allclose(
        views.affinity_matrix(result, by_segment=True), weights[order][:, order]
    )


@pytest.mark.parametrize("test", [1, 3, 4])
def test_the_gap_suggests_the_true_number_whatever_was_asked(test):
    image, truth = EXPERIMENTS[test].picture()
    for asked in (2, 6):
        assert views.suggested_segments(partition(image, NormalizedCut(asked))) == truth.max() + 1
