"""Choose a solver, run it, and certify what it returns."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from .._utils.matrices import typical_size
from .._utils.parameters import check_number
from .._utils.progress import Progress
from .._utils.samples import Array
from . import _payoff, qp
from ._certificate import Certificate
from ._monitor import Monitor
from ._polish import polish, snap
from ._problem import DualProblem
from ._separability import nearest_hull_points, refuse_if_hulls_meet
from ._trace import Trace

# Each name is a module of this package with a function solve(problem, alpha, monitor) -> alpha.
SOLVERS = ("qp", "smo", "fast")

POLISH_LIMIT = 1000  # variables up to which "auto" makes its answer exact
RESCUE_LIMIT = 2000  # variables up to which "auto" hands a stalled problem to qp


@dataclass(frozen=True, eq=False)
class Solution:
    """What `solve` returns. The decision function is f(x) = Σ ``coefficients[i]`` k(xᵢ, x) + b.

    Attributes
    ----------
    alpha : ndarray
        α, exactly 0 or C wherever it is not free.
    b : float
        The offset.
    certificate : Certificate
        Computed from α and the data, not from the solver's own bookkeeping.
    n_iter : int
        SMO steps or interior-point iterations.
    solver : str
        The solver that produced α.
    coefficients : ndarray
        One weight for each sample: αᵢyᵢ, or αᵢ* − αᵢ in regression.
    trace : Trace or None
        SMO's steps, if they were asked for.
    """

    alpha: Array
    b: float
    certificate: Certificate
    n_iter: int
    solver: str
    coefficients: Array = field(repr=False)
    trace: Trace | None = field(repr=False)


def choose_solver(problem: DualProblem) -> str:
    """Return the solver that ``"auto"`` starts with."""
    # SMO takes about a step for each variable, and needs most of the rows of K.
    X = problem.gram.X
    features = X.shape[1] if isinstance(X, np.ndarray) and X.ndim == 2 else 0
    seconds = problem.size * _payoff.step_seconds(problem.size)
    seconds += _payoff.kernel_seconds(problem.gram.size**2, features)
    return "fast" if seconds >= _payoff.remaining() else "smo"


def solve(
    problem: DualProblem,
    solver: str = "auto",
    *,
    tol: float = 1e-3,
    max_iter: int = -1,
    start: Any = None,
    trace: bool = False,
    verbose: bool = False,
) -> Solution:
    """Minimise ½αᵀQα + pᵀα over the box and the equality constraint of ``problem``.

    Parameters
    ----------
    problem : DualProblem
    solver : {"auto", "qp", "smo", "fast"}
        ``"qp"`` is cvxopt, exact but dense; ``"smo"`` is the readable SMO; ``"fast"`` is compiled.
        ``"auto"`` uses ``"smo"`` until the process has about a second's work for it, which repays
        loading ``"fast"``, and ``"fast"`` from then on. On a small problem it polishes the
        answer, and turns to ``"qp"`` if SMO stalls.
    tol : float
        The KKT violation at which to stop.
    max_iter : int
        The most steps to take. With −1, stop only on convergence or when progress stalls.
    start : array-like, optional
        A feasible α for SMO to start from.
    trace : bool
        Record the steps of ``"smo"``.
    verbose : bool
        Show progress at once rather than after a few seconds.

    Raises
    ------
    NotSeparableError
        If C = ∞ and the classes cannot be separated.

    Warns
    -----
    ConvergenceWarning
        If the KKT violation is still above ``tol`` at the end.

    Examples
    --------
    >>> X, y = np.array([[0.0], [4.0], [1.0], [2.0]]), [-1, 1, 1, -1]
    >>> solution = solve(DualProblem.classification(X @ X.T, y, C=1))
    >>> solution.alpha, solution.b
    (array([0.375, 0.375, 1.   , 1.   ]), -1.0)
    """
    options: dict[str, Any] = {"tol": tol, "max_iter": max_iter, "verbose": verbose}
    solution = solve_quietly(problem, solver, start=start, trace=trace, **options)
    warn_if_unfinished([solution], tol, max_iter)
    return solution


def solve_quietly(
    problem: DualProblem,
    solver: str,
    *,
    tol: Any,
    max_iter: Any,
    start: Any = None,
    trace: bool = False,
    verbose: Any = False,
    polished: bool = True,
) -> Solution:
    """`solve` without its warning, for callers that solve many problems and warn once.

    Without ``polished``, ``"auto"`` stops at ``tol`` even on a small problem.
    """
    if solver not in ("auto", *SOLVERS):
        raise ValueError(f"solver must be one of {('auto', *SOLVERS)}, got {solver!r}.")
    if trace and solver not in ("auto", "smo"):
        raise ValueError(f"trace=True needs solver='smo', got {solver!r}.")
    check_number("tol", tol, 0, strict=True)
    check_number("max_iter", max_iter, -1, integer=True)
    if start is not None and not problem.certificate(start).feasible:
        raise ValueError("start must satisfy the box and the equality constraint.")
    alpha = problem.start if start is None else np.asarray(start, dtype=float)
    alpha = snap(problem, alpha) if np.count_nonzero(alpha) else alpha.copy()
    automatic = solver == "auto" and not trace
    name = choose_solver(problem) if automatic else "smo" if trace else solver
    if name == "qp":
        qp._check(problem)
    elif problem.gram.is_psd is not True:  # the check also finds an asymmetric kernel at once
        automatic = False
    rescue = automatic and max_iter < 0 and problem.size <= RESCUE_LIMIT

    with Progress("Solving", "steps", now=verbose) as progress, np.errstate(all="ignore"):
        monitor = Monitor(problem, tol, max_iter, progress)
        monitor.trace = Trace(alpha.copy()) if trace else None
        monitor.polishing = automatic and polished and problem.size <= POLISH_LIMIT
        if rescue:
            monitor.patience = max(4000, 10 * problem.size)
        if solver == "auto" and name == "smo" and not trace:
            monitor.handover = max(_payoff.remaining() / _payoff.step_seconds(problem.size), 1)
        run = _run_hard_margin if np.count_nonzero(np.isinf(problem.C)) else _run
        alpha = run(name, problem, alpha, monitor)
        if name == "smo" and np.isfinite(monitor.handover):
            _payoff.spend(monitor.n_iter * _payoff.step_seconds(problem.size))
        monitor.handover = np.inf
        if monitor.reason == "handover":
            name, alpha = "fast", run("fast", problem, alpha, monitor)
        if monitor.polishing and monitor.reason == "tolerance":
            alpha = polish(problem, alpha, work=1e7)
        certificate = problem.certificate(alpha, tol)
        if rescue and not certificate.converged:
            other = _run("qp", problem, alpha if run is not _run else problem.start, monitor)
            if problem.certificate(other).kkt_violation < certificate.kkt_violation:
                name, alpha, certificate = "qp", other, problem.certificate(other, tol)
    b, coefficients = problem.offset(alpha), problem._coefficients(alpha)
    return Solution(alpha, b, certificate, monitor.n_iter, name, coefficients, monitor.trace)


@cache
def _module(name: str) -> ModuleType:
    return import_module(f"{__package__}.{name}".replace("fast", "fast.solver"))


def _run(name: str, problem: DualProblem, alpha: Array, monitor: Monitor) -> Array:
    """Run a solver, again if rounding in its running gradient made it stop too soon."""
    if name == "qp" and problem.kind == "regression":
        for tamer in _with_targets_drawn_in(problem):
            found = snap(problem, qp.solve(tamer, alpha.copy(), monitor))
            if problem._at(found).violation <= monitor.tol or monitor.reason == "max_iter":
                return found
    for _ in range(1 if name == "qp" else 3):
        monitor.restart()
        alpha = _module(name).solve(problem, alpha.copy(), monitor)
        if not np.isfinite(alpha).all():
            break
        alpha = snap(problem, alpha)
        if monitor.reason != "tolerance":
            break
        if problem._at(alpha).violation <= monitor.tol:
            break
    return alpha


def _with_targets_drawn_in(problem: DualProblem) -> Iterator[DualProblem]:
    """Yield the regression with its far targets clipped, less and less, as long as any is.

    An interior-point method resolves the targets only relative to the largest. A target that stays
    outside the tube has the same α however far it is, so the clipped problem may do as well.
    """
    edges = -problem.y * problem.p  # each target less ε, then plus ε
    middle = np.median(edges)
    reach = 1e4 * typical_size(edges - middle)
    while reach < np.abs(edges - middle).max():
        yield replace(problem, p=-problem.y * np.clip(edges, middle - reach, middle + reach))
        reach *= 1e3


def _run_hard_margin(name: str, problem: DualProblem, alpha: Array, monitor: Monitor) -> Array:
    """Run a solver on a dual that may be unbounded, or whose optimum may be very far away."""
    if name == "qp":
        nearest = nearest_hull_points(problem, problem.size, monitor.progress)
        return _run(name, problem, alpha if nearest is None else nearest, monitor)
    nearest = nearest_hull_points(problem, 150, monitor.progress)
    patience, monitor.patience = monitor.patience, max(2000, 4 * problem.size)
    alpha = _run(name, problem, alpha, monitor)
    refuse_if_hulls_meet(problem, alpha)
    if monitor.reason != "stalled":
        return alpha
    # SMO crawls towards a thin margin: restart it from the nearest points of the hulls.
    if nearest is None:
        nearest = nearest_hull_points(problem, qp._LIMIT // 2, monitor.progress)
    if nearest is not None:
        alpha = polish(problem, nearest, work=1e8)
        if monitor.trace is not None:
            monitor.trace = Trace(alpha.copy())
    monitor.patience = patience
    alpha = _run(name, problem, alpha, monitor)
    refuse_if_hulls_meet(problem, alpha)
    return alpha


def warn_if_unfinished(solutions: list[Solution], tol: float, max_iter: int) -> None:
    """Give one ConvergenceWarning, about the worst of the solutions that stopped short."""
    unfinished = [solution for solution in solutions if not solution.certificate.converged]
    if not unfinished:
        return
    worst = max(unfinished, key=lambda solution: solution.certificate.kkt_violation)
    cause, remedy = "progress stalled", "lower C or raise tol"
    if 0 <= max_iter <= worst.n_iter:
        cause, remedy = f"it reached max_iter={max_iter}", "raise max_iter"
    warnings.warn(
        f"Solver {worst.solver!r} stopped because {cause}, with a KKT violation of "
        f"{worst.certificate.kkt_violation:.3g} (tol={tol:g}) and a duality gap of "
        f"{worst.certificate.gap:.3g}. Consider scaling the features (StandardScaler); otherwise "
        f"{remedy}.",
        ConvergenceWarning,
        stacklevel=3,
    )
