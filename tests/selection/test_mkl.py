"""Multiple kernel learning, with LIBSVM as the judge of each SVM."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import svm
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import cross_val_score
from sklearn.preprocessing import scale
from sklearn.utils.estimator_checks import check_estimator

from svmcourse.datasets import load_breast_cancer, load_splice
from svmcourse.kernels import Gaussian, Linear, Sigmoid, Spectrum, WeightedDegree
from svmcourse.selection import MultipleKernelSVC, Nystroem

X = np.random.default_rng(0).normal(size=(60, 3))
SCORE = X[:, 0] + X[:, 1] ** 2
y = np.where(SCORE > 0.7, 1, -1)
KERNELS = [Linear().on(0), Gaussian(0.5).on(1), Linear().on(2)]


def objective(weights, labels, C):
    K = np.tensordot(weights, [k(X) for k in KERNELS], 1)
    total = 0
    for pair in combinations(np.unique(labels), 2):
        rows = np.flatnonzero(np.isin(labels, pair))
        fit = svm.SVC(kernel="precomputed", C=C, tol=1e-7).fit(K[np.ix_(rows, rows)], labels[rows])
        beta, support = fit.dual_coef_[0], rows[fit.support_]
        total += np.abs(beta).sum() - beta @ K[np.ix_(support, support)] @ beta / 2
    return total


@pytest.mark.parametrize("labels", [y, np.digitize(SCORE, [0, 1.5])], ids=["two", "three"])
@pytest.mark.parametrize("C", [0.1, 10])
def test_the_gap_brackets_the_best_weights(labels, C):
    model = MultipleKernelSVC(KERNELS, C=C, tol=1e-5).fit(X, labels)
    assert model.converged_ and -1e-9 <= model.gap_ <= 1e-5 * model.primal_
    assert model.weights_.min() >= 0 and model.weights_.sum() == pytest.approx(1)
    assert objective(model.weights_, labels, C) == pytest.approx(model.primal_, rel=1e-5)
    for other in np.random.default_rng(1).dirichlet([0.5] * 3, 10):
        for weights in (other, 0.95 * model.weights_ + 0.05 * other):
            assert objective(weights, labels, C) >= model.dual_ * (1 - 1e-7)


def test_a_known_optimum():
    # One linear kernel a coordinate gives J = ½‖w‖₁² and dⱼ = |wⱼ| / ‖w‖₁; here w = (1, ½, 0).
    points = [[1, 0, 0], [0, 2, 0], [-1, 0, 0], [0, -2, 0]]
    kernels = [Linear().on(j) for j in range(3)]
    model = MultipleKernelSVC(kernels, C=100, tol=1e-6).fit(points, ["b", "b", "a", "a"])
    assert_allclose(model.weights_, [2 / 3, 1 / 3, 0], atol=1e-3)
    assert model.weights_[2] == 0
    assert model.primal_ == pytest.approx(9 / 8, rel=1e-5)
    assert_allclose(model.decision_function([[1, 1, 5]]), 1.5, rtol=1e-5)
    assert model.predict([[-1, 0, 9]]).tolist() == ["a"]


def test_on_splice_junctions_position_wins():
    splice = load_splice()
    texts, labels = splice.data[::15], splice.target[::15]
    model = MultipleKernelSVC([Spectrum(1).normalized(), WeightedDegree(3).normalized()])
    assert model.fit(texts, labels).weights_[1] > 0.8
    assert cross_val_score(model, texts, labels, cv=3).mean() > 0.7


def test_thirty_kernels_converge_to_a_sparse_mixture():
    cancer = load_breast_cancer()
    model = MultipleKernelSVC([Gaussian(0.5).on(j) for j in range(30)], C=10)
    model.fit(scale(cancer.data)[:300], cancer.target[:300])
    assert model.converged_ and (model.weights_ == 0).sum() >= 10


@pytest.mark.parametrize(
    "estimator", [MultipleKernelSVC([Gaussian(0.5), Gaussian(0.05)], tol=0.1), Nystroem(Linear())]
)
def test_scikit_learn_contract(estimator):
    check_estimator(estimator, on_skip=None)


def test_an_early_stop_warns_and_keeps_a_true_bracket():
    with pytest.warns(ConvergenceWarning, match="duality gap"):
        model = MultipleKernelSVC(KERNELS, max_iter=1).fit(X, y)
    assert not model.converged_
    assert model.dual_ < MultipleKernelSVC(KERNELS).fit(X, y).primal_ < model.primal_


@pytest.mark.parametrize(
    ("params", "labels", "message"),
    [
        ({"kernels": []}, y, "non-empty list"),
        ({"kernels": Linear()}, y, "non-empty list"),
        ({"kernels": [Linear(), Sigmoid(1, 0)]}, y, r"kernels\[1\]"),
        ({"kernels": [Linear(), Spectrum(1)]}, y, "mixes"),
        ({"C": np.inf}, y, "C must"),
        ({}, y[1:], "inconsistent numbers"),
        ({}, np.ones(60), "one class"),
    ],
)
def test_a_refused_fit_keeps_the_earlier_one(params, labels, message):
    model = MultipleKernelSVC(KERNELS, tol=0.1).fit(X, y)
    before = model.decision_function(X)
    with pytest.raises(ValueError, match=message):
        model.set_params(**params).fit(X, labels)
    assert_allclose(model.decision_function(X), before)


def test_samples_may_be_a_data_frame_or_an_iterator():
    table, y = pd.DataFrame({"a": [-1, -1, 1, 1], "b": [1, -1, 1, -1]}), [0, 0, 1, 1]
    assert list(MultipleKernelSVC([Linear()]).fit(table, y).feature_names_in_) == ["a", "b"]
    model = MultipleKernelSVC([Spectrum(1)]).fit(map(str.lower, ["AA", "A", "B", "BB"]), y)
    assert list(model.predict(["aaa", "bbb"])) == [0, 1]
