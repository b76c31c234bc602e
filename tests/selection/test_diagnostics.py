"""What a Gram matrix says of its kernel's bandwidth."""

import numpy as np
import pytest

from svmcourse.kernels import Gaussian
from svmcourse.selection import gram_diagnostics

X = np.random.default_rng(0).normal(size=(40, 3))


def test_diagnostics_follow_the_bandwidth():
    wide, fair, narrow = (gram_diagnostics(Gaussian(gamma)(X)) for gamma in (1e-6, 0.5, 1e4))
    assert [r.near_constant for r in (wide, fair, narrow)] == [True, False, False]
    assert [r.near_identity for r in (wide, fair, narrow)] == [False, False, True]
    assert (wide.effective_rank, narrow.effective_rank) == pytest.approx((1, 40), rel=1e-3)
    assert gram_diagnostics(np.diag([3, 3, 0])).effective_rank == pytest.approx(2)
    assert gram_diagnostics(np.zeros((3, 3))).effective_rank == 0


def test_a_negative_diagonal_is_refused():
    with pytest.raises(ValueError, match="negative diagonal"):
        gram_diagnostics(-np.eye(2))
