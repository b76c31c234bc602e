"""Nyström features, against scikit-learn's and the Gram matrix."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import kernel_approximation

from svmcourse.datasets import load_mutag
from svmcourse.kernels import Gaussian, Linear, Sigmoid, Spectrum, WeisfeilerLehman
from svmcourse.selection import Nystroem

X = np.random.default_rng(0).normal(size=(40, 3))


def test_nystroem_agrees_with_scikit_learn_on_vectors():
    theirs = kernel_approximation.Nystroem(gamma=0.5, n_components=10, random_state=3)
    ours = Nystroem(Gaussian(0.5), 10, random_state=3)
    assert_allclose(ours.fit_transform(X), theirs.fit_transform(X), atol=1e-9)


def test_nystroem_is_exact_on_landmarks_and_never_overshoots():
    graphs, k = load_mutag().data[:30], WeisfeilerLehman(1)
    model = Nystroem(k, 20, random_state=0).fit(graphs)
    phi = model.transform(graphs)
    error = k(graphs) - phi @ phi.T
    assert_allclose(error[model.component_indices_], 0, atol=1e-7)
    assert np.linalg.eigvalsh(error)[0] > -1e-7
    assert not Nystroem(Spectrum(3)).fit_transform(["a", "b"]).any()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Nystroem(Sigmoid(1, 0)).fit([[1], [2]]), "eigenvalue -0.0909"),
        (lambda: Nystroem("rbf").fit(X), "must be a Kernel"),
        (lambda: Nystroem(Linear(), 0).fit(X), "n_components"),
    ],
)
def test_errors_name_the_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()
