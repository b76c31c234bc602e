"""One value far from the rest, or all of them far from zero, must not spoil a fit in silence."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from scipy.linalg import LinAlgWarning
from scipy.spatial.distance import cdist
from sklearn.exceptions import ConvergenceWarning

from svmcourse import SVC, SVR, KernelPCA, KernelRidge, OneClassSVM
from svmcourse.kernels import Bilinear, Gaussian, Linear, Polynomial, check_kernel
from svmcourse.selection import Nystroem
from svmcourse.solver import Gram

pytestmark = pytest.mark.filterwarnings("error")

SOLVERS = ["auto", "smo", "fast"]
line = np.c_[np.linspace(-3, 3, 100)]
sine = np.sin(line[:, 0])


def cloud(m, d):
    return np.random.default_rng(0).normal(size=(m, d))


@pytest.mark.parametrize("solver", [*SOLVERS, "qp"])
@pytest.mark.parametrize("size", [1e7, 1e10, 1e15])
def test_svr_does_not_mind_how_far_an_outlier_is(solver, size):
    near, far = sine.copy(), sine.copy()
    near[50], far[50] = 100, size
    expected = SVR().fit(line, near).predict(line)
    assert_allclose(SVR(solver=solver).fit(line, far).predict(line), expected, atol=0.01)


def test_qp_fits_a_far_target_that_c_can_reach():
    targets = np.r_[np.arange(9.0), 1e6]
    model = SVR(kernel="precomputed", C=1e7, epsilon=0, solver="qp").fit(np.eye(10), targets)
    assert_allclose(model.predict(np.eye(10)), targets, atol=1e-3)


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("kernel", [Polynomial(degree=2, offset=1), Polynomial(degree=3, offset=1)])
def test_nu_bounds_the_outliers_beside_one_huge_row(solver, kernel):
    X = cloud(200, 2) + 4
    X[100] = 1e4
    model = OneClassSVM(kernel=kernel, nu=0.1, solver=solver).fit(X)
    assert np.mean(model.slack_ > 1e-4 * model.offset_) <= 0.1


def test_ridge_keeps_the_small_rows_beside_a_huge_one():
    model = KernelRidge(kernel="precomputed").fit(np.diag([1e16, 1]), [1, 1])
    assert_allclose(model.dual_coef_, [1e-16, 0.5])

    X, y = np.r_[[[1e4]], line], np.r_[0, sine]  # least squares needs the large row first
    features = X ** np.arange(4) * np.sqrt([1, 3, 3, 1])  # of (xz + 1)³
    w = np.linalg.lstsq(np.r_[features, np.eye(4)], np.r_[y, np.zeros(4)])[0]
    model = KernelRidge(kernel="poly", gamma=1).fit(X, y)
    assert_allclose(model.predict(line), features[1:] @ w, atol=1e-6)


@pytest.mark.parametrize("container", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("unit", [1, 1e9])
def test_linear_ridge_keeps_a_feature_beside_a_timestamp(container, unit):
    # The columns are orthogonal, so wⱼ = ⟨xⱼ, y⟩ / (‖xⱼ‖² + λ), here with every weight 2.
    X = np.c_[unit * (1.7e9 + np.repeat(np.arange(30), 2)), np.tile([-1, 1], 30)]
    y, alpha = np.c_[3 * X[:, 1] + 5, X[:, 1]], np.array([1, 120])
    w = 2 * X.T @ y / (2 * (X**2).sum(axis=0)[:, None] + alpha)
    model = KernelRidge(alpha).fit(container(X), y, sample_weight=2)
    assert_allclose(model.predict(container(X)), X @ w, atol=1e-9)
    assert_allclose(model.dual_coef_, 2 * (y - X @ w) / alpha, atol=1e-9)
    assert_allclose(KernelRidge(0.5).fit(X, y[:, 0]).predict(X), X @ w[:, 0], atol=1e-9)


@pytest.mark.parametrize("alpha", [0, 1e-12])
def test_ridge_warns_when_rounding_hides_the_small_rows(alpha):
    with pytest.warns(LinAlgWarning, match="look for outliers"):
        KernelRidge(alpha, kernel="poly", gamma=1).fit(np.r_[line, [[1e4]]], np.r_[sine, 0])


def test_a_huge_row_leaves_the_distances_of_the_others_alone():
    X = cloud(30, 12)
    X[0] = 1e20
    expected = np.exp(-0.1 * cdist(X, X, "sqeuclidean"))
    assert_allclose(Gaussian(0.1)(X), expected, atol=1e-12)
    assert_allclose(Gaussian(0.1)(X, X[1:]), expected[:, 1:], atol=1e-12)


@pytest.mark.parametrize(
    "K",
    [
        Polynomial(degree=2, offset=-1)([[0], [1], [0.5], [50]]),
        np.array([[1.5, 5, 0], [5, 1.5, 0], [0, 0, 1e7]]),
        np.array([[0.1, 0.3, 0], [0.3, 0.1, 0], [0, 0, 1e7]], dtype=np.float32),
        np.array([[0.1, 0.3, 0], [0.3, 0.1, 0], [0, 0, 1e12]]),
        np.diag([2e6, -0.5]),
    ],
)
def test_a_large_entry_does_not_excuse_a_negative_eigenvalue(K):
    witness = check_kernel("precomputed", K).witness
    assert witness @ K @ witness < -0.1
    assert Gram("precomputed", K).is_psd is False
    with pytest.raises(ValueError, match="positive semidefinite"):
        Bilinear(K)


def test_landmarks_with_a_large_row_still_need_a_kernel():
    with pytest.raises(ValueError, match="no feature map"):
        Nystroem(Polynomial(degree=2, offset=-1), 4).fit([[0], [1], [0.5], [50]])


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("size", [1, 1e2, 1e3])
def test_a_valid_kernel_passes_beside_a_huge_row(dtype, size):
    X = cloud(60, 2)
    X[7] *= size
    for kernel in (Linear(), Polynomial(degree=2), Polynomial(degree=2).centered(X)):
        assert check_kernel("precomputed", kernel(X).astype(dtype))


@pytest.mark.parametrize("solver", [*SOLVERS, "qp"])
@pytest.mark.parametrize("offset", [1e8, 1e9, 1e10])
@pytest.mark.parametrize("m", [20, 100])
def test_a_gram_matrix_that_is_all_rounding_is_not_certified(solver, offset, m):
    X = cloud(m, 2)
    y = np.sign(X[:, 0])
    with pytest.warns(ConvergenceWarning, match="scaling the features"):
        model = SVC(kernel="precomputed", solver=solver).fit(Linear()(X + offset), y)
    assert not model.certificate_.converged


def test_the_centred_linear_kernel_far_from_the_origin():
    X = cloud(10, 3)
    near, far = Linear().centered(X), Linear().centered(X + 1e9)
    assert_allclose(far(X + 1e9), near(X), atol=1e-5)
    assert_allclose(far(X[:4] + 1e9, sparse.csr_array(X + 1e9)), near(X[:4], X), atol=1e-5)
    assert_allclose(far.diag(X + 1e9), near.diag(X), atol=1e-5)


def test_a_timestamp_among_sparse_columns():
    table, y = np.c_[np.eye(20), 1.7e9 + np.arange(20)], np.arange(20) % 2
    X = sparse.csr_array(table)
    ours, reference = KernelPCA(1).fit(X), KernelPCA(1).fit(table)
    assert_allclose(ours.eigenvalues_, [666])
    assert_allclose(abs(ours.transform(X)), abs(reference.transform(table)), atol=1e-9)
    for C in (1, np.inf):
        ours, reference = (SVC(kernel="linear", C=C).fit(data, y) for data in (X, table))
        assert_allclose(ours.decision_function(X), reference.decision_function(table), atol=1e-5)
