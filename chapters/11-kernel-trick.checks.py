"""Checkers for chapter 11, the kernel trick."""

from __future__ import annotations

from math import comb
from typing import Any

import numpy as np

from svmcourse.exercises import Exercise, FunctionExercise, JudgedExercise, ValueExercise
from svmcourse.kernels import Gaussian, Polynomial

_POINTS = np.array([[1.0, 2], [-1, 0.5], [0, 0], [3, -2], [0.5, 1.5], [2, 0], [0, -1]])


def _quadratic_map(x: Any, linear: float, cross: float, constant: float = 1) -> list[float]:
    return [constant, linear * x[0], linear * x[1], x[0] ** 2, cross * x[0] * x[1], x[1] ** 2]


def _judge_map(phi: Any) -> str | None:
    if not callable(phi):
        return "Pass the function itself, without calling it: its name and no brackets."
    results = [phi(x.copy()) for x in _POINTS]
    if results[0] is None:
        return "Your function returns None: is its return statement missing?"
    features = np.array([np.ravel(result) for result in results], dtype=float)
    got, inner = features @ features.T, _POINTS @ _POINTS.T
    cross = np.outer(*[_POINTS.prod(axis=1)] * 2)
    want = (inner + 1) ** 2
    lengths = np.sqrt(np.outer(want.diagonal(), want.diagonal()))

    def gives(K: Any) -> bool:
        return bool(np.all(np.abs(got - K) <= 6e-3 * lengths))  # 1.41 will do for √2

    if gives(want):
        return None
    if gives(inner**2):
        return "That is a map for ⟨x, z⟩². The +1 brings in the linear terms and a constant."
    if gives(want - 1):
        return "The constant feature is missing: k(0, 0) = 1."
    if any(gives(want - a * inner - b * cross) for a, b in [(1, 1), (1, 0), (0, 1)]):
        return "The monomials are right, but a term that occurs twice needs the weight √2."
    if gives(want + 2 * inner + 2 * cross):
        return "A weight is squared in the inner product, so use √2 and not 2."
    i, j = np.unravel_index(np.argmax(np.abs(got - want) / lengths), want.shape)
    x, z = (", ".join(f"{entry:g}" for entry in _POINTS[k]) for k in (i, j))
    return (
        f"For x = ({x}) and z = ({z}), your features "
        f"give {got[i, j]:.4g} and the kernel {want[i, j]:.4g}."
    )


def _models() -> list[tuple[Any, ...]]:
    alpha, y = np.array([0.5, 1.0, 1.5]), np.array([1, 1, -1])
    kernels = Polynomial(2, offset=1), Gaussian(0.5)
    other = _POINTS[:3], _POINTS[5:], y[:0:-1], alpha[[1, 1]], -1.0, kernels[1]
    return [*((_POINTS[3:5], _POINTS[:3], y, alpha, 0.25, k) for k in kernels), other]


def _pairs() -> list[tuple[Any, ...]]:
    return [
        (Gaussian(0.5), _POINTS[:2], _POINTS[2:5]),
        (Polynomial(2, offset=1), _POINTS[3:], _POINTS[:3]),
    ]


def _squared_distances(k: Any, X: Any, Z: Any, factor: float = 2) -> Any:
    return k.diag(X)[:, None] - factor * k(X, Z) + k.diag(Z)


EXERCISES: dict[str, Exercise] = {
    "11-feature-map": JudgedExercise(
        lambda x: _quadratic_map(x, 2**0.5, 2**0.5),
        judge=_judge_map,
        mistakes=[
            (lambda x: _quadratic_map(x, 1, 1), "needs the weight √2"),
            (lambda x: _quadratic_map(x, 2, 2), "use √2 and not 2"),
            (lambda x: _quadratic_map(x, 0, 2**0.5, 0), "a map for ⟨x, z⟩²"),
            (lambda x: _quadratic_map(x, 2**0.5, 2**0.5, 0), "constant feature is missing"),
        ],
        hint="The function takes one point x = (x[0], x[1]) and returns a list of numbers.",
        hints=[
            "By Definition 11.1, you must write k(x, z) as a sum of terms, each a function of x "
            "times the same function of z.",
            "Expand the square. Each monomial gives a feature, and its coefficient is shared "
            "equally between x and z.",
            "Start from (x₁z₁ + x₂z₂ + 1)². A term c·g(x)g(z) gives the feature √c·g(x).",
        ],
    ),
    "11-dimensions": ValueExercise(
        (comb(12, 3), comb(13, 3)),
        mistakes=[
            ((1000, 1331), "That counts ordered products, so each monomial appears several times."),
            ((120, 176), "A coordinate may be repeated within a monomial, as in a square."),
            ((286, 220), "The other way round: the constant adds the lower degrees."),
            ((220, 285), "The constant monomial counts too."),
        ],
        hint="Count the ways to share 3 among 10 exponents, then among 11.",
        labels=["Monomials behind ⟨x, z⟩³", "Monomials behind (⟨x, z⟩ + 1)³"],
        hints=[
            "Proposition 11.4 counts both.",
            "A monomial is a way to share the degree among the coordinates, in no order. The "
            "constant acts as one more coordinate.",
            "There are “d + p − 1 choose p” ways to share p among d exponents.",
        ],
    ),
    "11-xor": ValueExercise(
        {"alpha": 1 / 8, "b": 0.0, "f(2, 3)": 6.0},
        mistakes=[
            ({"alpha": 1 / 9, "b": 0, "f(2, 3)": 16 / 3}, "Count the off-diagonal entries, all 1."),
            ({"alpha": 1 / 12, "b": 0, "f(2, 3)": 4}, "The entries of K enter with signs yᵢyⱼ."),
            ({"alpha": 1 / 8, "b": 0, "f(2, 3)": -6}, "The sign is reversed: (1, 1) is positive."),
        ],
        hint=(
            "Write f = Σαᵢyᵢk(xᵢ, ·) + b with four equal multipliers. Ask for f = yᵢ at one point "
            "of each class, then evaluate f."
        ),
        labels=["The common multiplier α", "The offset b", "The decision value f(2, 3)"],
        hints=[
            "Write out the Gram matrix. By symmetry, all four points are support vectors.",
            "Write f as in Theorem 11.2, with one unknown α. Asking for f(xᵢ) = yᵢ at a point of "
            "each class gives two equations in α and b.",
            "k(xᵢ, xᵢ) = (2 + 1)², and two different points have an inner product of 0 or −2.",
        ],
        points=2,
    ),
    "11-score": FunctionExercise(
        lambda Z, X, y, alpha, b, k: k(Z, X) @ (alpha * y) + b,
        cases=_models,
        mistakes=[
            (
                lambda Z, X, y, alpha, b, k: k(Z, X) @ alpha + b,
                "The labels are missing: a negative support vector enters with a minus sign.",
            ),
            (lambda Z, X, y, alpha, b, k: k(Z, X) @ (alpha * y), "The offset b is missing."),
            (
                lambda Z, X, y, alpha, b, k: np.sign(k(Z, X) @ (alpha * y) + b),
                "That is the predicted label. Return f itself, before the sign is taken.",
            ),
            (
                lambda Z, X, y, alpha, b, k: Z @ X.T @ (alpha * y) + b,
                "You used the plain inner product. Σαᵢyᵢxᵢ is not w once there is a kernel.",
            ),
        ],
        hint="f(z) = Σαᵢyᵢk(z, xᵢ) + b, and k(Z, X) has a row for each new point.",
        hints=[
            "The decision function is in Theorem 11.2.",
            "For all the new points at once, it is a matrix of kernel values times a vector of "
            "coefficients, plus the offset.",
            "k(Z, X) has a row for each new point and a column for each example. What is the "
            "coefficient of example i?",
        ],
    ),
    "11-distances": FunctionExercise(
        lambda k, X, Z: np.sqrt(_squared_distances(k, X, Z)),
        cases=_pairs,
        mistakes=[
            (_squared_distances, "Those are the squared distances."),
            (
                lambda k, X, Z: np.sqrt(_squared_distances(k, X, Z, 1)),
                "A factor 2 is lost on the cross term k(x, z).",
            ),
            (
                lambda k, X, Z: np.sqrt(_squared_distances(k, X, Z, -2)),
                "The cross term has the wrong sign: that is the length of φ(x) + φ(z).",
            ),
        ],
        hint="Expand ‖φ(x) − φ(z)‖² into three inner products, and take the root.",
        hints=[
            "A squared distance is the inner product of a difference with itself.",
            "Expand it into three kernel values, and broadcast them to a matrix. Rounding can "
            "make a square slightly negative, so clip it before the root.",
            "k.diag(X)[:, None] is a column, and k.diag(Z) a row.",
        ],
        points=2,
    ),
    "11-spikes": ValueExercise(
        {"alpha+": 0.5, "alpha-": 1.5, "b": 0.5},
        mistakes=[
            ({"alpha+": 1, "alpha-": 1, "b": 0}, "Those multipliers break Σαᵢyᵢ = 0."),
            (
                {"alpha+": 1.5, "alpha-": 0.5, "b": -0.5},
                "Reversed: the smaller class has the larger multipliers.",
            ),
            ({"alpha+": 0.5, "alpha-": -1.5, "b": 0.5}, "That is αᵢyᵢ. A multiplier is ≥ 0."),
        ],
        hint="With K = I, f(xᵢ) = αᵢyᵢ + b. Set that to yᵢ and add over i.",
        labels=[
            "The multiplier of a positive example",
            "The multiplier of a negative example",
            "The offset b",
        ],
        hints=[
            "Guess that every example is a support vector, and confirm it afterwards by the KKT "
            "conditions.",
            "Set f(xᵢ) = yᵢ for each i. Adding these equations and using Σαᵢyᵢ = 0 gives b, and "
            "then each equation gives its αᵢ.",
            "With K = I, only one term of the sum is left: f(xᵢ) = αᵢyᵢ + b.",
        ],
        points=3,
    ),
}
