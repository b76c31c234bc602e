"""The surrogate losses bound the error."""

import numpy as np
import pytest

from svmcourse import theory as t


@pytest.mark.parametrize(
    "loss", [t.hinge_loss, t.squared_hinge_loss, t.logistic_loss, t.exponential_loss]
)
def test_surrogates_are_convex_upper_bounds(loss):
    u = np.arange(-40, 41) / 10
    assert np.all(loss(u) >= t.zero_one_loss(u))
    assert np.all(np.diff(loss(u), 2) >= -1e-12)
    assert loss(0) == 1


def test_the_ramp_lies_between_the_error_and_the_margin_error():
    u = np.arange(-40, 41) / 10
    assert np.all(t.zero_one_loss(u) <= t.ramp_loss(u, 0.5))
    assert np.all(t.ramp_loss(u, 0.5) <= t.margin_risk(u[:, None], 0.5))
