"""With default arguments, the estimators that draw random numbers give one answer."""

import numpy as np
import pytest
from sklearn.base import clone

from svmcourse import KernelPCA, Perceptron
from svmcourse.kernels import Gaussian, Linear
from svmcourse.selection import MultipleKernelSVC, Nystroem

CLOUD = np.random.default_rng(0).normal(size=(240, 3))
ONE_HOT = np.eye(6)[np.arange(240) % 6]  # Its leading eigenvalue is repeated five times.
Y = np.arange(240) % 2


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("X", [CLOUD, ONE_HOT], ids=["cloud", "one-hot"])
@pytest.mark.parametrize(
    "model",
    [
        KernelPCA(1),
        KernelPCA(3),
        KernelPCA(3, kernel="rbf"),
        KernelPCA(3, eigen_solver="randomized"),
        Nystroem(Gaussian(), 4),
        Perceptron(shuffle=True, max_iter=3),
        MultipleKernelSVC([Linear(), Gaussian()]),
    ],
    ids=repr,
)
def test_a_second_fit_gives_the_same_answer(model, X):
    method = "transform" if hasattr(model, "transform") else "decision_function"
    first, second = (getattr(clone(model).fit(X, Y), method)(X) for _ in range(2))
    np.testing.assert_allclose(first, second, rtol=0, atol=1e-9)
