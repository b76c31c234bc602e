"""Checkers for chapter 12, positive definite kernels."""

from __future__ import annotations

from typing import Any

import numpy as np

from svmcourse.exercises import Exercise, FunctionExercise, JudgedExercise, ValueExercise

_FEATURES = np.array([[1.0, 2, 0], [3, 0, 1], [0, 0.5, 0.5], [2, 2, 2]])
_SETS = np.array([[1.0, 1, 0, 0], [0, 1, 1, 1], [1, 0, 0, 0]])


def _grams() -> list[tuple[Any, ...]]:
    return [(rows @ rows.T,) for rows in (_FEATURES[:2], _FEATURES)]


def _judge_counterexample(answer: Any) -> str | None:
    x, c = (np.asarray(answer[key], dtype=float) for key in ("x", "c"))
    if x.ndim != 1 or x.shape != c.shape or not x.size or not np.isfinite([x, c]).all():
        return "Give a list of numbers x, and one coefficient in c for each of them."
    K = 1 - np.abs(x[:, None] - x)
    value = c @ K @ c
    if value < -1e-12 * np.abs(c) @ np.abs(K) @ np.abs(c):  # beyond rounding, at any scale of c
        return None
    if np.ptp(x) <= 2 + 1e-9:
        return "On an interval of length 2 this function is a kernel. Spread the points further."
    return f"Those points can work, but your c gives cᵀKc = {value:.4g}, which is not negative."


def _series(A: Any, terms: int, first: int = 0, complement: bool = True) -> Any:
    n, rest = A.shape[1], 1 - A if complement else A
    return A @ A.T / n * sum((rest @ rest.T / n) ** j for j in range(first, terms + first))


EXERCISES: dict[str, Exercise] = {
    "12-kernel-or-not": ValueExercise(
        {"a", "c", "e"},
        mistakes=[
            ({"a", "e"}, "You left out (c): cos(x − z) takes negative values, but so does xz."),
            ({"c", "e"}, "You left out (a): write min(x, z) as an integral of two indicators."),
            ({"a", "b", "c", "e"}, "Not (b): positive entries do not make a matrix semidefinite."),
            ({"a", "c", "d", "e"}, "Not (d): look at k(x, x) for x = π/2."),
            ({"a", "c"}, "You left out (e): it has the form g(x) g(z)."),
        ],
        hint="To refute one, try a single point, then two. To prove one, look for features.",
        labels=["The letters of those that are kernels"],
        hints=[
            "By Theorem 12.2, a feature map proves that a function is a kernel, and one Gram "
            "matrix with cᵀKc < 0 refutes it.",
            "To refute, test k(x, x) ≥ 0 on one point, and k(x, z)² ≤ k(x, x)k(z, z) on two. To "
            "prove, split the formula into products of a function of x and the same function of "
            "z.",
            "The addition formulae expand both cosines. A feature may also be a function of t, "
            "such as the indicator of t ≤ x, with an integral as the inner product.",
        ],
        points=2,
    ),
    "12-witness": JudgedExercise(
        {"x": [0, 3], "c": [1, 1]},
        judge=_judge_counterexample,
        mistakes=[
            ({"x": [0, 1], "c": [1, 1]}, "Spread the points"),
            ({"x": [0, 3], "c": [1, -1]}, "not negative"),
            ({"x": [0, 3], "c": [1]}, "one coefficient"),
        ],
        hint='Give a dict such as {"x": [0, 1], "c": [1, -1]}.',
        hints=[
            "Two points are enough. What does the Cauchy–Schwarz inequality demand of a kernel?",
            "Here k(x, x) = 1, so look for two points with |k(x, z)| > 1. Then choose the signs "
            "of c so that the cross term is negative.",
            "For two points, cᵀKc = c₁² + c₂² + 2c₁c₂k(x₁, x₂).",
        ],
    ),
    "12-norm": ValueExercise(
        (3.0, 1.5),
        mistakes=[
            ((5, 1.5), "k(0, ·) and k(1, ·) are not orthogonal: there is a cross term."),
            ((4, 1.5), "The cross term occurs twice, once for (0, 1) and once for (1, 0)."),
            ((7, 1.5), "The second coefficient is −1, so the cross term is negative."),
            ((3**0.5, 1.5), "That is the norm. The question asks for its square."),
        ],
        hint="‖w‖² = cᵀKc, and the reproducing property turns the inner product into a value of w.",
        labels=["The squared norm ‖w‖²", "The inner product ⟨w, k(0, ·)⟩"],
        hints=[
            "Use the reproducing property of Definition 12.2b: ⟨k(x, ·), k(z, ·)⟩ = k(x, z).",
            "Expand both inner products by linearity. For the bound on |w(x)|, use the "
            "Cauchy–Schwarz inequality.",
            "With c = (2, −1), ‖w‖² = cᵀKc, where the entry off the diagonal is exp(−ln 2).",
        ],
    ),
    "12-normalise": FunctionExercise(
        lambda K: K / np.sqrt(np.outer(np.diag(K), np.diag(K))),
        cases=_grams,
        mistakes=[
            (
                lambda K: K / np.outer(np.diag(K), np.diag(K)),
                "The square root is missing: Kᵢᵢ is a squared length.",
            ),
            (lambda K: K / np.diag(K), "That scales the columns alone, and symmetry is lost."),
            (lambda K: K / K.max(), "One common factor is not enough: each point has its length."),
        ],
        hint="Entry (i, j) is divided by the lengths of both φ(xᵢ) and φ(xⱼ).",
        off_limits=["svmcourse.kernels.Kernel.normalized"],
        hints=[
            "The normalised kernel is the inner product of feature vectors that are scaled to "
            "length 1.",
            "Find the lengths from the diagonal of K. Entry (i, j) is divided by two of them.",
            "Start with lengths = np.sqrt(np.diag(K)). np.outer makes a matrix of products.",
        ],
    ),
    "12-centre": FunctionExercise(
        lambda K: K - K.mean(axis=0) - K.mean(axis=1, keepdims=True) + K.mean(),
        cases=_grams,
        mistakes=[
            (lambda K: K - K.mean(axis=0), "That centres one argument only. Centre both."),
            (
                lambda K: K - K.mean(axis=0) - K.mean(axis=1, keepdims=True),
                "The term ⟨μ, μ⟩, the mean of all the entries, must be added back.",
            ),
            (
                lambda K: K - 2 * K.mean(axis=0) + K.mean(),
                "Both means were taken from the columns. Use keepdims=True for the row means.",
            ),
            (lambda K: K - K.mean(), "That centres the entries, and not the features."),
        ],
        hint="Expand ⟨φ(xᵢ) − μ, φ(xⱼ) − μ⟩ into four terms.",
        off_limits=["svmcourse.kernels.Kernel.centered", "sklearn.preprocessing.KernelCenterer"],
        hints=[
            "The centred features are φ(xᵢ) − μ, where μ is the mean of the feature vectors.",
            "Expand ⟨φ(xᵢ) − μ, φ(xⱼ) − μ⟩ into four terms, each an entry of K or a mean of "
            "entries. What do the centred features add up to?",
            "⟨φ(xᵢ), μ⟩ is the mean of row i of K.",
        ],
        points=2,
    ),
    "12-jaccard": FunctionExercise(
        _series,
        cases=lambda: [(_SETS, 1), (_SETS, 2), (_SETS, 30), (_SETS[:2, :3], 3)],
        mistakes=[
            (lambda A, terms: _series(A, terms, first=1), "The series starts at the power 0."),
            (lambda A, terms: _series(A, terms + 1), "One term too many: stop at terms − 1."),
            (
                lambda A, terms: _series(A, terms, complement=False),
                "The series is in the elements that neither set has: use 1 − A.",
            ),
        ],
        hint="|A ∪ B| is n minus the number of elements in neither set. Powers act entry by entry.",
        hints=[
            "The size of an intersection is an inner product of indicator vectors. Can you write "
            "the union by way of an intersection too?",
            "Write |A ∪ B| = n(1 − u), expand 1/(1 − u) as a geometric series, and use Theorem "
            "12.5. Powers of a kernel act entry by entry.",
            "Here u is the fraction of the elements that lie in neither set. The rows of 1 - A "
            "are the complements.",
        ],
        points=3,
    ),
}
