import re

import numpy as np
import pytest
from scipy.linalg import eigh

from segmentation.figures.diagrams.six_nodes import two_cuts
from segmentation.lessons.six_nodes import WEIGHTS, SixNodes
from segmentation.spectral.graph import ncut


def test_at_first_the_least_cut_isolates_a_node_and_the_normalized_cut_does_not():
    six = SixNodes(list(WEIGHTS.values()))
    assert six.by_cut[0].in_b.tolist() == [0, 0, 0, 0, 0, 1]
    assert six.by_ncut[0].in_b.tolist() == six.spectral_cut.in_b.tolist() == [0, 0, 0, 1, 1, 1]


@pytest.mark.parametrize("seed", range(10))
def test_the_chapters_derivation_holds_for_every_cut(seed):
    six = SixNodes(np.random.default_rng(seed).uniform(0.1, 10, len(WEIGHTS)).round(2))
    degrees = np.diag(six.weights.sum(axis=1))
    values = eigh(degrees - six.weights, degrees, eigvals_only=True)
    np.testing.assert_allclose(six.spectrum.values, values, atol=1e-12)
    assert len(six.all_cuts) == 31
    for cut in six.all_cuts:
        y = np.where(cut.in_b, -1 / sum(cut.degrees[1]), 1 / sum(cut.degrees[0]))
        ratio = y @ (degrees - six.weights) @ y / (y @ degrees @ y)
        assert cut.ncut == pytest.approx(ratio) == ncut(six.graph, cut.in_b.astype(int))
        assert values[1] <= cut.ncut <= 2

    printed = re.findall(
        r"Ncut = (.*?) = <b>(.*?)</b>", two_cuts(six, {edge: {} for edge in WEIGHTS})
    )
    assert len(printed) == 2 and all(f"{eval(terms):.3f}" == answer for terms, answer in printed)
