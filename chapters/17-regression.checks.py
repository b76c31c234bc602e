"""Checkers for chapter 17, support vector regression."""

from __future__ import annotations

from typing import Any

import numpy as np

from svmcourse.exercises import Exercise, FunctionExercise, ValueExercise
from svmcourse.kernels import Gaussian

_K = Gaussian(0.5)(np.c_[[0.0, 1.0, 2.5, 3.0]])
_Y = np.array([1.0, 2.0, -0.5, 0.3])
_SLACKS = [0, 0.4, 2.5, 0]


def _dual(beta: Any, K: Any, y: Any, epsilon: float) -> Any:
    return y @ beta - epsilon * np.abs(beta).sum() - beta @ K @ beta / 2


def _coefficients(K: Any, y: Any, penalty: float) -> Any:
    return np.linalg.solve(K + penalty * np.eye(len(y)), y)


def _left_out(K: Any, y: Any, penalty: float) -> Any:
    inverse = np.linalg.inv(K + penalty * np.eye(len(y)))
    return inverse @ y / np.diag(inverse)


EXERCISES: dict[str, Exercise] = {
    "17-residuals": ValueExercise(
        {"slacks": _SLACKS, "beta": [0.0, 2.0, -2.0, 0.0]},
        mistakes=[
            (
                {"slacks": _SLACKS, "beta": [0, -2, 2, 0]},
                "The signs are reversed: an example above the tube has α* = C, so β = +C.",
            ),
            (
                {"slacks": [0, 0.9, 3, 0], "beta": [0, 2, -2, 0]},
                "A slack variable is measured from the edge of the tube: subtract ε.",
            ),
            (
                {"slacks": _SLACKS, "beta": [0, 0.8, -5, 0]},
                "Outside the tube |β| equals C, however large the slack.",
            ),
        ],
        hint="Compare each |y − f| with ε, then read Corollary 17.3 backwards.",
        labels=["The four total slacks", "The four dual coefficients β"],
        hints=[
            "Definition 17.1 gives the slack variables, and Corollary 17.3 the coefficients.",
            "Compare each |y − f| with ε. Strictly inside the tube, and strictly outside it, only "
            "one row of the table fits.",
            "The total slack is max(0, |y − f| − ε), and a non-zero β has the sign of its "
            "residual.",
        ],
    ),
    "17-cheap-slack": ValueExercise(
        {"w": 0.2, "b": [0.5, 1.1]},
        mistakes=[
            ({"w": 0.5, "b": [0.5, 0.5]}, "That needs |β| = ¼, which breaks the box constraint."),
            ({"w": 0.2, "b": [0.3, 1.3]}, "That suits the middle point. Check the outer two."),
            ({"w": 0.2, "b": [0, 1.6]}, "The outer points must be on or outside the tube: use ε."),
        ],
        hint="Try β = (−C, 0, C), and ask what Corollary 17.3 demands of each residual.",
        labels=["The slope w", "The lower and upper ends of the interval of optimal b"],
        hints=[
            "Does the solution of Example 17.4 still obey the bound |βᵢ| ≤ C?",
            "Take the largest t that the bound allows. No support vector is then free, so "
            "Corollary 17.3 gives three conditions on b, and no equation.",
            "With β = (−t, 0, t) you have w = 2t, and the residuals are yᵢ − wxᵢ − b.",
        ],
        points=2,
    ),
    "17-dual-objective": FunctionExercise(
        _dual,
        cases=lambda: [
            (np.array([0.5, 1.0, -1.0, -0.5]), _K, _Y, 0.2),
            (np.array([-0.3, 0.0, 0.3]), _K[:3, :3], _Y[1:], 1.0),
        ],
        mistakes=[
            (
                lambda beta, K, y, epsilon: _dual(beta, K, y, 0),
                "The ε term is missing. It multiplies Σ|βᵢ|, whereas Σβᵢ is zero.",
            ),
            (
                lambda beta, K, y, epsilon: _dual(beta, K, y, -epsilon),
                "The ε term has the wrong sign: subtract it.",
            ),
            (
                lambda beta, K, y, epsilon: _dual(beta, 2 * K, y, epsilon),
                "The quadratic term has lost its ½.",
            ),
        ],
        hint="Rewrite each of the three terms of D with αᵢ* − αᵢ = βᵢ and αᵢ* + αᵢ = |βᵢ|.",
        off_limits=["svmcourse.solver"],
        hints=[
            "Of the three terms of D in Theorem 17.2, only one is not yet in terms of β.",
            "Both multipliers of a pair are non-negative, and one is zero. Write their sum in "
            "terms of their difference.",
            "Try βᵢ = 3, and then βᵢ = −3. What are αᵢ* and αᵢ in each case?",
        ],
    ),
    "17-units": ValueExercise(
        {"epsilon": 200, "C": 1000, "lambda": 1},
        mistakes=[
            (
                {"epsilon": 200, "C": 1, "lambda": 1},
                "The norm term grows a millionfold and the loss a thousandfold, so C must change.",
            ),
            (
                {"epsilon": 200, "C": 0.001, "lambda": 1},
                "The loss grows less than the norm term does, so C must rise.",
            ),
            (
                {"epsilon": 200, "C": 1000, "lambda": 0.001},
                "Both terms of kernel ridge are squares, so they grow alike.",
            ),
        ],
        hint="Multiply y, w and b by 1,000, and see what happens to each term of the objective.",
        labels=["New ε of SVR", "New C of SVR", "New λ of kernel ridge"],
        hints=[
            "The same forecasts in the new units mean that w, b and the residuals all grow as y "
            "does.",
            "The minimiser is kept if every term of the objective grows by the same factor. Check "
            "each term of Definition 17.1, and of Theorem 17.5.",
            "If y is multiplied by c, then ‖w‖² is multiplied by c². What happens to a slack "
            "variable, and to a squared residual?",
        ],
        points=2,
    ),
    "17-known-at-midnight": ValueExercise(
        {"b", "d"},
        mistakes=[
            ({"a", "b", "d"}, "At midnight, 17:30 on the coming day has not happened yet."),
            ({"b", "c", "d"}, "Wednesday's mean contains the very value to be forecast."),
            ({"b", "d", "e"}, "The mean of all twelve weeks contains the test weeks."),
        ],
        hint="For each one, find the latest reading that goes into it.",
        labels=["The letters of those that may be inputs"],
        hints=[
            "An input must be known when the forecast is made. It is not enough that it comes "
            "before the target.",
            "For each candidate, find the latest reading that goes into it, by way of any mean "
            "too, and compare that with the midnight at which Wednesday begins.",
        ],
    ),
    "17-leave-one-out": FunctionExercise(
        _left_out,
        cases=lambda: [(_K, _Y, 0.5), (_K[:3, :3], _Y[1:], 2.0)],
        mistakes=[
            (
                lambda K, y, penalty: penalty * _coefficients(K, y, penalty),
                "Those are the training residuals, for which each point helped to predict itself.",
            ),
            (
                lambda K, y, penalty: _coefficients(K, y, penalty) * (np.diag(K) + penalty),
                "The diagonal of the inverse is not the inverse of the diagonal.",
            ),
            (
                lambda K, y, penalty: y - _left_out(K, y, penalty),
                "Those are the predictions. Return the residuals.",
            ),
        ],
        hint="Invert A = K + λI once. The formula needs A⁻¹y and the diagonal of A⁻¹.",
        off_limits=["svmcourse.models", "sklearn.kernel_ridge", "sklearn.linear_model"],
        hints=[
            "Apply Theorem 17.5 to the smaller fit, and pad its coefficients c′ with a zero in "
            "place i.",
            "Show that Ac′ agrees with y except in entry i, where it falls short by the residual "
            "that you want. Multiply by A⁻¹, and read entry i.",
            "For j ≠ i, (Ac′)ⱼ = yⱼ. In code, one call of np.linalg.inv serves all the examples.",
        ],
        points=3,
    ),
}
