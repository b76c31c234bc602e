"""Checkers for chapter 5, the perceptron."""

from __future__ import annotations

import warnings
from functools import partial
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from svmcourse.exercises import (
    Exercise,
    FunctionExercise,
    JudgedExercise,
    LoopExercise,
    ValueExercise,
)
from svmcourse.models import Perceptron

X4, Y4 = np.array([[1.0, 2], [-1, 1], [2, 0], [1, -1]]), np.array([1, -1, 1, -1])


def _bound(w: Any, b: float, X: Any, y: Any, lift: float = 1, weigh: float = 1) -> Any:
    squared_radius = np.max(np.sum(X**2, axis=1)) + lift
    return squared_radius * (w @ w + weigh * b**2) / np.min(y * (X @ w + b)) ** 2


def _counts(K: Any, y: Any, passes: int, lift: float = 1, signed: bool = False) -> Any:
    alpha = np.zeros(len(y), dtype=int)
    for i in list(range(len(y))) * passes:
        alpha[i] += y[i] * ((alpha * y) @ (K[i] + lift)) <= 0
    return alpha * y if signed else alpha


def _inner_products() -> list[tuple[Any, ...]]:
    line = np.array([[2.0], [1.0]])
    return [(X4 @ X4.T, Y4, 1), (X4 @ X4.T, Y4, 5), (line @ line.T, Y4[:2], 12)]


def _judge_slow_pair(answer: Any) -> str | None:
    X = np.asarray(answer, dtype=float)
    if X.shape != (2, 2) or not np.isfinite(X).all():
        return "Give two points of the plane, the positive one first."
    if np.linalg.norm(X, axis=1).max() > 1 + 1e-9:
        return "Both points must lie in the unit disc."
    if abs(np.linalg.det(X)) < 1e-12 and X[0] @ X[1] >= 0:
        return "No line through the origin separates two points of one ray."
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        updates = Perceptron(fit_intercept=False, max_iter=101).fit(X, [1, -1]).n_updates_
    if updates < 100:
        return f"The perceptron needs only {updates} on those points. Follow its updates by hand."
    return None


EXERCISES: dict[str, Exercise] = {
    "05-foot": ValueExercise(
        {"distance": -(13**0.5), "foot": [1.0, -1.0]},
        mistakes=[
            ({"distance": -13, "foot": [1, -1]}, "That is the decision value. Divide it by ‖w‖."),
            ({"distance": -1, "foot": [1, -1]}, "You divided by ‖w‖². The distance is f(x)/‖w‖."),
            ({"distance": -13 / 14**0.5, "foot": [1, -1]}, "The offset is no part of ‖w‖."),
            ({"distance": -(13**0.5), "foot": [-3, -7]}, "That point is further from the line."),
        ],
        hint="The signed distance is f(x)/‖w‖, and the nearest point is x − f(x) w/‖w‖².",
        labels=["The signed distance", "The nearest point of the line"],
        hints=[
            "Read w and b off the equation, and use Proposition 5.1.",
            "The signed distance is the decision value over ‖w‖, and b is no part of that norm. "
            "The nearest point lies along w from the given one.",
            "With w = (2, 3) and b = 1, compute f(x). The nearest point is x − f(x) w/‖w‖².",
        ],
    ),
    "05-by-hand": ValueExercise(
        {"w": [2, 2], "b": -2},
        mistakes=[
            ({"w": [2, 1], "b": -2}, "That is the order 1, 2, 3, 4. Start from x₄."),
            ({"w": [2, 0], "b": -1}, "That is one pass. Go on until a pass has no update."),
            ({"w": [1, 1], "b": 0}, "A decision value of exactly 0 counts as a mistake."),
        ],
        hint="There are six updates. The first gives w = (−1, 1) and b = −1.",
        labels=["The final weights w", "The final offset b"],
        hints=[
            "Follow Definition 5.2, and keep a table like that of Example 5.3.",
            "Update both w and b whenever yᵢf(xᵢ) ≤ 0, even if it is exactly 0. Stop only after a "
            "whole pass with no update.",
            "At the start f = 0, so x₄ = (1, −1), which is negative, gives w = (−1, 1) and b = −1.",
        ],
    ),
    "05-bound": FunctionExercise(
        _bound,
        cases=lambda: [
            (np.array([2.0, 1]), -2.0, X4, Y4),
            (np.array([1.0]), -0.05, np.array([[0], [0.1]]), np.array([-1, 1])),
        ],
        mistakes=[
            (partial(_bound, lift=0, weigh=0), "Those are r and ρ of x. Measure both on (x, 1)."),
            (partial(_bound, lift=0), "The radius must be that of the points (x, 1)."),
            (partial(_bound, weigh=0), "On (x, 1) the normal is (w, b), so b counts in its norm."),
        ],
        hint="Append a 1 to each row of X and b to w, then take (r/ρ)² with no offset.",
        hints=[
            "Theorem 5.5 is for the perceptron without offset. How does the chapter turn an "
            "offset into one more weight?",
            "Apply the theorem to the points (xᵢ, 1) and the vector (w, b). That changes both the "
            "radius and the margin.",
            "The squared radius is the largest ‖xᵢ‖² + 1. For the margin, which vector must have "
            "length 1?",
        ],
        points=2,
    ),
    "05-counts": LoopExercise(
        _counts,
        cases=_inner_products,
        mistakes=[
            (partial(_counts, lift=0), "The offset is missing: b = Σαⱼyⱼ, so use K + 1."),
            (partial(_counts, signed=True), "Those are the products αᵢyᵢ. A count goes up by 1."),
            (lambda K, y, passes: 0 * y, "Nothing moves: f = 0 must count as a mistake."),
            (lambda K, y, passes: _counts(K, y, 1), "That is one pass. Make `passes` of them."),
        ],
        hint="In each of the passes, add 1 to αᵢ if yᵢ Σⱼ αⱼyⱼ(Kᵢⱼ + 1) ≤ 0.",
        off_limits=["svmcourse.models", "sklearn.linear_model"],
        hints=[
            "After any number of updates, w and b are sums over the examples, in which αᵢ counts "
            "the updates on example i.",
            "Put those sums into f(xᵢ), so that only entries of K are left. Loop over the passes "
            "and the examples, and add 1 to αᵢ at each mistake.",
            "Start from w = Σαⱼyⱼxⱼ and b = Σαⱼyⱼ. A decision value of 0 is a mistake.",
        ],
        points=2,
    ),
    "05-slow-pair": JudgedExercise(
        [(0.05, 0.5), (0, 0.5)],
        judge=_judge_slow_pair,
        mistakes=[
            ([(0.01, 0.9), (-0.01, 0.9)], "needs only 2"),
            ([(0, 1), (0, 0.5)], "one ray"),
            ([(0.1, 1), (0, 1)], "unit disc"),
        ],
        hint="Give two points, as [(x₁, x₂), (x₁, x₂)].",
        hints=[
            "By Theorem 5.5 the margin must be small beside the radius. Try such a pair by hand, "
            "and see whether that is enough.",
            "An update on each point adds their difference to w, so progress is slow if that is "
            "short. But the difference must not itself separate them, or two updates would do.",
            "Reread the trap “The bound with an offset”, and write its two examples as points (x, "
            "1). Without an offset, scaling both changes no decision.",
        ],
        points=2,
    ),
    "05-noisy-stream": ValueExercise(
        210,
        mistakes=[
            (100, "That is the bound with no wrong label. Add 2H/ρ."),
            (200, "A wrong label can fall short by ρ + r, not just by r."),
            (155, "The factor 2 in 2H/ρ is lost."),
            (105, "A wrong label can cause further mistakes, since it moves w the wrong way."),
        ],
        hint="How far below ρ can y⟨u, x⟩ be, if ‖x‖ ≤ r? Five such shortfalls make H.",
        labels=["The bound on the number of updates"],
        hints=[
            "Go through the proof of Theorem 5.5. Which of its two inequalities used separability?",
            "After t updates, bound ⟨u, w⟩ from below with H, and ‖w‖ from above as before. "
            "Remove the square root by the inequality of the arithmetic and geometric means.",
            "An update adds to ⟨u, w⟩ at least ρ less that example's shortfall. For the number, "
            "ask how negative y⟨u, x⟩ can be when ‖x‖ ≤ r.",
        ],
        points=3,
    ),
}
