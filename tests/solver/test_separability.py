"""A hard margin is fitted only where a separating hyperplane has been seen."""

import numpy as np
import pytest
from sklearn.datasets import make_moons

from svmcourse import SVC, NotSeparableError
from svmcourse.solver import _separability


def out_of_steps(A, b, maxiter):
    raise RuntimeError("Maximum number of iterations reached.")


def wrong_answer(A, b, maxiter):
    return np.ones(A.shape[1]), 0.0


@pytest.mark.parametrize("solver", ["auto", "qp", "smo", "fast"])
@pytest.mark.parametrize("seed", range(4))
def test_overlapping_moons_have_no_hard_margin(solver, seed):
    X, y = make_moons(100, noise=0.3, random_state=seed)
    with pytest.raises(NotSeparableError, match="not separable"):
        SVC(kernel="linear", C=np.inf, solver=solver).fit(X, y)


@pytest.mark.parametrize("solver", ["auto", "qp", "smo", "fast"])
@pytest.mark.parametrize("nnls", [out_of_steps, wrong_answer])
def test_a_failed_search_is_not_taken_for_a_margin(monkeypatch, nnls, solver):
    monkeypatch.setattr(_separability, "nnls", nnls)
    X, y = make_moons(100, noise=0.3, random_state=0)
    with pytest.raises(NotSeparableError, match=r"search .* failed.*finite C"):
        SVC(kernel="linear", C=np.inf, solver=solver).fit(X, y)


@pytest.mark.parametrize("gap", [1e-2, 1e-4, 1e-6])
def test_a_thin_margin_is_found(gap):
    X = np.random.default_rng(0).normal(size=(120, 2))
    y = np.where(X[:, 0] > 0, 1, -1)
    X[:40, 0] = 0
    X[:, 0] += gap * y
    model = SVC(kernel="linear", C=np.inf, tol=1e-2).fit(X, y)
    assert model.score(X, y) == 1
    assert model.margin_ == pytest.approx(gap, rel=0.02)
