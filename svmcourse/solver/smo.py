"""Sequential minimal optimisation, written to be read beside chapter 10.

Minimise ½αᵀQα + pᵀα, where Qᵢⱼ = yᵢyⱼKᵢⱼ, subject to Σyᵢαᵢ = Δ and 0 ≤ α ≤ C. For a classifier,
p = −1 and Δ = 0. The smallest move that keeps the equality changes two variables,

    αᵢ ← αᵢ + yᵢt,    αⱼ ← αⱼ − yⱼt,

and along it the objective is a parabola in t, whose minimum we can write down. The pair is chosen
by the second-order rule of Fan, Chen and Lin (2005).

Call it as ``svmcourse.solver.solve(problem, solver="smo")``.
"""

import numpy as np

from .._utils.samples import Array
from ._monitor import Monitor
from ._problem import DualProblem


def solve(problem: DualProblem, alpha: Array, monitor: Monitor) -> Array:
    """Improve the feasible point ``alpha``, two variables at a time, until the monitor stops us."""
    y, C = problem.y, problem.C
    K_diag = problem.gram.diag[problem.index]
    flat = 1e-16 * np.abs(K_diag) + 1e-150  # stands in for a curvature that is not positive
    gradient = problem.gradient(alpha)

    while True:
        # 1. b[i] is the offset that would put point i exactly on the margin. The KKT conditions
        #    hold when no point that can go up has a larger one than a point that can go down.
        b = -y * gradient
        can_go_up, can_go_down = problem.movable(alpha, b)  # b matters only with two equalities
        b_up = np.where(can_go_up, b, -np.inf)
        b_down = np.where(can_go_down, b, np.inf)
        i = int(b_up.argmax())
        violation = b_up[i] - b_down.min()
        if monitor.should_stop(alpha, gradient, violation):
            return alpha

        # 2. Pair i with the j whose parabola dips lowest: it gains slope² / (2 curvature).
        K_i = problem.row(i)
        slope = np.maximum(b[i] - b_down, 0)
        curvature = np.maximum(K_diag[i] + K_diag - 2 * K_i, flat[i])  # ‖φ(xᵢ) − φ(xⱼ)‖²
        j = int((slope**2 / curvature).argmax())

        # 3. Go to the bottom of the parabola, unless αᵢ or αⱼ reaches a bound of the box first.
        bound_i = C[i] if y[i] > 0 else 0.0
        bound_j = 0.0 if y[j] > 0 else C[j]
        room_i, room_j = abs(bound_i - alpha[i]), abs(bound_j - alpha[j])
        unclipped = slope[j] / curvature[j]
        t = min(unclipped, room_i, room_j)
        alpha[i] = bound_i if t == room_i else alpha[i] + y[i] * t
        alpha[j] = bound_j if t == room_j else alpha[j] - y[j] * t

        # 4. Two rows of K bring the whole gradient up to date.
        gradient += t * y * (K_i - problem.row(j))
        monitor.record(i, j, t, t < unclipped, alpha, gradient)
