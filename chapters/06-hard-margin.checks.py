"""Checkers for chapter 6, the maximum-margin hyperplane."""

from __future__ import annotations

from typing import Any

import numpy as np

from svmcourse import SVC
from svmcourse.exercises import Exercise, FunctionExercise, JudgedExercise, ValueExercise

# The worked example, which chapters 7 and 8 take up again.
X6 = np.array([[1.0, 2], [2, 1], [3, 3], [0, 0], [-1, -1], [-3, 1]])
Y6 = np.array([1, 1, 1, -1, -1, -1])


def _separators() -> list[tuple[Any, ...]]:
    lines = [([3.0, 4.0], -7.0), ([1.0, 1.0], -0.5), ([0.2, 0.1], -0.3)]
    mirrored = np.array([-1.0, -2.0]), 5.0, 2 * X6 + 1, -Y6
    return [*((np.array(w), b, X6, Y6) for w, b in lines), mirrored]


def _functional(w: Any, b: float, X: Any, y: Any) -> Any:
    return np.min(y * (X @ w + b))


def _judge_intruder(answer: Any) -> str | None:
    point = np.asarray(answer, dtype=float)
    if point.shape != (2,) or not np.isfinite(point).all():
        return "Give one point, as a pair of coordinates."
    if point.sum() >= 1.5:
        return "The SVM does not put that point on the negative side: f(x) must be < 0."
    model = SVC(kernel="linear", C=np.inf, solver="qp").fit(np.vstack([X6, point]), [*Y6, -1])
    if point.sum() <= 0:
        return "That point has f(x) ≤ −1, so it meets its constraint and nothing moves."
    if 2 * model.margin_ >= 1.5:
        return (
            f"The width only falls to {2 * model.margin_:.3f}. "
            "Go nearer to the segment that joins (1, 2) and (2, 1)."
        )
    return None


EXERCISES: dict[str, Exercise] = {
    "06-distance": ValueExercise(
        3 / 5,
        mistakes=[
            (3.0, "That is the functional margin. Divide by ‖w‖ to get a distance."),
            (3 / 25, "You divided by ‖w‖². A distance needs ‖w‖."),
            (3 / np.sqrt(74), "You counted b in the norm. The normal is w = (3, 4) alone."),
            (6 / 5, "That is the width 2ρ. The margin ρ is measured from the line."),
            (1 / 5, "ρ = 1/‖w‖ holds only in canonical form, and this line is not in it."),
            (-14 / 5, "Multiply each decision value by its label before taking the minimum."),
        ],
        hint="Compute yᵢf(xᵢ) for all six points, take the smallest, and divide by ‖w‖.",
        remark="That is 57% of the maximum margin.",
        labels=["The geometric margin ρ"],
        hints=[
            "Use Definition 6.1. This pair (w, b) is not in canonical form.",
            "Compute yᵢf(xᵢ) for all six points, take the smallest, and divide it by ‖w‖.",
            "For x₁ = (1, 2), which is positive, y₁f(x₁) = 3·1 + 4·2 − 7. The offset is no part "
            "of ‖w‖.",
        ],
    ),
    "06-two-points": ValueExercise(
        {"w": [0.2, 0.4], "b": -1.0},
        mistakes=[
            ({"w": [2, 4], "b": -10}, "The right line, but not canonical: scale it to f(x₊) = 1."),
            ({"w": [0.1, 0.2], "b": -0.5}, "A factor 2 is lost: f climbs from −1 to +1, by 2."),
            ({"w": [-0.2, -0.4], "b": 1}, "The sign is reversed: w points to the positive class."),
            ({"w": [0.2, 0.4], "b": 1}, "We write f = ⟨w, x⟩ + b, so b has the other sign."),
        ],
        hint="Subtract the two constraints, and take the shortest w left. Either one then gives b.",
        labels=["The weights w", "The offset b"],
        hints=[
            "By Theorem 6.4 each margin boundary contains an example, so both constraints hold "
            "with equality.",
            "Subtract the two equations to remove b. By the Cauchy–Schwarz inequality, which way "
            "does the shortest w that is left point?",
            "You have ⟨w, x₊ − x₋⟩ = 2. Try w = c(x₊ − x₋), find c, and get b from either "
            "equation.",
        ],
        points=2,
    ),
    "06-canonical": FunctionExercise(
        lambda w, b, X, y: (w / _functional(w, b, X, y), b / _functional(w, b, X, y)),
        cases=_separators,
        mistakes=[
            (
                lambda w, b, X, y: (w / _functional(w, b, X, y), b),
                "You rescaled w but not b, which moves the hyperplane.",
            ),
            (
                lambda w, b, X, y: (w / np.linalg.norm(w), b / np.linalg.norm(w)),
                "That makes ‖w‖ = 1. Canonical form makes the functional margin 1.",
            ),
            (
                lambda w, b, X, y: (w / np.min(X @ w + b), b / np.min(X @ w + b)),
                "The labels are missing: the functional margin is the least of yᵢf(xᵢ).",
            ),
            (
                lambda w, b, X, y: (w * _functional(w, b, X, y), b * _functional(w, b, X, y)),
                "You multiplied by the functional margin. Divide by it.",
            ),
        ],
        hint="Divide both w and b by the functional margin, which is the least of yᵢf(xᵢ).",
        hints=[
            "By Definition 6.3, the canonical pair has a functional margin of 1.",
            "Multiplying w and b by one positive number keeps the hyperplane, and multiplies the "
            "functional margin by that number.",
            "Start with y * (X @ w + b), which holds yᵢf(xᵢ) for every example.",
        ],
    ),
    "06-units": ValueExercise(
        {"w": [1 / 3, 1 / 3], "b": -2.0},
        mistakes=[
            ({"w": [1 / 3, 1 / 3], "b": -1}, "w is right, but the shift changes b."),
            ({"w": [1 / 3, 1 / 3], "b": 0}, "The shift enters b with a minus sign."),
            ({"w": [1 / 3, 1 / 3], "b": -3}, "Use the new w, not the old one, to shift b."),
            ({"w": [4 / 3, 4 / 3], "b": -5}, "A margin twice as wide has a w half as long."),
        ],
        hint="Ask for the new f at the point 2x + (3, 0) to equal the old f at x.",
        labels=["The new weights w", "The new offset b"],
        hints=[
            "A shift and a uniform scaling carry the maximum-margin hyperplane along with the "
            "points.",
            "In canonical form, the new function must give each moved point the decision value "
            "that the old function gave the old point.",
            "Ask for ⟨w′, 2x + (3, 0)⟩ + b′ = ⟨w, x⟩ + b for all x, with the w and b of Example "
            "6.5. Compare the terms in x, then the constants.",
        ],
        points=2,
    ),
    "06-intruder": JudgedExercise(
        (0.7, 0.7),
        judge=_judge_intruder,
        mistakes=[((1, 1), "negative side"), ((-2, 1), "nothing moves"), ((0.2, 0.2), "only")],
        hint="Give one point, as a pair of coordinates.",
        remark="A point that was already classified correctly has moved the line.",
        hints=[
            "The constraints of Theorem 6.4 ask for more than a correct sign.",
            "A negative example changes the solution if −1 < f(x) < 0. The new width is the "
            "distance between the convex hulls of the two classes.",
            "Try a point (t, t) on the diagonal. How far is it from the segment that joins (1, 2) "
            "and (2, 1)?",
        ],
        points=2,
    ),
    "06-box-margin": FunctionExercise(
        lambda w, b, X, y: _functional(w, b, X, y) / np.abs(w).sum(),
        cases=lambda: [*_separators(), (np.array([3.0, -4.0]), -7.0, X6 * [1, -1], Y6)],
        mistakes=[
            (
                lambda w, b, X, y: _functional(w, b, X, y) / np.linalg.norm(w),
                "That is the Euclidean margin. A corner of the box reaches further than the ball.",
            ),
            (
                lambda w, b, X, y: _functional(w, b, X, y) / np.abs(w).max(),
                "The box is an ℓ∞ ball, but w is measured in the dual norm, which is another one.",
            ),
            (
                lambda w, b, X, y: _functional(w, b, X, y) / w.sum(),
                "Take absolute values: each coordinate can be pushed in its own worst direction.",
            ),
        ],
        hint="How large can ⟨w, u⟩ be when every |uⱼ| ≤ t? Compare that with the least yᵢf(xᵢ).",
        hints=[
            "Follow the proof of Proposition 6.2, with a box in place of the ball.",
            "Find the perturbation u, with every |uⱼ| ≤ t, that lowers yᵢf(xᵢ + u) the most. Each "
            "coordinate can be chosen by itself.",
            "Start from yᵢf(xᵢ + u) = yᵢf(xᵢ) + yᵢΣwⱼuⱼ. How negative can one term of the sum be?",
        ],
        points=3,
    ),
}
