"""An exercise that asks for an implementation is not passed by calling someone else's."""

import sys
from functools import partial
from pkgutil import resolve_name

import numpy as np
import pytest
from sklearn import svm
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import Ridge
from sklearn.metrics import pairwise_distances, roc_curve
from sklearn.model_selection import KFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import KernelCenterer, StandardScaler

from svmcourse import SVC, KernelPCA, KernelRidge, Perceptron, kernels, selection, theory
from svmcourse.exercises import check
from svmcourse.exercises._checkers import checkers
from svmcourse.solver import DualProblem, solve

EXERCISES = checkers()


def by_solve(K, y, C, tol):
    solution = solve(DualProblem.classification(K, y, C), tol=tol)
    return solution.alpha, solution.b


def by_estimator(estimator, K, y, C, tol):
    model = estimator(kernel="precomputed", C=C, tol=tol).fit(K, y)
    return np.bincount(model.support_, abs(model.dual_coef_[0]), len(y)), model.intercept_[0]


def looked_up(K):
    return kernels.from_function(lambda i, j: K[int(i[0]), int(j[0])]), np.c_[: len(K)]


BORROWED = [
    ("01-tightest", theory.tightest_rectangle),
    ("01-neighbours", lambda X, y, Z, k: KNeighborsClassifier(k).fit(X, y).predict(Z)),
    ("02-failure-rate", lambda R, R_hat, e: theory.count_failures((R - R_hat).max(axis=1), e)),
    ("03-radon", lambda X: theory.achievable_labellings(X, "half-spaces")),
    ("04-ridge", lambda X, y, lam: Ridge(len(y) * lam, fit_intercept=False).fit(X, y).coef_),
    ("04-cross-validate", lambda _, y, k: cross_val_score(DummyRegressor(), np.c_[y], y, cv=k)),
    ("05-counts", lambda K, y, n: Perceptron(kernel="precomputed", max_iter=n).fit(K, y).alpha_),
    ("09-guarantee", lambda w, b, X, y, *rest: theory.margin_bound(len(y), *rest)),
    ("10-smo", by_solve),
    ("10-smo", partial(by_estimator, SVC)),
    ("10-smo", partial(by_estimator, svm.SVC)),
    ("12-normalise", lambda K: looked_up(K)[0].normalized()(looked_up(K)[1])),
    ("12-centre", lambda K: looked_up(K)[0].centered(looked_up(K)[1])),
    ("12-centre", KernelCenterer().fit_transform),
    ("13-standardise", lambda a, b: tuple(map(StandardScaler().fit(a).transform, (a, b)))),
    ("13-alignment", partial(selection.alignment, centered=True)),
    ("14-roc", lambda f, positive: roc_curve(positive, f, drop_intermediate=False)[:2]),
    ("15-weighted-degree", lambda s, t, d: kernels.WeightedDegree(d)([s], [t]).item()),
    ("16-unlabelled", lambda A, B, n: np.linalg.matrix_power(np.kron(A, B), n).sum()),
    ("17-leave-one-out", lambda K, y, lam: KernelRidge(lam, kernel="precomputed").fit(K, y)),
    ("18-left-over", lambda K_new, K, q: KernelPCA(q, kernel="precomputed").fit(K)),
    ("19-nystroem", lambda B, W: selection.Nystroem(kernels.Linear()).fit(B)),
]


@pytest.mark.parametrize(("name", "answer"), BORROWED)
def test_a_borrowed_implementation_is_refused(name, answer):
    profiler = sys.getprofile()
    feedback = check(name, answer)
    assert feedback.status == "wrong" and "to do without it" in feedback.message
    assert sys.getprofile() is profiler


def test_every_name_that_is_off_limits_exists():
    paths = {path for exercise in EXERCISES.values() for path in exercise.off_limits}
    assert all(resolve_name(path) for path in paths)


def test_helpers_that_leave_the_work_to_the_student_are_allowed():
    def neighbours(X, y, Z, k):
        return np.sign(y[pairwise_distances(Z, X).argsort(axis=1)[:, :k]].sum(axis=1))

    def cross_validate(learn, y, folds):
        return np.mean([(y[out] - learn(y[kept])) ** 2 for kept, out in KFold(folds).split(y)])

    def objective(w, b, X, y, C):
        return w @ w / 2 + C * theory.hinge_loss(y * (X @ w + b)).sum()

    assert check("01-neighbours", neighbours)
    assert check("04-cross-validate", cross_validate)
    assert check("08-objective", objective)


def test_a_watched_answer_still_has_its_crash_located():
    def ridge(X, y, lam):
        return X[99]

    assert "return X[99]" in check("04-ridge", ridge).message
