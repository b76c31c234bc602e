"""Agreement with GraKeL and strkernels, whose values `benchmarks/gram.py --pin` records."""

import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from svmcourse import kernels as k
from svmcourse.datasets import load_mutag, load_splice

PEERS = json.loads(Path(__file__).with_name("peer_values.json").read_text())


def walks_to_3(use_labels):
    return sum(0.05**n * k.Walk(n, use_labels=use_labels) for n in range(4))


# At length 0 GraKeL counts every pair of nodes, whatever their labels.
@pytest.mark.parametrize(
    ("name", "kernel", "counts_unmatched"),
    [
        ("geometric", k.GeometricWalk(0.05, use_labels=False), False),
        ("geometric labelled", k.GeometricWalk(0.05), True),
        ("walks to 3", walks_to_3(False), False),
        ("walks to 3 labelled", walks_to_3(True), True),
        ("shortest path", k.ShortestPath(use_labels=False), False),
        ("shortest path labelled", k.ShortestPath(), False),
        ("weisfeiler-lehman", k.WeisfeilerLehman(5), False),
    ],
)
def test_grakel(name, kernel, counts_unmatched):
    graphs = load_mutag().data[:4]
    unmatched = k.Walk(0, use_labels=False)(graphs) - k.Walk(0)(graphs)
    assert_allclose(kernel(graphs) + counts_unmatched * unmatched, PEERS[name], rtol=1e-12)


# strkernels adds up all lengths to n, and does not make the weights βₗ sum to 1.
@pytest.mark.parametrize(
    ("name", "kernel"),
    [
        ("spectrum to 3", sum(k.Spectrum(n) for n in range(1, 4))),
        ("subsequence to 4", sum(k.Subsequence(n, 0.5) for n in range(1, 5))),
        ("weighted degree", (4 + 3 + 2 + 1) * k.WeightedDegree(4)),
    ],
)
def test_strkernels(name, kernel):
    assert_allclose(kernel(load_splice().data[:4]), np.array(PEERS[name]), rtol=1e-12)
