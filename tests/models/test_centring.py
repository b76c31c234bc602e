"""Far from the origin, each affine part of a kernel is centred, where that changes only b."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.base import clone

from svmcourse import SVC, SVR, KernelPCA, KernelRidge, OneClassSVM, Perceptron
from svmcourse.kernels import Bilinear, Gaussian, Linear, Polynomial, Spectrum
from svmcourse.selection import MultipleKernelSVC, c_path, grid_search

pytestmark = pytest.mark.filterwarnings("error")

TIMES = 1.7e9 + np.c_[np.linspace(0, 60, 60)]
LATE = np.arange(60) >= 30
# Multiples of 2⁻¹⁰, so that adding FAR rounds nothing.
X = np.random.default_rng(0).integers(-2048, 2048, (30, 2)) / 1024
FAR = np.array([1.7e9, -3e8])
CLASSES, VALUES = np.digitize(X[:, 0] + np.sin(9 * X[:, 1]), [-0.7, 0.7]), np.sin(X).sum(axis=1)

AFFINE = [
    Linear(),
    2 * Linear(),
    Linear() + 1,
    Linear() ** 1,
    Linear().polynomial([1, 2, 0]),
    Polynomial(1, offset=1, scale=3),
    Bilinear([[2, 1], [1, 2]]),
    Linear().on([0]),
    Linear().compose(np.flip),
    Gaussian(1) + Linear() / 2,
    (2 * Linear().on(0) + Gaussian(1).on(1)).on([1, 0]),
]


class Squared(Linear):
    def _of(self, dot):
        return dot**2


OTHERS = [
    Squared(),
    Linear() ** 2,
    Linear() * Gaussian(1),
    Linear().normalized(),
    Linear().weighted(np.sum),
    Linear().polynomial([0, 1, 1]),
    (Linear() / 9).exp(),
    Linear() + Polynomial(2),
]
MODELS = [
    (SVC(tol=1e-9), CLASSES > 0, "decision_function"),
    (SVC(tol=1e-9, decision_function_shape="ovo"), CLASSES, "decision_function"),
    (SVR(tol=1e-9), VALUES, "predict"),
    (KernelPCA(1), VALUES, "transform"),
]
TIED_TO_THE_ORIGIN = [
    (OneClassSVM(tol=1e-9), VALUES, "decision_function"),
    (KernelRidge(), VALUES, "predict"),
    (Perceptron(), X[:, 0] > 0, "decision_function"),
]


def fitted(model, kernel, *data):
    return clone(model).set_params(kernel=kernel).fit(*data)


@pytest.mark.parametrize(("kernel", "factor"), [(2 * Linear(), 2), (Linear().on([0]), 1)])
def test_a_minute_of_timestamps(kernel, factor):
    assert_allclose(KernelPCA(kernel=kernel).fit(TIMES).eigenvalues_, [factor * 18610.17], 1e-7)
    for solver in ("auto", "qp", "smo", "fast"):
        assert SVC(kernel=kernel, solver=solver).fit(TIMES, LATE).score(TIMES, LATE) == 1


@pytest.mark.parametrize("kernel", AFFINE, ids=repr)
def test_moving_the_data_moves_the_model(kernel):
    for model, y, method in MODELS:
        near, far = (fitted(model, kernel, S[:24], y[:24]) for S in (X, X + FAR))
        assert far.kernel_ == kernel
        assert_allclose(getattr(far, method)(X + FAR), getattr(near, method)(X), atol=1e-5)
    near, far = kernel.centered(X[:9]), kernel.centered(X[:9] + FAR)
    assert_allclose(far(X + FAR), near(X), atol=1e-9)
    assert_allclose(far.diag(X + FAR), near.diag(X), atol=1e-9)


@pytest.mark.parametrize("kernel", AFFINE + OTHERS, ids=repr)
def test_centring_changes_no_result_near_the_origin(kernel):
    S = X + 1
    K = kernel(S)
    for model, y, method in MODELS + TIED_TO_THE_ORIGIN[: 3 if kernel == 2 * Linear() else 2]:
        ours, plain = fitted(model, kernel, S, y), fitted(model, "precomputed", K, y)
        assert_allclose(getattr(ours, method)(S), getattr(plain, method)(K), atol=1e-6)
        if hasattr(ours, "intercept_"):
            assert_allclose(ours.intercept_, plain.intercept_, atol=1e-6)


def test_a_timestamp_beside_a_text_or_in_a_sparse_matrix():
    records = [("ab"[i % 2], time) for i, (time,) in enumerate(TIMES)]
    model = SVC(kernel=Spectrum(1).on(0) + Linear().on(1)).fit(records, LATE)
    assert model.score(records, LATE) == 1
    table = sparse.csr_array(np.c_[np.eye(60), TIMES])
    assert SVC(kernel=2 * Linear(), cache_size=0.01).fit(table, LATE).score(table, LATE) == 1


def test_searches_over_timestamps():
    def results(S):
        kernels = [Linear(), Gaussian(1)]
        yield MultipleKernelSVC(kernels, tol=1e-6).fit(S, LATE).primal_
        yield c_path(S, LATE, [0.1, 10], kernel=2 * Linear()).margin
        yield grid_search(S, LATE, C=[1, 10], gamma=[0.01, 1], n_jobs=1).scores

    for far, near in zip(results(TIMES), results(TIMES - 1.7e9), strict=True):
        assert_allclose(far, near, rtol=1e-5)


@pytest.mark.parametrize("kernel", [Linear(), 2 * Linear()], ids=repr)
def test_one_huge_row_does_not_draw_the_origin_away_from_the_rest(kernel):
    y = X[:, 0] > 0
    model = SVC(kernel=kernel, tol=1e-6)
    expected = model.fit(X, y).decision_function(X)
    model.fit(np.r_[X, [[1e11, 0]]], np.r_[y, True])
    assert_allclose(model.decision_function(X), expected, atol=1e-4)


def test_a_new_fit_forgets_the_last_origin():
    model = SVC(kernel=2 * Linear()).fit(TIMES, LATE).set_params(kernel="precomputed")
    assert_allclose(model.fit([[1, 3], [3, 9]], [0, 1]).decision_function([[2, 6]]), 0, atol=1e-9)
