"""RegressionTube solves the package's problem, and behaves as its chapter says."""

import numpy as np
import pytest

from svmcourse import SVR
from svmcourse.widgets import RegressionTube

POINTS = np.random.default_rng(0).normal(size=(40, 2))


@pytest.mark.parametrize(("epsilon", "C", "gamma"), [(0.4, 3, 0.5), (0, 1, 5), (1, 0.1, 2)])
def test_regression_tube_agrees_with_svr(js, epsilon, C, gamma):
    options = {"epsilon": epsilon, "C": C, "gamma": gamma}
    call = "(m, [points, options]) => ({...m.fitSVR(points, options), predict: null})"
    fit = js("math/svr.js", call, [POINTS.tolist(), options])
    x, y = POINTS[:, :1], POINTS[:, 1]
    model = SVR(**options, solver="qp").fit(x, y)
    assert fit["converged"]
    assert fit["residuals"] == pytest.approx(y - model.predict(x), abs=1e-3)
    assert fit["dual"] == pytest.approx(model.certificate_.dual, rel=1e-6)
    assert fit["outside"] == np.flatnonzero(model.slack_ > 1e-5).tolist()


def test_regression_tube_loses_support_vectors_as_it_widens(show):
    counts = [show(RegressionTube(epsilon=e)).stats()["Support vectors"] for e in (0, 0.4, 3)]
    assert counts[0] == 30 > counts[1] > counts[2] == 0


def test_regression_tube_memorises_with_narrow_bumps(show):
    stats = show(RegressionTube(epsilon=0, C=100, gamma=100)).stats()
    assert stats["Outside the tube"] == 0 and stats["Mean |residual|"] < 1e-4


def test_last_point_can_be_deleted(show):
    view = show(RegressionTube(points=[[0, 1]]))
    assert "NaN" not in view.text()
    view.press("Points", "n", "Delete")
    assert "Add a point" in view.text()


@pytest.mark.parametrize(("gesture", "width"), [("drag", 724), ("swipe", 359)])
def test_a_dragged_point_is_gold_in_both_pictures(show, gesture, width):
    view = show(RegressionTube(), width=width)
    assert view.marks(".svm-gold") == []
    x, y = view.marks(".svm-pos.svm-dot")[10]
    getattr(view, gesture)((x, y), (0, -40))
    moved, _ = view.marks(".svm-gold")
    assert moved == pytest.approx([x, y - 40], abs=1)
    view.click("Reset")
    assert view.marks(".svm-gold") == []
