"""Data that is huge, tiny or far from the origin, with every solver."""

from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose

from svmcourse import SVR, KernelPCA, KernelRidge, OneClassSVM
from svmcourse.kernels import Polynomial

from .small_problems import assert_line, cloud, line

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(("scale", "C"), [(1e9, 10), (1e9, np.inf), (1e-9, 1e19), (1e-9, np.inf)])
def test_extreme_scale(svc, scale, C):
    X, y = scale * line(1, 1, 3, 3), [-1, -1, 1, 1]
    assert_line(svc(C=C).fit(X, y), 1 / scale, -2)
    assert svc(C=C, kernel="precomputed").fit(X @ X.T, y).intercept_ == pytest.approx(-2)


@pytest.mark.parametrize("scale", [1e-9, 1e9])
def test_extreme_scale_in_the_other_models(solver, scale):
    X, y = line(0, 1, 2), np.array([0, 1, 2])
    svr = partial(SVR, kernel="linear", solver=solver)
    assert_line(svr(C=10 / scale**2, epsilon=0.5).fit(scale * X, y), 0.5 / scale, 0.5)
    assert_line(svr(C=10 * scale, epsilon=scale / 2).fit(X, scale * y), scale / 2, scale / 2)
    novelty = OneClassSVM(kernel="linear", solver=solver).fit(scale * line(4, 3, 2, 1))
    assert_allclose(novelty.alpha_, [0, 0, 1, 1])
    assert_allclose(KernelRidge(0).fit(scale * X, y).predict(scale * line(5)), [5])
    assert_allclose(KernelPCA().fit(scale * X).eigenvalues_, [2 * scale**2])


def test_the_fit_that_never_ends_in_libsvm(svc):
    X, y = [[i, 70000] for i in range(4)], [-1, -1, 1, 1]
    model = svc(kernel=Polynomial(3, offset=1), tol=1e-3).fit(X, y)
    assert_allclose(model.decision_function(X), [-3, -1, 1, 3], atol=1e-2)


def test_moving_the_data_far_away_changes_nothing(svc, estimators):
    X, y = cloud()
    for model, output in estimators:
        expected = output(model.set_params(gamma=0.1).fit(X, y), X)
        assert_allclose(output(model.fit(X + 1e9, y), X + 1e9), expected, atol=1e-7)
    assert_line(svc(C=10).fit(line(1e9, 1e9 + 1), [-1, 1]), 2, -2e9 - 1)
    assert_allclose(np.abs(KernelPCA().fit(line(1e9, 1e9 + 2)).transform(line(1e9 + 4))), [[3]])
