"""OneClass solves the package's problem, and behaves as its chapter says."""

import numpy as np
import pytest

from svmcourse import OneClassSVM
from svmcourse.widgets import OneClass

POINTS = np.random.default_rng(0).normal(size=(40, 2))


@pytest.mark.parametrize(("nu", "gamma"), [(0.01, 0.5), (0.2, 0.5), (0.33, 20), (0.9, 0.1)])
def test_one_class_is_the_package_divided_by_nu_m(js, nu, gamma):
    call = "(m, [points, options]) => ({...m.fitOneClass(points, options), decision: null})"
    fit = js("math/one-class.js", call, [POINTS.tolist(), {"nu": nu, "gamma": gamma}])
    model, total = OneClassSVM(nu=nu, gamma=gamma, solver="qp").fit(POINTS), nu * len(POINTS)
    assert fit["converged"]
    assert fit["values"] == pytest.approx(model.decision_function(POINTS) / total, abs=1e-5)
    assert len(fit["outside"]) <= total <= len(fit["support"])


def test_one_class_bracket_opens_with_gamma(show):
    wide, narrow = (show(OneClass(gamma=gamma)).stats() for gamma in (0.05, 20))
    assert 8 <= wide["Outside"] <= 10 <= wide["Support vectors"] <= 12
    assert narrow["Outside"] == 0 and narrow["Support vectors"] > 35


def test_last_point_can_be_deleted(show):
    view = show(OneClass(points=[[0, 1]]))
    assert "NaN" not in view.text()
    view.press("Points", "n", "Delete")
    assert "Add a point" in view.text()
