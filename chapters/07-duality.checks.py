"""Checkers for chapter 7, duality."""

from __future__ import annotations

from typing import Any

import numpy as np

from svmcourse.exercises import Exercise, FunctionExercise, JudgedExercise, ValueExercise

# The worked example of chapter 6.
X6 = np.array([[1.0, 2], [2, 1], [3, 3], [0, 0], [-1, -1], [-3, 1]])
Y6 = np.array([1, 1, 1, -1, -1, -1])

ALPHA6 = np.array([2, 2, 0, 4, 0, 0]) / 9


def _multipliers() -> list[tuple[Any, ...]]:
    K, alpha = X6 @ X6.T, np.array([0.1, 0, 0.2, 0.1, 0.1, 0.1])
    return [(ALPHA6, K, Y6), (alpha, K, Y6), (alpha[2:], K[2:, 2:] / 2, Y6[2:])]


def _unconstrained_multipliers() -> list[tuple[Any, ...]]:
    return [(alpha + 0.1 * (y > 0) * len(y), K, y) for alpha, K, y in _multipliers()]


def _dual(alpha: Any, K: Any, y: Any) -> Any:
    return alpha.sum() - (alpha * y) @ K @ (alpha * y) / 2


def _solved_samples() -> list[tuple[Any, ...]]:
    """The worked example in several orders, with solver dust on the zeros, and at another scale."""
    orders = [[0, 1, 2, 3, 4, 5], [3, 0, 1, 2, 4, 5], [2, 5, 4, 3, 1, 0]]
    X = np.add(X6, [1.0, 0.0])
    K = X @ X.T
    cases = [(ALPHA6[order], K[np.ix_(order, order)], Y6[order]) for order in orders]
    alpha, K, y = cases[-1]
    X = 2 * X6 + [0.0, 3.0]
    return [*cases, (alpha + 1e-10, K, y), (ALPHA6 / 4, X @ X.T, Y6)]


def _margin(alpha: Any) -> Any:
    return 1 / np.sqrt(alpha.sum())


def _offset(alpha: Any, K: Any, y: Any, pick: Any = np.argmax) -> Any:
    s = pick(alpha)
    return y[s] - (alpha * y) @ K[s]


def _judge_other_solution(answer: Any) -> str | None:
    alpha, X, y = np.asarray(answer, dtype=float), np.vstack([X6, [3, 0]]), np.r_[Y6, 1]
    if alpha.shape != (7,) or not np.isfinite(alpha).all():
        return "Give seven multipliers, one for each point."
    if alpha.min() < -1e-6:
        return "Multipliers cannot be negative."
    if alpha[[2, 4, 5]].max() > 1e-4:  # an interior-point solver leaves dust on the zeros
        return "Points 3, 5 and 6 have yᵢf(xᵢ) > 1, so complementary slackness makes their α zero."
    if abs(alpha @ y) > 2e-3:
        return f"Stationarity in b fails: Σαᵢyᵢ = {alpha @ y:.3g}, and it must be 0."
    if not np.allclose(w := (alpha * y) @ X, 2 / 3, atol=5e-3):
        return f"Your α gives w = ({w[0]:.3g}, {w[1]:.3g}), but w is unique and still (⅔, ⅔)."
    # The solutions have α₂ = 2/9 − 2α₇. Without that fall in α₂, an α₇ is within the tolerance.
    if alpha[6] <= max(1e-6, abs(alpha[1] - 2 / 9 + 2 * alpha[6])):
        return "Within rounding, that is the old solution. The question asks for α₇ > 0."
    return None


EXERCISES: dict[str, Exercise] = {
    "07-impostor": ValueExercise(
        {"w": [1.5, 1.5], "dual": -0.25},
        mistakes=[
            ({"w": [1.5, 1.5], "dual": -2.5}, "The ½ is lost: D = Σαᵢ − ½‖w‖²."),
            ({"w": [1.5, 1.5], "dual": 2.25}, "That is ½‖w‖², which equals D only at the optimum."),
            ({"w": [1.5, 1.5], "dual": 0.25}, "That is −D, the form handed to a minimiser."),
            ({"w": [2 / 3, 2 / 3], "dual": 4 / 9}, "Those belong to the true optimum, not this α."),
        ],
        hint="Compute w = Σαᵢyᵢxᵢ first, then D = Σαᵢ − ½‖w‖².",
        remark="Even α = 0 does better.",
        labels=["The weights w(α)", "The dual objective D(α)"],
        hints=[
            "Use Definition 7.1. Its double sum is ‖w(α)‖².",
            "Compute w(α) = Σαᵢyᵢxᵢ, then D = Σαᵢ − ½‖w(α)‖². For the two reasons, try a very "
            "simple feasible α, and the conditions of Theorem 7.4.",
            "Only three terms are left: w(α) = ½x₁ + ½x₂ − x₄.",
        ],
    ),
    "07-three-points": ValueExercise(
        {"alpha": [2.5, 0.5, 2.0], "b": -1.0},
        mistakes=[
            ({"alpha": [1, 0.2, 0.8], "b": -1}, "Those are the hull weights. Scale by 2/‖p − q‖²."),
            ({"alpha": [2.5, 2, 0.5], "b": -1}, "Swap the last two: p is nearer to (0, 1)."),
            ({"alpha": [-2.5, 0.5, 2], "b": -1}, "Those are the products αᵢyᵢ. Each αᵢ is ≥ 0."),
            ({"alpha": [1.25, 0.25, 1], "b": -1}, "A factor 2 is lost: α = 2λ/‖p − q‖²."),
        ],
        hint=(
            "Project the origin on the segment from (2, 0) to (0, 1). Scale the hull weights to "
            "get α, and take b from a support vector."
        ),
        labels=["The multipliers α₁, α₂, α₃", "The offset b"],
        hints=[
            "The proof of Theorem 7.3 builds α from the closest points of the two convex hulls.",
            "Write each closest point as a weighted mean of its class. Multiply the weights by "
            "2/Δ², where Δ is the distance between the hulls, and take b from a support vector.",
            "The negative hull is the origin. Minimise the squared length of λ(2, 0) + (1 − λ)(0, "
            "1) over λ.",
        ],
        points=2,
    ),
    "07-dual-objective": FunctionExercise(
        _dual,
        cases=_multipliers,
        mistakes=[
            (lambda a, K, y: a.sum() - (a * y) @ K @ (a * y), "The quadratic term has lost its ½."),
            (lambda a, K, y: a.sum() - a @ K @ a / 2, "The labels are missing from αᵢαⱼyᵢyⱼKᵢⱼ."),
            (lambda a, K, y: (a * y) @ K @ (a * y) / 2 - a.sum(), "That is −D: reverse the sign."),
            (
                lambda a, K, y: a @ y - (a * y) @ K @ (a * y) / 2,
                "The linear term is Σαᵢ, with no labels in it.",
            ),
        ],
        hint=(
            "D has a linear term in α and a quadratic one, which is built from βᵀKβ with β = α * y."
        ),
        off_limits=["svmcourse.solver"],
        hints=[
            "In Definition 7.1, the inner products are the entries of K.",
            "The double sum is a quadratic form in the products αᵢyᵢ, so it needs no loop.",
            "Start with beta = alpha * y. The quadratic form of a vector v is v @ K @ v.",
        ],
    ),
    "07-recover": FunctionExercise(
        lambda a, K, y: (_margin(a), _offset(a, K, y)),
        cases=_solved_samples,
        mistakes=[
            (
                lambda a, K, y: (2 * _margin(a), _offset(a, K, y)),
                "That is the width 2/‖w‖. The margin is half of it.",
            ),
            (
                lambda a, K, y: (_margin(a) ** 2, _offset(a, K, y)),
                "Σαᵢ is the square of ‖w‖: take its root.",
            ),
            (
                lambda a, K, y: (_margin(a), _offset(a, K, y, pick=lambda a: 0)),
                "You took b from the first example. It must come from a support vector.",
            ),
            (
                lambda a, K, y: (_margin(a), _offset(a, K, y, lambda a: np.flatnonzero(a > 0)[0])),
                "A solver returns 1e-10 where it means 0, so α > 0 is not a safe test. "
                "Take the largest α.",
            ),
            (
                lambda a, K, y: (_margin(a), 1 - (a * y) @ K[a.argmax()]),
                "You used f(xₛ) = 1. A support vector has f(xₛ) = yₛ, which may be −1.",
            ),
            (
                lambda a, K, y: (_margin(a), -_offset(a, K, y)),
                "The sign of b is reversed: b = yₛ − ⟨w, xₛ⟩.",
            ),
        ],
        hint="Put w = Σαᵢyᵢxᵢ into ‖w‖² and into f(xₛ) = yₛ, and only inner products are left.",
        off_limits=["svmcourse.solver", "svmcourse.models", "sklearn.svm"],
        hints=[
            "Stationarity in Theorem 7.4 writes w in terms of the examples, and Corollary 7.6 "
            "gives ‖w‖².",
            "The margin is 1/‖w‖. Any support vector has f(xₛ) = yₛ, which gives b. Which example "
            "is surely a support vector, whatever the rounding?",
            "Start from ⟨w, xₛ⟩ = ΣαᵢyᵢKᵢₛ.",
        ],
        points=2,
    ),
    "07-another-solution": JudgedExercise(
        [1 / 3, 0, 0, 4 / 9, 0, 0, 1 / 9],
        judge=_judge_other_solution,
        mistakes=[
            ([*ALPHA6, 0], "asks for α₇ > 0"),
            ([*ALPHA6, 0.0015], "the old solution"),
            ([*ALPHA6, 0.1], "Stationarity in b"),
            ([2 / 9, 0, 0, 4 / 9, 0, 0, 2 / 9], "w is unique"),
            ([0, 0, 0.1, 0.2, 0, 0, 0.1], "complementary slackness"),
        ],
        hint="Give a list of seven numbers.",
        hints=[
            "Compute f(x₇) for the old solution. Where does the new point lie?",
            "By Theorem 7.4 you need α ≥ 0, zero off the margin boundaries, with Σαᵢyᵢ = 0 and "
            "Σαᵢyᵢxᵢ equal to the old w.",
            "Write the closest point of the positive hull, (3/2, 3/2), as a weighted mean of x₁ "
            "and x₇. Then scale the weights as before.",
        ],
        points=2,
    ),
    "07-price": ValueExercise(
        (2.3**2 / 9, 4 / 9 * 1.3),
        mistakes=[
            ((2 * 2.3**2 / 9, 4 / 9 * 1.3), "The objective is ½‖w‖²: the ½ is lost."),
            ((2.3**2 / 9, 4 / 9 + 0.3 * 2 / 9), "The multiplier of constraint 4 is α₄ = 4/9."),
            ((4 / 9 * 1.3, 2.3**2 / 9), "Give the exact value first, and the bound second."),
        ],
        hint=(
            "The same three constraints stay active, and f now rises by 2.3 from x₄ to x₁. The "
            "bound needs only p* and α₄."
        ),
        labels=["The new optimal value p*(0.3)", "The lower bound p* + α₄t"],
        hints=[
            "The identity in Theorem 7.2 is pure algebra. Apply it to the old α, and any (w, b) "
            "that meets the new constraints.",
            "Bound term j of its sum from below, and the other terms by 0. For the exact value, "
            "add up the active constraints so that b cancels.",
            "Adding constraint 1, constraint 2 and twice constraint 4 now gives 3(w₁ + w₂) ≥ 4 + "
            "2t. Example 7.7 has p* and α₄.",
        ],
        points=3,
    ),
    "07-penalised-offset": FunctionExercise(
        lambda a, K, y: (_dual(a, K + 1, y), a @ y),
        cases=_unconstrained_multipliers,
        mistakes=[
            (
                lambda a, K, y: (_dual(a, K, y), a @ y),
                "The terms in b no longer vanish, since Σαᵢyᵢ is now b and not 0.",
            ),
            (
                lambda a, K, y: (_dual(a, K - 1, y), a @ y),
                "You kept ½b² and dropped −bΣαᵢyᵢ. Together they make −½b².",
            ),
            (
                lambda a, K, y: (_dual(a, K + 1, y), -a @ y),
                "The sign of b is reversed: ∂L/∂b = b − Σαᵢyᵢ.",
            ),
        ],
        hint="Set ∂L/∂w and ∂L/∂b to zero, and put both w and b back into L.",
        hints=[
            "Follow the derivation of Definition 7.1. Only the part that concerns b is new.",
            "Set the derivatives of the Lagrangian in w and in b to zero. The second now "
            "determines b, so substitute both.",
            "The Lagrangian is ½‖w‖² + ½b² + Σαᵢ(1 − yᵢ(⟨w, xᵢ⟩ + b)).",
        ],
        points=2,
    ),
}
