"""The same arguments give the same answer, to the last bit, whatever has run before."""

import pickle
import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.datasets import make_classification

from svmcourse.kernels import Gaussian, Laplacian, Linear, Spectrum, Subsequence
from svmcourse.solver import DualProblem, Gram, solve

SCRIPT = """
import pickle, sys
from sklearn.base import clone
from sklearn.datasets import make_classification
from svmcourse import SVC, SVR, KernelPCA, KernelRidge, OneClassSVM
from svmcourse.selection import grid_search

X, y = make_classification(1200, 8, n_informative=5, n_classes=6, flip_y=0.1, random_state=0)
jobs = [
    (SVC(), 12, y % 2),
    (KernelRidge(kernel="rbf"), 100, y),
    (KernelPCA(2, kernel="rbf"), 100, y),
    (SVC(C=10), 200, y % 2),
    (SVC(solver="smo"), 200, y % 2),
    (SVC(), 300, y),
    (SVC(kernel="sigmoid"), 200, y % 2),
    (SVC(), 1200, y % 2),
    (SVR(), 600, y),
    (OneClassSVM(), 1200, y),
]

def answers(model, m, target):
    fit = clone(model).fit(X[:m], target[:m])
    methods = [name for name in ("decision_function", "predict", "transform") if hasattr(fit, name)]
    names = [name for name in ("support_", "dual_coef_", "solver_") if hasattr(fit, name)]
    return [getattr(fit, name) for name in names] + [getattr(fit, methods[0])(X[-100:])]

first = [answers(*job) for job in jobs]
grid_search(X[:200], y[:200] % 2, C=[1, 10], gamma=[0.1, 1])
for _ in range(25):
    answers(*jobs[3])
later = [answers(*job) for job in jobs[::-1]][::-1]
pickle.dump((list(map(repr, jobs)), first, later), sys.stdout.buffer)
"""


def test_the_first_fits_of_a_process_are_those_that_it_makes_later():
    output = subprocess.check_output([sys.executable, "-c", SCRIPT])
    for job, first, later in zip(*pickle.loads(output), strict=True):
        for before, after in zip(first, later, strict=True):
            assert_array_equal(before, after, err_msg=job)


@pytest.mark.parametrize(("solver", "m"), [("auto", 150), ("smo", 150), ("auto", 1100)])
@pytest.mark.parametrize("kernel", [Gaussian(0.2), Laplacian(0.2), Linear(), Spectrum(2)], ids=repr)
def test_what_a_gram_has_been_asked_before_changes_nothing(kernel, solver, m):
    X, y = make_classification(m, 9, flip_y=0.05, random_state=0)
    if kernel.domain == "objects":
        X = ["".join("ab"[int(value > 0)] for value in row) for row in X]
    problem = DualProblem.classification(Gram(kernel, X), 2 * y - 1, 0.3)
    start = np.where(y, 0.1 / y.sum(), 0.1 / (1 - y).sum())
    first = solve(problem, solver, start=start).alpha
    for use in (lambda: None, lambda: problem.certificate(start), problem.gram.matrix):
        use()
        assert_array_equal(solve(problem, solver, start=start).alpha, first)


def test_a_diagonal_that_was_computed_apart_is_not_used():
    rng = np.random.default_rng(0)
    texts = ["".join(rng.choice(list("ACGT"), 20)) for _ in range(120)]
    y = rng.choice([-1, 1], 120)
    fresh, used = (Gram(Subsequence(3, 0.7), texts) for _ in range(2))
    assert used.diag.shape == (120,)
    first, second = (solve(DualProblem.classification(K, y, 10), "smo") for K in (fresh, used))
    assert_array_equal(first.alpha, second.alpha)
