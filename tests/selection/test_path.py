"""The path in C, with LIBSVM as the judge of each SVM."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import svm

from svmcourse.kernels import Gaussian, Spectrum
from svmcourse.selection import c_path

pytestmark = pytest.mark.filterwarnings("error")

X = np.random.default_rng(0).normal(size=(60, 3))
SCORE = X[:, 0] + X[:, 1] ** 2
y = np.where(SCORE > 0.7, 1, -1)


def test_a_path_reads_a_generator_once():
    words, labels = ["aa", "ab", "bb"], [1, 1, -1]
    once, listed = (c_path(X, labels, [1, 2], kernel=Spectrum(1)) for X in (iter(words), words))
    assert_array_equal(once.alpha, listed.alpha)


def test_path_in_c():
    values = np.array([0.01, 0.3, 1, 30])
    path = c_path(X, y, values, kernel=Gaussian(1))
    for row, C in enumerate(values):
        fit = svm.SVC(C=C, gamma=1, tol=1e-8).fit(X, y)
        assert_allclose(path.alpha[row, fit.support_], abs(fit.dual_coef_[0]), atol=1e-3 * C)
        assert path.intercept[row] == pytest.approx(fit.intercept_[0], abs=1e-4)
        assert path.n_support[row] == len(fit.support_)
    assert (np.diff(path.margin) < 0).all()
    assert (np.diff(path.slack.sum(axis=1)) < 0).all()
    with pytest.raises(ValueError, match="two classes"):
        c_path(X, np.arange(60) % 3, values)
    with pytest.raises(ValueError, match="sequence"):
        c_path(X, y, 1.0)


def test_the_path_refuses_a_missing_label():
    with pytest.raises(ValueError, match="missing label"):
        c_path([[0], [1], [2]], [0, None, 1], [1])
