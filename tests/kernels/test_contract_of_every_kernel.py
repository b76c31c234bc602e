"""One contract for every kernel, and for every rule of the algebra on every kind of sample."""

import inspect
import pickle

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import GridSearchCV

import svmcourse
from svmcourse import kernels as ks
from svmcourse.kernels import _algebra
from svmcourse.selection import MultipleKernelSVC, Nystroem

M = 12
rng = np.random.default_rng(0)
VECTORS = rng.normal(size=(M, 3))
STRINGS = ["", "é", *("".join(rng.choice(list("abc🙂"), n)) for n in range(3, M + 1))]
TOKENS = [[2 * letter for letter in text] for text in STRINGS]
GRAPHS = [nx.gnm_random_graph(n % 7, n // 2 + 1, seed=n) for n in range(M)]
for graph in GRAPHS:
    nx.set_node_attributes(graph, {v: "CNO"[rng.integers(3)] for v in graph}, "label")
RECORDS = list(zip(VECTORS, STRINGS, GRAPHS, strict=True))
LABELS, VALUES = np.arange(M) % 2, rng.normal(size=M)


def weight(x):
    return len(x) - 4.5


def shared_letters(s, t):
    return len(set(s) & set(t))


def rules(k, other, X):
    return [
        k + other,
        k * other,
        2.5 * k,
        k + 1,
        k**2,
        k.polynomial([1, 0, 0.5]),
        k.normalized(),
        k.normalized().exp(),
        k.weighted(weight),
        k.centered(X[3:8]),
    ]


ON_VECTORS = [
    ks.Linear(),
    ks.Polynomial(2, offset=1),
    ks.Gaussian(0.5),
    ks.Laplacian(0.5),
    ks.Sigmoid(0.5, 0),
    ks.Bilinear(np.diag([1.0, 2.0, 0.0])),
    ks.Gaussian(1).on([0, 1]) * ks.Linear().on(2),
    ks.MatrixFunction(rbf_kernel),
    ks.Moved(ks.Linear(), VECTORS[0]),
    *rules(ks.Linear(), ks.Gaussian(1), VECTORS),
]
ON_TOKENS = [ks.Spectrum(2), ks.Subsequence(2, 0.5), ks.WeightedDegree(3)]
ON_STRINGS = [
    *ON_TOKENS,
    ks.from_function(shared_letters),
    ks.Gaussian(0.1).compose(len),
    *rules(ks.Subsequence(2, 0.7), ks.Spectrum(1), STRINGS),
]
ON_GRAPHS = [
    *(
        kernel
        for use_labels in (True, False)
        for kernel in (
            ks.Walk(2, use_labels=use_labels),
            ks.RandomWalk(0.3, use_labels=use_labels),
            ks.GeometricWalk(0.05, use_labels=use_labels),
            ks.ShortestPath(use_labels=use_labels),
            ks.WeisfeilerLehman(2, use_labels=use_labels),
        )
    ),
    *rules(ks.WeisfeilerLehman(1), ks.RandomWalk(0.5), GRAPHS),
]
ON_RECORDS = [ks.Gaussian(1).on(0) + ks.Spectrum(1).on(1) * ks.Walk(1).on(2)]
CASES = [
    pytest.param(k, X, id=f"{kind}-{k!r}")
    for kind, kernels, X in [
        ("vectors", ON_VECTORS, VECTORS),
        ("strings", ON_STRINGS, STRINGS),
        ("tokens", ON_TOKENS, TOKENS),
        ("graphs", ON_GRAPHS, GRAPHS),
        ("records", ON_RECORDS, RECORDS),
    ]
    for k in kernels
]
every_kernel = pytest.mark.parametrize(("k", "X"), CASES)
every_valid_kernel = pytest.mark.parametrize(
    ("k", "X"), [case for case in CASES if not isinstance(case.values[0], ks.Sigmoid)]
)


def test_no_kernel_or_rule_is_left_out():
    kernels = [case.values[0] for case in CASES]
    covered = {type(part) for k in kernels for part in (k, *k.get_params().values())}
    for module in (ks, _algebra):
        for name, cls in inspect.getmembers(module, inspect.isclass):
            if issubclass(cls, ks.Kernel) and cls is not ks.Kernel and name[0] != "_":
                assert cls in covered, name


@every_kernel
def test_matrices_agree_however_they_are_asked_for(k, X):
    K = k(X)
    close = {"rtol": 1e-10, "atol": 1e-12 * np.abs(K).max()}
    assert K.shape == (M, M) and K.dtype == np.float64 and K.any()
    assert_allclose(K, K.T, **close)
    assert_allclose(k.diag(X), np.diag(K), **close)
    assert_allclose(k(X[::-1]), K[::-1, ::-1], **close)
    for rows, columns in [np.s_[:5, 3:], np.s_[:, 7:8], np.s_[:1, :], np.s_[4:5, 9:10]]:
        assert_allclose(k(X[rows], X[columns]), K[rows, columns], **close)
    kept, K[:] = K.copy(), 0
    assert_allclose(k(X), kept, **close)


@every_valid_kernel
def test_positive_semidefinite(k, X):
    values = np.linalg.eigvalsh(k(X))
    assert values[0] >= -1e-12 * values[-1]
    assert ks.check_kernel(k, X).is_psd


@every_kernel
def test_copies_and_parameters(k, X):
    rebuilt = type(k)(**k.get_params(deep=False))
    for copy in (clone(k), pickle.loads(pickle.dumps(k)), rebuilt.set_params(**k.get_params())):
        assert copy is not k and repr(copy) == repr(k)
        assert_allclose(copy(X), k(X), atol=1e-12)
    with pytest.raises(ValueError, match="no_such"):
        clone(k).set_params(no_such=1)


@every_valid_kernel
@pytest.mark.parametrize(
    ("name", "params", "y", "method"),
    [
        ("SVC", {"tol": 1e-9}, LABELS, "decision_function"),
        ("SVC", {"tol": 1e-9}, np.arange(M) % 3, "decision_function"),
        ("SVR", {"tol": 1e-9}, VALUES, "predict"),
        ("OneClassSVM", {"tol": 1e-9}, VALUES, "decision_function"),
        ("KernelRidge", {}, VALUES, "predict"),
        ("KernelPCA", {"n_components": 1}, VALUES, "transform"),
    ],
    ids=["SVC", "SVC-3", "SVR", "OneClassSVM", "KernelRidge", "KernelPCA"],
)
def test_every_estimator_gives_what_the_gram_matrix_does(k, X, name, params, y, method):
    K, estimator = k(X), getattr(svmcourse, name)
    direct = estimator(kernel=k, **params).fit(X[:9], y[:9])
    precomputed = estimator(kernel="precomputed", **params).fit(K[:9, :9], y[:9])
    expected = getattr(precomputed, method)(K[9:, :9])
    assert_allclose(getattr(direct, method)(X[9:]), expected, rtol=1e-5, atol=1e-5)


@every_valid_kernel
def test_nystroem_and_multiple_kernel_learning(k, X):
    K, phi = k(X), Nystroem(k, M).fit_transform(X)
    assert_allclose(phi @ phi.T, K, atol=1e-8 * K.max())
    # Of two multiples of one kernel, the larger makes every margin wider.
    model = MultipleKernelSVC([k, 2 * k], tol=1e-6).fit(X, LABELS)
    alone = svmcourse.SVC(kernel=2 * k, tol=1e-8).fit(X, LABELS)
    assert model.primal_ == pytest.approx(alone.certificate_.dual, rel=1e-5)


@pytest.mark.parametrize(
    ("k", "X", "name"),
    [(ks.Spectrum(1), STRINGS, "n"), (ks.Walk(1).normalized(), GRAPHS, "kernel__length")],
)
def test_parameters_can_be_searched(k, X, name):
    search = GridSearchCV(svmcourse.SVC(kernel=k), {f"kernel__{name}": [2, 3]}, cv=2)
    search.set_params(error_score="raise").fit(X, LABELS)
    assert search.best_estimator_.kernel.get_params()[name] in (2, 3)
    assert k.get_params()[name] == 1


def test_strings_as_samples():
    model = svmcourse.SVC(kernel=ks.Spectrum(1), C=10).fit(["aa", "bb"], [-1, 1])
    assert_allclose(model.alpha_, [0.25, 0.25])
    assert_allclose(model.decision_function(["aab"]), [-0.5])
    assert list(model.support_vectors_) == ["aa", "bb"]
