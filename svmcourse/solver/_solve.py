"""Choose a solver, run it, and certify what it returns."""

import warnings
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from .._utils.parameters import check_choice, check_number
from .._utils.samples import Array
from . import qp
from ._certificate import Certificate
from ._driver import SOLVERS, rescue, run
from ._monitor import Monitor
from ._polish import polish, snap
from ._problem import DualProblem
from ._trace import Trace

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
        Computed from α and the data, not from the solver's own sums.
    n_iter : int
        SMO steps or interior-point iterations.
    solver : str
        The solver that produced α.
    coefficients : ndarray
        One weight for each sample: αᵢyᵢ, or αᵢ* − αᵢ in regression.
    trace : Trace or None
        SMO's steps, if they were asked for.
    scores : ndarray
        The decision value f(xᵢ) of each sample.
    margin : float
        ρ = 1/‖w‖, as `DualProblem.margin` gives it.
    """

    alpha: Array
    b: float
    certificate: Certificate
    n_iter: int
    solver: str
    coefficients: Array = field(repr=False)
    trace: Trace | None = field(repr=False)
    scores: Array = field(repr=False)
    margin: float = field(repr=False)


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

    The same arguments give the same answer, whatever has run before.

    Parameters
    ----------
    problem : DualProblem
    solver : {"auto", "qp", "smo", "fast"}
        ``"qp"`` is cvxopt, exact but dense; ``"smo"`` is the readable SMO; ``"fast"`` is compiled.
        ``"auto"`` is ``"fast"``, except that on a small problem it polishes the answer, and turns
        to ``"qp"`` if SMO stalls.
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
    method = Method(solver, tol, max_iter, verbose)
    solution = method.solve(problem, start, trace)
    method.warn_if_unfinished([solution])
    return solution


@dataclass(frozen=True)
class Method:
    """The options of `solve`, for a caller that solves many problems and warns once.

    Without ``polished``, ``"auto"`` stops at ``tol`` even on a small problem.
    """

    solver: str
    tol: float
    max_iter: int
    verbose: Any
    polished: bool = True

    def __post_init__(self) -> None:
        check_choice("solver", self.solver, ("auto", *SOLVERS))
        check_number("tol", self.tol, 0, strict=True)
        check_number("max_iter", self.max_iter, -1, integer=True)

    def solve(self, problem: DualProblem, start: Any = None, trace: bool = False) -> Solution:
        """`solve`, without its warning."""
        name = self._named(problem, trace)
        problem = replace(problem, gram=problem.gram._afresh())
        if name == "qp":
            qp.check_convexity(problem)
        elif problem.gram.is_psd is not True and name == "auto":  # also finds an asymmetric kernel
            name = "fast"
        alpha = _first_point(problem, start)
        monitor = Monitor(problem, self.tol, self.max_iter, self.verbose)
        monitor.trace = Trace(alpha.copy()) if trace else None
        with closing(monitor), np.errstate(all="ignore"):
            if name == "auto":
                name, alpha = self._run_automatically(problem, alpha, monitor)
            else:
                alpha = run(name, problem, alpha, monitor)
            return Solution(
                alpha,
                problem.offset(alpha),
                problem.certificate(alpha, self.tol),
                monitor.n_iter,
                name,
                problem._coefficients(alpha),
                monitor.trace,
                problem.scores(alpha),
                problem.margin(alpha),
            )

    def _named(self, problem: DualProblem, trace: bool) -> str:
        """Return the solver that is asked for, unless it cannot take a problem of this shape."""
        if trace and self.solver not in ("auto", "smo"):
            raise ValueError(f"trace=True needs solver='smo', got {self.solver!r}.")
        name = "smo" if trace else self.solver
        count = len(problem.equalities)
        if count != 1 and not (count and name == "smo" and np.isfinite(problem.C).all()):
            raise ValueError(f"solver={name!r} cannot take a problem with {count} equalities.")
        if name == "qp":
            qp.check_size(problem)
        return name

    def _run_automatically(
        self, problem: DualProblem, alpha: Array, monitor: Monitor
    ) -> tuple[str, Array]:
        """Run ``"fast"``, then polish or rescue its answer. Return who found α, and α."""
        monitor.polishing = self.polished and problem.size <= POLISH_LIMIT
        rescuable = self.max_iter < 0 and problem.size <= RESCUE_LIMIT
        if rescuable:
            monitor.patience = max(4000, 10 * problem.size)
        alpha = run("fast", problem, alpha, monitor)
        if monitor.polishing and monitor.reason == "tolerance":
            alpha = polish(problem, alpha, work=1e7)
        if rescuable and not (first := problem.certificate(alpha, self.tol)).converged:
            other = rescue(problem, alpha, monitor)
            if problem.certificate(other).kkt_violation < first.kkt_violation:
                return "qp", other
        return "fast", alpha

    def warn_if_unfinished(self, solutions: list[Solution]) -> None:
        """Give one ConvergenceWarning, about the worst of the solutions that stopped short."""
        unfinished = [solution for solution in solutions if not solution.certificate.converged]
        if not unfinished:
            return
        worst = max(unfinished, key=lambda solution: solution.certificate.kkt_violation)
        cause, remedy = "progress stalled", "lower C or raise tol"
        if 0 <= self.max_iter <= worst.n_iter:
            cause, remedy = f"it reached max_iter={self.max_iter}", "raise max_iter"
        warnings.warn(
            f"Solver {worst.solver!r} stopped because {cause}, with a KKT violation of "
            f"{worst.certificate.kkt_violation:.3g} (tol={self.tol:g}) and a duality gap of "
            f"{worst.certificate.gap:.3g}. Consider scaling the features (StandardScaler); "
            f"otherwise {remedy}.",
            ConvergenceWarning,
            stacklevel=3,
        )


def _first_point(problem: DualProblem, start: Any) -> Array:
    if start is not None and not problem.certificate(start).feasible:
        raise ValueError("start must satisfy the box and the equality constraint.")
    alpha = problem.start if start is None else np.asarray(start, dtype=float)
    return snap(problem, alpha) if np.count_nonzero(alpha) else alpha.copy()
