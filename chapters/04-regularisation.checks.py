"""Checkers for chapter 4, regularisation."""

from __future__ import annotations

from typing import Any

import numpy as np

from svmcourse.exercises import Exercise, FunctionExercise, ValueExercise


def _regressions() -> list[tuple[Any, ...]]:
    rng = np.random.default_rng(0)
    tiny = np.array([[1.0], [2.0]]), np.array([1.0, 3.0]), 0.5
    return [
        tiny,
        *((rng.normal(size=(m, d)), rng.normal(size=m), 0.3) for m, d in [(8, 3), (4, 5)]),
    ]


def _ridge(X: Any, y: Any, diagonal: float) -> Any:
    return np.linalg.solve(X.T @ X + diagonal * np.eye(X.shape[1]), X.T @ y)


def _mean_of(y: Any) -> float:
    return float(np.mean(y))


def _validations() -> list[tuple[Any, ...]]:
    return [
        (_mean_of, np.array([0.0, 1, 2, 5]), 2),
        (_mean_of, np.array([3.0, 1, 4, 1, 5, 9]), 3),
        (np.median, np.array([2.0, 7, 1, 8, 2, 8, 1, 8]), 4),
    ]


def _cross_validate(learn: Any, y: Any, folds: int, train: Any = np.delete) -> float:
    parts = np.split(np.arange(len(y)), folds)
    return float(np.mean([(y[part] - learn(train(y, part))) ** 2 for part in parts]))


EXERCISES: dict[str, Exercise] = {
    "04-srm": ValueExercise(
        {"k": 2, "bound": 0.4473},
        mistakes=[
            ({"k": 4, "bound": 0.4901}, "That class has the least R̂. Add the penalties first."),
            ({"k": 2, "bound": 0.4371}, "Class k gets the share δ/(k(k + 1)), not all of δ."),
            ({"k": 2, "bound": 0.2773}, "That is the penalty alone. The bound is R̂ + ε."),
        ],
        hint="Minimise R̂ + ε, where class k has v = 2k and the failure probability δ/(k(k + 1)).",
        labels=["The k that SRM chooses", "The bound on the risk"],
        hints=[
            "By Definition 4.1, SRM minimises the empirical risk plus a penalty, and by Theorem "
            "4.2 that total is the bound.",
            "Make a table of the four totals. Each class has its own VC dimension, and "
            "its own share of δ.",
            "The penalty of class k is √(2v ln(em/v)/m) + √(ln(1/δₖ)/(2m)), with v = 2k and δₖ = "
            "δ/(k(k + 1)).",
        ],
        points=2,
    ),
    "04-shrink": ValueExercise(
        {"ridge": [1.5, -0.4, 0.1], "lasso": [2.5, -0.3, 0.0], "all_zero": 6.0},
        mistakes=[
            (
                {"ridge": [1.5, -0.4, 0.1], "lasso": [2, 0, 0], "all_zero": 3},
                "The threshold is λ/2, since the squared error has no ½ in front.",
            ),
            (
                {"ridge": [1.5, -0.4, 0.1], "lasso": [3, -0.8, 0], "all_zero": 6},
                "The lasso also moves the weights that it keeps, by λ/2 towards zero.",
            ),
            (
                {"ridge": [1.5, -0.4, 0.1], "lasso": [2.5, -0.3, -0.3], "all_zero": 6},
                "A weight stops at zero, and does not cross it.",
            ),
        ],
        hint="Ridge divides every weight by 1 + λ, and the lasso soft-thresholds it.",
        labels=[
            "The ridge solution",
            "The lasso solution",
            "The least λ at which the lasso's solution is zero",
        ],
        hints=[
            "Standardised, uncorrelated features are the case of Proposition 4.4, which treats "
            "each weight by itself.",
            "Ridge multiplies every weight by one factor. The lasso moves each towards zero by "
            "one amount, and stops there.",
            "The lasso gives sign(zⱼ) max(0, |zⱼ| − λ/2). Which weight is the last to vanish as λ "
            "grows?",
        ],
    ),
    "04-ridge": FunctionExercise(
        lambda X, y, lam: _ridge(X, y, len(y) * lam),
        cases=_regressions,
        mistakes=[
            (_ridge, "Our loss is a mean, so the diagonal gets mλ. Yours is the ridge of a sum."),
            (
                lambda X, y, lam: _ridge(X, y, 2 * len(y) * lam),
                "Both terms of the gradient have a factor 2, which cancels.",
            ),
            (
                lambda X, y, lam: np.linalg.solve(X.T @ X + len(y) * lam, X.T @ y),
                "You added mλ to every entry. It belongs on the diagonal only: use np.eye.",
            ),
        ],
        hint="Set the gradient (2/m)Xᵀ(Xw − y) + 2λw to zero.",
        off_limits=["sklearn.linear_model", "sklearn.kernel_ridge", "svmcourse.models"],
        hints=[
            "The objective is a convex quadratic in w, so its minimiser is where the gradient is "
            "zero.",
            "Collect the terms in w into a linear system, taking care of the factor 1/m, and use "
            "np.linalg.solve. For uniqueness, show that its matrix is positive definite.",
            "The gradient is (2/m)Xᵀ(Xw − y) + 2λw.",
        ],
        points=2,
    ),
    "04-bias-variance": ValueExercise(
        {"bias2": 0.25, "variance": 0.1, "best": 0.4},
        mistakes=[
            (
                {"bias2": 0.25, "variance": 0.2, "best": 0.4},
                "Dividing an estimate by 1 + λ divides its variance by (1 + λ)².",
            ),
            (
                {"bias2": 0.5, "variance": 0.1, "best": 0.4},
                "That is the size of the bias: square it.",
            ),
            (
                {"bias2": 0.25, "variance": 0.1, "best": 0.0},
                "λ = 0 has no bias, but a small λ removes more variance than it adds in bias².",
            ),
        ],
        hint=(
            "The estimate has mean μ/(1 + λ), and the sample mean has variance σ²/m. Write both "
            "terms as functions of λ, and minimise their sum."
        ),
        labels=[
            "The squared bias at λ = 1",
            "The variance at λ = 1",
            "The λ that minimises their sum",
        ],
        hints=[
            "The two terms are those of Theorem 4.5. What does dividing a random variable by a "
            "constant do to its mean, and to its variance?",
            "Write both as functions of λ, add them, and set the derivative to zero.",
            "The sample mean has expectation μ and variance σ²/m, so the bias is μ/(1 + λ) − μ.",
        ],
        points=2,
    ),
    "04-cross-validate": FunctionExercise(
        _cross_validate,
        cases=_validations,
        mistakes=[
            (
                lambda learn, y, folds: _cross_validate(learn, y, folds, lambda y, part: y),
                "You train on all of y, so this is the training error. Leave the fold out.",
            ),
            (
                lambda learn, y, folds: _cross_validate(learn, y, folds, np.take),
                "You train on the fold that you test on. Train on all the others.",
            ),
            (
                lambda learn, y, folds: folds * _cross_validate(learn, y, folds),
                "Average the errors of the folds; you have added them.",
            ),
        ],
        hint=(
            "For each fold, learn from the others and square the errors on that fold. np.split and "
            "np.delete help."
        ),
        off_limits=[
            "sklearn.model_selection.cross_val_score",
            "sklearn.model_selection.cross_validate",
            "sklearn.model_selection.cross_val_predict",
        ],
        hints=[
            "Each value must be predicted once, by a learner that has not seen its fold.",
            "For each fold, call learn on the other values, and square the errors of that one "
            "number on the fold. Average them all.",
            "Start with parts = np.split(np.arange(len(y)), folds). Then np.delete(y, part) "
            "leaves one fold out.",
        ],
        points=2,
    ),
    "04-hinge-excess": ValueExercise(
        0.16,
        mistakes=[
            (0.26, "True, but weaker. The least hinge risk is 2R*, and only the excess counts."),
            (0.06, "That bounds the excess over the Bayes risk. Add R*."),
        ],
        hint="Put the two numbers into the inequality, and solve it for R.",
        labels=["The largest risk if R* = 0.1 and H(f) = 0.26"],
        hints=[
            "Fix x, and write the expected hinge loss there in terms of η and the number f(x). "
            "Proposition 4.6 gives its minimiser.",
            "A wrong sign at x adds |2η − 1| to the risk there. Show that it adds at "
            "least as much to the expected hinge loss.",
            "The expected hinge loss at x is η max(0, 1 − f) + (1 − η) max(0, 1 + f). Use max(0, "
            "t) ≥ t on both terms.",
        ],
        points=3,
    ),
}
