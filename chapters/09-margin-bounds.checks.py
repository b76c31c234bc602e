"""Checkers for chapter 9, margin bounds."""

from __future__ import annotations

from itertools import product
from typing import Any

import numpy as np

from svmcourse.exercises import Exercise, FunctionExercise, JudgedExercise, ValueExercise

_DEVIATION = np.sqrt(np.log(20) / 2)


def _classifiers() -> list[tuple[Any, ...]]:
    """Classifiers with ‖w‖ ≠ 1, and examples that are wrong, right but close, and right by far."""
    X, y = np.array([[1, 0], [0.25, 0], [-1, 0], [0.5, 0.5]]), np.array([1, 1, -1, -1])
    return [
        (np.array([4.0, 0]), 0.5, X, y, 1.0, 0.5, 0.05),
        (np.array([0.3, 0.4]), -0.1, np.tile(3 * X, (50, 1)), np.tile(y, 50), 3.0, 0.6, 0.1),
    ]


def _guarantee(*, rescale: bool = True, margin: bool = True, factor: int = 4) -> Any:
    """The bound of Corollary 9.9, or that bound with one step left out."""

    def bound(w: Any, b: float, X: Any, y: Any, r: float, rho: float, delta: float) -> Any:
        margins, m = y * (X @ w + b) / (np.linalg.norm(w) if rescale else 1), len(y)
        close = np.mean(margins < (rho if margin else 0))
        return close + factor * r / (rho * np.sqrt(m)) + np.sqrt(np.log(1 / delta) / (2 * m))

    return bound


def _judge_shattered(answer: Any) -> str | None:
    X = np.asarray(answer, dtype=float)
    if X.ndim != 2 or len(X) != 4 or not np.isfinite(X).all():
        return "Give four rows of numbers, one for each point."
    if np.linalg.norm(X, axis=1).max() > 1.002:
        return "A point lies outside the unit ball."
    # A margin ρ needs ‖Σyᵢxᵢ‖ ≥ 4ρ. With ρ = ½ for all y, that forces orthonormal points.
    labellings = np.array(list(product((1, -1), repeat=4)))
    limits = np.linalg.norm(labellings @ X, axis=1) / 4
    if limits.min() < 0.498:
        labels = tuple(labellings[limits.argmin()].tolist())
        return f"With the labels {labels}, no unit w has a margin above {limits.min():.3g}."
    return None


def _massart(log_count: float, factor: float = 1.0) -> float:
    return float((factor * np.sqrt(2 * log_count) + _DEVIATION) / np.sqrt(1000))


_LOG_COUNTS = np.log(1001), 3 * np.log(1000 * np.e / 3)

EXERCISES: dict[str, Exercise] = {
    "09-two-points": ValueExercise(
        (2.5, 2.0),
        mistakes=[
            ((5.0, 4.0), "The factor 1/m is lost, and m = 2."),
            ((2.5, 2.5), "√(tr K)/m is only an upper bound. Average the norms, not their squares."),
            ((2.5, 3.5), "That is the best pattern of signs. Average over all four."),
            ((0.0, 0.0), "w is chosen after the signs: the supremum is inside the expectation."),
        ],
        hint="For each pattern of signs, the best unit w attains ‖σ₁x₁ + σ₂x₂‖/2.",
        remark="Orthogonal points are the easiest to fit with noise.",
        labels=["The complexity for (3, 0) and (0, 4)", "The complexity for (3, 0) and (4, 0)"],
        hints=[
            "The equality in Proposition 9.3 has already taken the supremum over w.",
            "There are four patterns of signs. Average the length of σ₁x₁ + σ₂x₂ over them, and "
            "divide by m.",
            "Opposite patterns give the same length, so you need only ‖x₁ + x₂‖ and ‖x₁ − x₂‖.",
        ],
    ),
    "09-sample-size": ValueExercise(
        (45046, 169941),
        mistakes=[
            (
                (40000, 160000),
                "The term in δ is lost. It falls as 1/√m too, so add the numerators.",
            ),
            ((45046, 90092), "The offset doubles r/ρ, and m grows as its square."),
            ((45045, 169940), "Round up, or the bound stays just above 0.1."),
            ((212.24, 412.24), "Those are the values of √m."),
        ],
        hint="Both terms are multiples of 1/√m. Solve for √m, square it, and round up.",
        labels=["The least m without an offset", "The least m with an offset"],
        hints=[
            "Use Theorem 9.7, and Corollary 9.9 for the offset.",
            "Both terms after the margin error are multiples of 1/√m. Solve for √m, square it, "
            "and round up only at the end.",
            "Without an offset you need (2r/ρ + √(ln(1/δ)/2))/√m ≤ 0.1.",
        ],
    ),
    "09-guarantee": FunctionExercise(
        _guarantee(),
        cases=_classifiers,
        mistakes=[
            (
                _guarantee(rescale=False),
                "Divide the decision values by ‖w‖ to compare them with ρ.",
            ),
            (_guarantee(margin=False), "You counted errors. Count all examples with margin < ρ."),
            (_guarantee(factor=2), "That is the bound with no offset. With one, r becomes 2r."),
        ],
        hint="Add R̂_ρ, 4r/(ρ√m) and √(ln(1/δ)/(2m)).",
        off_limits=["svmcourse.theory.margin_bound"],
        hints=[
            "Corollary 9.9 is Theorem 9.7 with 2r in place of r, and it speaks only of functions "
            "with ‖w‖ ≤ 1.",
            "Rescale the decision function first. Then add the margin error of Definition 9.1, "
            "the capacity term and the confidence term.",
            "Start with margins = y * (X @ w + b) / np.linalg.norm(w).",
        ],
        points=2,
    ),
    "09-support-budget": ValueExercise(
        (17, 141),
        mistakes=[
            ((100, 500), "That uses s/m, which bounds an average over samples and has no δ."),
            ((18, 142), "Those are the first counts that miss. Give the last that succeed."),
        ],
        hint="Evaluate compression_bound(1000, s, 0.05) for s = 1, …, 999.",
        labels=[
            "The most support vectors for a risk of at most 0.1",
            "The most support vectors for a risk of at most ½",
        ],
        hints=[
            "The bound of Theorem 9.10 grows with s, and cannot be solved for s in closed form.",
            "Evaluate it for every s below m, and take the last s at which it meets the target.",
            "The bound is (s ln(em/s) + ln(m/δ))/(m − s). Try s = np.arange(1, 1000).",
        ],
    ),
    "09-shatter": JudgedExercise(
        np.eye(4),
        judge=_judge_shattered,
        mistakes=[
            (2 * np.eye(4), "outside the unit ball"),
            ([[1, 0], [0, 1], [-1, 0], [0, -1]], "no unit w has a margin above 0."),
            (np.eye(4) / 2, "no unit w has a margin above 0.25"),
        ],
        hint="Give an array with four rows, and as many columns as you need.",
        hints=[
            "The assumption bounds the Rademacher complexity from below, and Proposition 9.3 "
            "bounds it from above.",
            "Take the signs σ as the labels, and average the n inequalities. For the example, ask "
            "when the bounds of Proposition 9.3 are attained.",
            "You want ‖Σσᵢxᵢ‖ to be the same for all signs, as in Exercise 9.1. The points need "
            "not lie in the plane.",
        ],
        points=2,
    ),
    "09-massart": ValueExercise(
        tuple(_massart(n) for n in _LOG_COUNTS),
        mistakes=[
            (
                tuple(_massart(n, 2) for n in _LOG_COUNTS),
                "The 0–1 loss is (1 − yh)/2, and that ½ cancels the 2 of Theorem 9.5.",
            ),
            (
                tuple(float(np.sqrt(n / 500)) for n in _LOG_COUNTS),
                "That is the complexity alone. Add √(ln(1/δ)/(2m)).",
            ),
        ],
        hint="ε = √(2 ln N/m) + √(ln(1/δ)/(2m)), and Sauer's lemma gives ln N ≤ v ln(em/v).",
        labels=["ε for thresholds", "ε for VC dimension 3"],
        hints=[
            "Call the maximum M. Jensen's inequality bounds exp(t E M), and a maximum of positive "
            "numbers is at most their sum.",
            "Bound each of the N terms by independence and Hoeffding's lemma, take logarithms, "
            "and choose the best t. Then apply Theorem 9.5 to the 0–1 loss.",
            "The 0–1 loss is (1 − y h(x))/2. What does that factor ½ do to the term 2 Rad of "
            "Theorem 9.5?",
        ],
        points=3,
    ),
    "09-radius-margin": ValueExercise(
        1000,
        mistakes=[
            (100, "The ratio r/ρ is squared, and the bound must be 0.1, not 1."),
            (10_000, "The bound falls as 1/m, not as 1/√m."),
            (999, "That is m − 1, the number that the SVM is trained on. Give m."),
        ],
        hint="Solve (r/ρ)²/m = 0.1.",
        remark="It has no logarithm and no δ, because it bounds only the expected risk.",
        labels=["The m that brings the bound to 0.1"],
        hints=[
            "Compare two optimal values of the dual: with example i, and without it.",
            "Each of the two changes of αᵢ gives a feasible point, and so one inequality between "
            "those values. Then bound Σαᵢ = ‖w‖², and take expectations as in Theorem 9.11.",
            "Adding t to αᵢ adds t(1 − yᵢ⟨w, xᵢ⟩) − ½t²‖xᵢ‖² to D.",
        ],
        points=3,
    ),
}
