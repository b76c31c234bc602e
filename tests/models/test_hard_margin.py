"""C = ∞ finds a margin however thin, or says that there is none."""

import numpy as np
import pytest

from svmcourse import NotSeparableError
from svmcourse.kernels import Gaussian, Laplacian, Linear, Polynomial, from_function

from .small_problems import assert_line, line

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    "kernel", [Linear(), Polynomial(3, 1), Gaussian(1), Laplacian(1), from_function(np.dot)]
)
def test_no_hard_margin_when_a_point_has_both_labels(svc, kernel):
    X = np.random.default_rng(0).normal(size=(90, 4))
    X[77] = X[40]
    with pytest.raises(NotSeparableError, match="finite C"):
        svc(kernel=kernel, C=np.inf).fit(X, np.resize([-1, 1], 90))


def test_no_hard_margin_when_the_hulls_meet(svc):
    with pytest.raises(ValueError, match="finite C"):
        svc(C=np.inf).fit(line(0, 1, 2), [1, -1, 1])
    x = np.r_[np.linspace(-1, 1e-4, 300), np.linspace(0, 1, 300)]  # they barely overlap
    with pytest.raises(NotSeparableError):
        svc(C=np.inf).fit(line(*x), np.repeat([-1, 1], 300))
    assert_line(svc(C=np.inf).fit(line(0, 1, 2), [1, -1, 1], sample_weight=[0, 1, 1]), 2, -3)


@pytest.mark.parametrize("margin", [1e-2, 1e-5])
def test_a_thin_margin_is_still_a_margin(svc, margin):
    X, y = np.random.default_rng(0).normal(size=(100, 2)), np.resize([-1, 1], 100)
    X[:20, 0] = 0
    X[:, 0] = y * (np.abs(X[:, 0]) + margin)
    model = svc(C=np.inf, tol=1e-3).fit(X @ [[0.6, 0.8], [-0.8, 0.6]], y)
    assert model.margin_ == pytest.approx(margin, rel=2e-3)


def test_no_hard_margin_when_a_crowd_exhausts_the_precision(svc):
    rng = np.random.default_rng(0)
    with pytest.raises(NotSeparableError, match="precision"):
        svc(kernel=Gaussian(2), C=np.inf).fit(
            rng.normal(size=(2000, 2)), rng.integers(2, size=2000)
        )
