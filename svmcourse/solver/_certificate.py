"""How good a dual point is, judged from α and the data alone."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from .._utils.matrices import typical_size
from .._utils.samples import Array

if TYPE_CHECKING:
    from ._problem import DualProblem

_GROSS = 0.01  # a rounding error in the decision values that no tolerance should overlook


@dataclass(frozen=True)
class Certificate:
    """dual ≤ optimum ≤ primal: a bracket on the optimal value, and the distance from KKT.

    The bracket is a proof only if ``feasible`` and ``convex`` are both True.

    Attributes
    ----------
    primal : float
        ½‖w‖² + C Σξᵢ at the (w, b) that α gives. If that separates the data and does better once
        rescaled so that every ξᵢ = 0, the rescaled value (for one class, b is moved instead).
        Infinite if C = ∞ and the data is not separated.
    dual : float
        The dual objective at α, in the form that is maximised: Σαᵢ − ½‖w‖² for classification.
    gap : float
        ``primal - dual``.
    kkt_violation : float
        The largest rate at which a feasible move of two multipliers raises the dual, which is
        LIBSVM's stopping criterion. If larger: how far α is from feasible, or the rounding error
        of the decision values once that exceeds 0.01.
    converged : bool
        Whether α is feasible and ``kkt_violation <= tol``.
    convex : bool or None
        Whether the Gram matrix is positive semidefinite; None if it is too large to check.
    feasible : bool
        Whether α satisfies the box and the equality constraint.

    Examples
    --------
    >>> from svmcourse.solver import DualProblem
    >>> problem = DualProblem.classification([[1, 3], [3, 9]], [-1, 1], C=10)
    >>> guess = problem.certificate([0.25, 0.25])
    >>> guess.dual, guess.primal, guess.converged
    (0.375, 0.5, False)
    """

    primal: float
    dual: float
    gap: float
    kkt_violation: float
    converged: bool
    convex: bool | None
    feasible: bool


class Point:
    """An α with its gradient, and what the KKT conditions say about the two.

    Each variable has a value of b at which its constraint is active. Those that can go up put a
    lower bound on b and those that can go down an upper one; the bounds cross unless α is optimal.

    Attributes
    ----------
    free : ndarray
        The positions of the variables strictly inside the box.
    violation : float
        By how much the bounds on b cross, in the problem's unit.
    offset : float
        b: the mean over free support vectors, or else the midpoint of its interval.
    """

    def __init__(self, problem: DualProblem, alpha: Array, gradient: Array) -> None:
        self.alpha, self.gradient = alpha, gradient
        up, down = problem.movable(alpha)
        wanted = -problem.y * gradient
        lowest = float(wanted[up].max(initial=-np.inf))
        highest = float(wanted[down].min(initial=np.inf))
        self.violation = max(lowest - highest, 0.0) / problem.unit
        (self.free,) = (up & down).nonzero()
        if len(self.free):
            self.offset = float(wanted[self.free].sum()) / len(self.free)
        else:
            ends = [end for end in (lowest, highest) if math.isfinite(end)]
            self.offset = sum(ends) / len(ends) if ends else 0.0


def objectives(problem: DualProblem, point: Point) -> tuple[float, float]:
    """Return the primal and dual values."""
    alpha, gradient, b = point.alpha, point.gradient, point.offset
    half_norm = float(alpha.dot(gradient - problem.p)) / 2  # ½‖w‖²
    counted = problem.C > 0
    excess = (gradient + problem.y * b)[counted]  # yᵢf(xᵢ) − 1, in classification
    broken = excess < 0
    primal = half_norm + problem.total * b - problem.C[counted][broken].dot(excess[broken])
    if problem.kind == "classification" and (margin := 1 + excess.min()) > 1e-6:
        primal = min(primal, half_norm / margin**2)
    elif problem.kind == "one_class":
        primal = min(primal, half_norm + problem.total * (b - excess.min()))
    return float(primal), -half_norm - float(problem.p.dot(alpha))


def _blur(problem: DualProblem, alpha: Array) -> float:
    """Return the rounding error of f, in the problem's unit, if it is gross; else 0.

    Far from the origin, K can round to a matrix for which a useless α is exactly optimal.
    """
    precision, diagonal = 2.0**-53 / problem.unit, np.abs(problem.gram.diag)
    if not precision * alpha.sum() * diagonal.max() > _GROSS:
        return 0.0
    weights = problem._coefficients(alpha)
    length = np.linalg.norm(weights * np.sqrt(diagonal))
    blur = float(precision * length * typical_size(diagonal[weights != 0]) ** 0.5)
    return blur if blur > _GROSS else 0.0


def certify(problem: DualProblem, point: Point, tol: float) -> Certificate:
    """Judge a point whose gradient was computed from the kernel."""
    alpha = point.alpha
    primal, dual = objectives(problem, point)
    outside = np.maximum(-alpha, alpha - problem.C).max()
    breach = max(outside, abs(problem.y.dot(alpha) - problem.total))
    breach = float(breach / (max(np.abs(alpha).sum(), problem.total) or 1.0))
    feasible = breach <= 1e-9
    worst = max(point.violation, _blur(problem, alpha), 0.0 if feasible else breach)
    converged = feasible and bool(worst <= tol)
    return Certificate(primal, dual, primal - dual, worst, converged, problem.gram.is_psd, feasible)
