"""The theory, the solvers and the kernels agree on which matrices are positive semidefinite."""

import numpy as np
import pytest

from svmcourse.kernels import Bilinear, check_kernel
from svmcourse.solver import DualProblem, Gram, solve
from svmcourse.theory import enclosing_ball
from svmcourse.theory._arguments import gram

X = np.random.default_rng(0).normal(size=(40, 2))


def by_qp(K):
    return solve(DualProblem.one_class(K), solver="qp")


def accepts(function, K):
    try:
        function(K)
    except ValueError as error:
        assert "eigenvalue" in str(error)
        return False
    return True


@pytest.mark.parametrize("scale", [2.0**-40, 1, 2.0**40])
@pytest.mark.parametrize(
    ("K", "valid"),
    [
        *((np.array([[1, 1 + e], [1 + e, 1]]), e < 1e-12) for e in (0, 1e-14, 1e-10, 5e-7, 1e-3)),
        (np.diag([2e6, -0.5]), False),
        ((X @ X.T).astype(np.float32), True),
        (np.zeros((2, 2)), True),
    ],
)
def test_one_verdict(K, valid, scale):
    K = scale * K
    assert check_kernel("precomputed", K).is_psd == Gram("precomputed", K).is_psd == valid
    for function in (gram, enclosing_ball, by_qp, Bilinear):
        assert accepts(function, K) == valid, function
