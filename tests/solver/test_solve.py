"""Every solver through `solve`, without the estimators."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.exceptions import ConvergenceWarning

from svmcourse._utils import progress
from svmcourse.kernels import Polynomial, from_function
from svmcourse.solver import DualProblem, Gram, solve
from svmcourse.solver._driver import SOLVERS

from .examples import SIX, noisy, six_points

every_solver = pytest.mark.parametrize("solver", ["auto", *SOLVERS])


@every_solver
def test_worked_example_of_chapters_6_and_7(solver):
    problem = six_points()
    solution = solve(problem, solver, tol=1e-11)
    assert_allclose(solution.alpha, [2 / 9, 2 / 9, 0, 4 / 9, 0, 0], rtol=1e-9)  # exact zeros
    assert_allclose(solution.coefficients @ SIX, [2 / 3, 2 / 3])
    assert solution.b == pytest.approx(-1)
    assert 2 * problem.margin(solution.alpha) == pytest.approx(3 / np.sqrt(2))
    assert_allclose([solution.certificate.primal, solution.certificate.dual], 4 / 9)


@every_solver
def test_worked_example_of_chapter_11(solver):
    x = np.array([1, 2, 4, 5, 6])
    problem = DualProblem.classification(Gram(Polynomial(2, 1), x[:, None]), [1, 1, -1, -1, 1], 100)
    solution = solve(problem, solver, tol=1e-3 if solver in ("qp", "auto") else 1e-10)
    assert_allclose(solution.alpha, [0, 5 / 2, 0, 22 / 3, 29 / 6], rtol=1e-9)
    assert_allclose(problem.scores(solution.alpha), 2 / 3 * x**2 - 16 / 3 * x + 9, rtol=1e-8)


def test_the_trace_tells_what_happened():
    problem = noisy()
    solution = solve(problem, "smo", trace=True)
    alphas = solution.trace.replay()
    assert len(solution.trace) == solution.n_iter
    assert_allclose(alphas[-1], solution.alpha, atol=1e-13)
    assert {step.clipped for step in solution.trace} == {True, False}
    assert (np.diff([step.dual for step in solution.trace]) > 0).all()
    for step, before, after in zip(solution.trace, alphas, alphas[1:], strict=False):
        pair = [step.i, step.j]
        assert_allclose((problem.y * (after - before))[pair], [step.step, -step.step])
        assert step.dual == pytest.approx(problem.certificate(after).dual)
        assert step.violation == pytest.approx(problem.certificate(before).kkt_violation)
        assert step.clipped == np.isin(after[pair], [0, 3]).any()


def test_a_warm_start_at_the_optimum_takes_no_step():
    problem = noisy()
    alpha = solve(problem, "qp").alpha
    again = solve(problem, "smo", start=alpha)
    assert again.n_iter == 0
    assert_array_equal(again.alpha, alpha)


@every_solver
def test_stopping_short_warns_and_the_certificate_agrees(solver):
    with pytest.warns(ConvergenceWarning, match="max_iter=2"):
        solution = solve(noisy(), solver, max_iter=2)
    assert solution.n_iter == 2 and solution.certificate.feasible
    assert not solution.certificate.converged and solution.certificate.gap > 0.1


def test_smo_gives_up_when_it_stalls_and_auto_recovers():
    X = np.random.default_rng(1).normal(size=(30, 2))
    problem = DualProblem.classification(X @ X.T, np.resize([1, -1], 30), 1e9)
    with pytest.warns(ConvergenceWarning, match="stalled.*scaling"):
        assert not solve(problem, "smo").certificate.converged
    assert solve(problem).certificate.converged


def test_progress_is_silent_at_first_and_then_goes_to_stderr(capsys, monkeypatch):
    monkeypatch.setattr(progress, "DELAY", 1e9)
    solve(noisy(), "smo", tol=1e-9)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(progress, "DELAY", 0)
    solve(noisy(), "smo", tol=1e-9)
    out, err = capsys.readouterr()
    assert out == "" and "KKT violation" in err


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: DualProblem.classification(np.eye(2), [0, 1]), "-1 and \\+1"),
        (lambda: DualProblem.classification(np.eye(2), [1, 1]), "both labels"),
        (lambda: DualProblem.classification(np.eye(2), [1, -1], C=0), "C must"),
        (lambda: DualProblem.classification(np.eye(3), [1, -1]), "y must have shape"),
        (lambda: DualProblem.classification(SIX, np.ones(6)), "square"),
        (lambda: Gram(from_function(lambda x, z: x[0]), SIX).matrix(), "not symmetric"),
        (lambda: six_points().certificate([1, 1]), "alpha must have shape"),
        (lambda: solve(six_points(), "newton"), "solver must"),
        (lambda: solve(six_points(), "qp", trace=True), "trace"),
        (lambda: solve(six_points(), start=np.arange(6)), "start"),
        (lambda: solve(six_points(), tol=0), "tol"),
    ],
)
def test_bad_input_is_named(attempt, message):
    with pytest.raises(ValueError, match=message):
        attempt()
