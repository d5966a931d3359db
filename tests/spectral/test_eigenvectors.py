import numpy as np
import pytest
from scipy import linalg
from skimage.data import chelsea

from segmentation.methods.partitioning import partition
from segmentation.methods.spectral.settings import AffinityCut, NormalizedCut
from segmentation.spectral import solvers
from segmentation.spectral.eigenvectors import canonical_basis
from segmentation.spectral.graph import as_dense

PICTURES = {
    "all-pairs": chelsea()[::20, ::20],
    "superpixels": chelsea(),
    "pixels": chelsea()[::10, ::10],  # Large enough for the iterative solver.
}


def assert_same_pairs(result, values, vectors, mass):
    np.testing.assert_allclose(result.eigenvalues, values, rtol=1e-6, atol=1e-9)
    overlaps = result.eigenvectors.T @ (mass[:, None] * vectors)
    np.testing.assert_allclose(abs(overlaps), np.eye(len(values)), atol=2e-3)
    assert result.residual < 1e-5


@pytest.mark.parametrize("graph", PICTURES)
def test_normalized_pairs_agree_with_the_generalized_solver(graph):
    result = partition(PICTURES[graph], NormalizedCut(5, graph=graph))
    weights = as_dense(result.weights)
    degrees = np.diag(weights.sum(axis=1))
    values, vectors = linalg.eigh(degrees - weights, degrees, subset_by_index=(0, 4))
    assert_same_pairs(result, values, vectors, degrees.diagonal())


@pytest.mark.parametrize("graph", PICTURES)
def test_affinity_pairs_are_the_largest(graph):
    result = partition(PICTURES[graph], AffinityCut(4, graph=graph))
    sizes = result.source.graph.sizes
    largest = len(sizes) - 4, len(sizes) - 1
    values, vectors = linalg.eigh(as_dense(result.weights), np.diag(sizes), subset_by_index=largest)
    assert_same_pairs(result, values[::-1], vectors[:, ::-1], sizes)


def test_an_unfinished_solve_reports_its_true_residual(monkeypatch, recwarn):
    monkeypatch.setattr(solvers, "MOST_ITERATIONS", 1)
    result = partition(PICTURES["pixels"], NormalizedCut(graph="pixels"))
    assert not recwarn  # The note below says it, in the reader's words.
    degrees = result.weights.sum(axis=1)[:, None]
    y, values = result.spectrum.vectors, result.spectrum.values
    errors = (degrees * y - result.weights @ y - values * degrees * y) / np.sqrt(degrees)
    assert result.residual == pytest.approx(linalg.norm(errors, axis=0).max())
    assert any("approximate" in note for note in result.notes)


@pytest.mark.parametrize("count", [2, 4, 5])
def test_canonical_basis_forgets_rotations_and_signs(count):
    rng = np.random.default_rng(count)
    vectors = np.linalg.qr(rng.standard_normal((30, 5)))[0]
    values = np.array([0.1, 0.2, 0.2, 0.2, 0.3])
    rotation = linalg.block_diag(-1, np.linalg.qr(rng.standard_normal((3, 3)))[0], -1)
    np.testing.assert_allclose(
        canonical_basis(values, vectors @ rotation, count),
        canonical_basis(values, vectors, count),
        atol=1e-9,
    )


@pytest.mark.parametrize("method", [NormalizedCut, AffinityCut])
@pytest.mark.parametrize("image", [np.full((12, 12), 0.5), np.kron(np.eye(4), np.ones((3, 3)))])
@pytest.mark.parametrize("sigmas", [(3, 0.01), (0.01, 0.01)])
def test_repeated_eigenvalues_give_the_same_labels_with_another_solver(
    method, image, sigmas, monkeypatch
):
    settings = method(4, *sigmas)
    expected = partition(image, settings).labels

    def shuffled_solver(matrix, count, known):
        order = np.random.default_rng(0).permutation(len(matrix))
        values, vectors = solvers.solve_dense(matrix[order][:, order], count, known[order])
        return values, vectors[order.argsort()]

    monkeypatch.setattr("segmentation.spectral.eigenvectors.solve_dense", shuffled_solver)
    np.testing.assert_array_equal(partition(image, settings).labels, expected)
