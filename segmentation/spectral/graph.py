"""A weighted graph, and what it costs to cut it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from segmentation.arrays import Floats, Integers

Matrix = Any  # A NumPy array or a SciPy CSR array.


@dataclass(frozen=True, eq=False)
class Graph:
    weights: Matrix  # W: symmetric, with a positive diagonal.
    sizes: Floats  # How many pixels each node stands for.

    def __len__(self) -> int:
        return len(self.sizes)

    @cached_property
    def degrees(self) -> Floats:
        """The diagonal of D."""
        return self.weights @ np.ones(len(self))

    def among(self, nodes: Integers) -> "Graph":
        """The graph of these nodes, given in rising order, without their links to the others."""
        if len(nodes) == len(self):
            return self
        return Graph(self.weights[nodes][:, nodes], self.sizes[nodes])


def group_weights(weights: Matrix, groups: Integers) -> Floats:
    """Entry (a, b) is the total weight between the nodes of group a and those of group b."""
    nodes = len(groups)
    if nodes * (groups.max() + 1) < 20_000:  # Setting up a sparse matrix would take longer.
        membership = np.eye(groups.max() + 1)[:, groups]
    else:
        membership = sparse.csc_array((np.ones(nodes), groups, np.arange(nodes + 1))).tocsr()
    return as_dense(membership @ weights @ membership.T)


def as_dense(matrix: Matrix) -> Floats:
    return matrix.toarray() if sparse.issparse(matrix) else matrix


def ncut_term(within: Floats, association: Floats) -> Floats:
    """cut(A, rest) / assoc(A, V), from the weight within A and the sum of A's degrees."""
    return np.maximum(association - within, 0) / association


def ncut(graph: Graph, labels: Integers) -> float:
    """Ncut = Σₖ cut(Aₖ, rest) / assoc(Aₖ, V), for nodes labelled 0, 1, 2, …"""
    between = group_weights(graph.weights, labels)
    return float(ncut_term(between.diagonal(), between.sum(axis=1)).sum())
