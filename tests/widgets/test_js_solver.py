"""The JavaScript solver, against the Python library and closed forms."""

import numpy as np
import pytest
from scipy.optimize import linprog

from svmcourse import SVC
from svmcourse.kernels import Gaussian, Laplacian, Linear, Polynomial
from svmcourse.solver import DualProblem, solve

SVC_MODULES = ["math/svc.js", "math/kernels.js", "math/datasets.js"]
KERNELS = {
    "m.linear": Linear(),
    "m.polynomial(3, 1, 0.25)": Polynomial(3, 1, 0.25),
    "m.gaussian(0.7)": Gaussian(0.7),
    "m.laplacian(0.4)": Laplacian(0.4),
}


def sample(js, shape, m, seed=1):
    return np.array(js("math/datasets.js", "(m, ...a) => m.sample(...a)", shape, m, seed))


def fit(js, points, C, kernel="m.linear"):
    call = f"m.fitSVC(points, {{ C, kernel: {kernel}, tol: 1e-8, maxSteps: 1e6 }})"
    plain = "({ ...fit, K: null, score: points.map(fit.score) })"
    return js(SVC_MODULES, f"(m, points, C) => {{ const fit = {call}; return {plain} }}", points, C)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(
    ("shape", "C"), [("overlapping", 0.05), ("moons", 30), ("separable", np.inf)]
)
def test_classifier_agrees_with_qp(js, kernel, shape, C):
    points = sample(js, shape, 41)
    X, y = points[:, :2], points[:, 2]
    ours = fit(js, points, C, kernel)
    exact = SVC(kernel=KERNELS[kernel], C=C, solver="qp", tol=1e-8).fit(X, y)
    assert ours["converged"]
    np.testing.assert_allclose(ours["score"], exact.decision_function(X), atol=1e-4)
    np.testing.assert_allclose(ours["slack"], exact.slack_, atol=1e-4)
    assert ours["dual"] == pytest.approx(exact.certificate_.dual, rel=1e-6)
    assert ours["primal"] == pytest.approx(exact.certificate_.dual, rel=1e-5)
    assert ours["margin"] == pytest.approx(exact.margin_, rel=1e-4)


@pytest.mark.parametrize("kind", ["regression", "one_class"])
def test_general_dual_agrees_with_qp_and_every_step_ascends(js, kind):
    X = sample(js, "moons", 24)[:, :2]
    K = Gaussian(0.5)(X)
    if kind == "regression":
        problem, start = DualProblem.regression(K, np.sin(X[:, 0]), 2.0, 0.1), np.zeros(48)
    else:
        problem, start = DualProblem.one_class(K, 0.3), np.full(24, 0.3)
    alpha, b, duals = js(
        "math/solver.js",
        """(m, K, y, p, upper, start) => {
            const solver = new m.Solver({ K, y, p, upper, start });
            const duals = [solver.dual];
            while (solver.step(1e-9)) duals.push(solver.dual);
            return [[...solver.alpha], solver.b, duals];
        }""",
        *(K[np.ix_(problem.index, problem.index)], problem.y, problem.p, problem.C, start),
    )
    exact = solve(problem, "qp", tol=1e-9)
    values = K @ problem.coefficients(alpha) + b
    np.testing.assert_allclose(values, K @ problem.coefficients(exact.alpha) + exact.b, atol=1e-5)
    assert duals[-1] == pytest.approx(exact.certificate.dual, rel=1e-7)
    assert np.diff(duals).min() > -1e-12


@pytest.mark.parametrize(
    ("x", "y", "C", "w", "b"),
    [
        ([0, 4, 1, 2], [-1, 1, 1, -1], 1, 0.5, -1),
        ([0, 1], [-1, 1], 1, 1, -0.5),
        ([1e9, 1e9, 3e9, 3e9], [-1, -1, 1, 1], 10, 1e-9, -2),
        ([1, 1], [-1, 1], 10, 0, 0),
    ],
    ids=["bounded vectors", "no free vector", "large scale", "opposite duplicates"],
)
def test_awkward_cases(js, x, y, C, w, b):
    ours = fit(js, np.c_[x, np.zeros(len(x)), y], C)
    assert ours["w"][0] == pytest.approx(w, rel=1e-6, abs=1e-18)
    assert ours["b"] == pytest.approx(b, abs=1e-6)


def test_separability_verdict_agrees_with_linear_programming(js):
    verdicts = []
    for seed in range(40):
        points = sample(js, "overlapping", 16, seed)
        rows = -points[:, 2:] * np.c_[points[:, :2], np.ones(16)]
        feasible = linprog(np.zeros(3), rows, -np.ones(16), bounds=(None, None)).success
        ours = fit(js, points, np.inf)
        assert ours["separable"] == ours["converged"] == feasible
        verdicts.append(feasible)
    assert 5 < sum(verdicts) < 35
