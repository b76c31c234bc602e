"""Checkers for chapter 18, novelty detection and kernel PCA."""

from __future__ import annotations

from typing import Any

import numpy as np

from svmcourse.exercises import Exercise, FunctionExercise, ValueExercise
from svmcourse.kernels import Gaussian

_X = np.c_[[0.0, 0.4, 1.5, 3.0]]
_NEW = np.c_[[0.2, 2.0, 5.0]]
_KERNEL = Gaussian(0.5)


def _centre_new(K_new: Any, K: Any) -> Any:
    return K_new - K_new.mean(axis=1, keepdims=True) - K.mean(axis=0) + K.mean()


def _from_mean(K_new: Any, K: Any) -> Any:
    """‖φ(x) − μ‖², for a kernel with k(x, x) = 1."""
    return 1 - 2 * K_new.mean(axis=1) + K.mean()


def _captured(K_new: Any, K: Any, q: int, power: int = 1) -> Any:
    values, vectors = np.linalg.eigh(_centre_new(K, K))
    return ((_centre_new(K_new, K) @ vectors[:, -q:]) ** 2 / values[-q:] ** power).sum(axis=1)


EXERCISES: dict[str, Exercise] = {
    "18-counts": ValueExercise(
        {"outside": 7, "support": 8, "sum": 7.5},
        mistakes=[
            (
                {"outside": 8, "support": 7, "sum": 7.5},
                "Round the other way: outside ≤ νm ≤ support vectors.",
            ),
            (
                {"outside": 7, "support": 8, "sum": 1},
                "That is the sum in Theorem 18.2. The package multiplies α by νm.",
            ),
        ],
        hint="Compare each of the three with νm, and remember that counts are whole numbers.",
        labels=[
            "The most points strictly outside",
            "The fewest support vectors",
            "The sum of alpha_",
        ],
        hints=[
            "Use Theorem 18.3, and remember that counts are whole numbers.",
            "Multiply its inequalities by m, and round each in the direction that it allows. For "
            "the sum, recall how the package scales the multipliers of Theorem 18.2.",
            "Like scikit-learn, the package scales them so that the upper bound is 1, and not "
            "1/(νm).",
        ],
    ),
    "18-two-points": ValueExercise(
        {"tau": 0.75, "r2": 0.25},
        mistakes=[
            ({"tau": 0.75, "r2": 0.5}, "That is the radius. Give its square."),
            ({"tau": 0.375, "r2": 0.25}, "That is ½‖w‖². The threshold is ⟨w, φ(x₁)⟩."),
            ({"tau": 0.75, "r2": 1}, "That is the squared distance between the two points."),
        ],
        hint=(
            "By symmetry α = (½, ½). Both points are free, so each has ⟨w, φ(x)⟩ = τ and lies on "
            "the ball's surface."
        ),
        labels=["The threshold τ", "The squared radius r²"],
        hints=[
            "Solve the dual of Theorem 18.2 by symmetry. Theorem 18.4 then gives the ball.",
            "A free support vector has f(xᵢ) = 0, which gives τ. The radius also needs ‖w‖² = "
            "αᵀKα.",
            "The multipliers are equal and add up to 1, and a Gaussian kernel has k(x, x) = 1.",
        ],
        points=2,
    ),
    "18-own-island": ValueExercise(
        0.2,
        mistakes=[
            (0.25, "That is τ without the new point, which takes some weight from the rest."),
            (0.8, "That is the sum of the other multipliers. The new point has the rest."),
        ],
        hint="If the new point has the multiplier t, then ‖w‖² = (1 − t)²/4 + t².",
        labels=["The multiplier of the new point"],
        hints=[
            "The dual of Theorem 18.2 minimises ‖w‖², with multipliers that add up to 1.",
            "Give the new point the multiplier t, and let the others share 1 − t in their old "
            "proportions. Minimise over t.",
            "The new feature vector has length 1 and is orthogonal to the old w, so Pythagoras "
            "gives the new ‖w‖².",
        ],
        points=2,
    ),
    "18-one-axis": ValueExercise(
        {"eigenvalue": 0.5, "near": 0.6, "far": 0.0},
        mistakes=[
            (
                {"eigenvalue": 0.25, "near": 0.6, "far": 0},
                "That is the variance along the axis, λ₁/m.",
            ),
            (
                {"eigenvalue": 0.5, "near": 0.6 / 2**0.5, "far": 0},
                "Divide the eigenvector by √λ₁, so that the axis has length 1.",
            ),
            (
                {"eigenvalue": 1.5, "near": 1 / 3**0.5, "far": 0},
                "That is the first axis of K itself. Centre it first.",
            ),
        ],
        hint="Centre the 2 × 2 Gram matrix, and apply Theorem 18.5.",
        labels=[
            "The eigenvalue λ₁",
            "The first component of the new point",
            "The first component of a very remote point",
        ],
        hints=[
            "Centre the 2 × 2 Gram matrix, and apply Theorem 18.5.",
            "Find the unit eigenvector with the non-zero eigenvalue. Centre the new point's "
            "kernel values too, and do not forget the factor 1/√λ₁.",
            "The centred matrix has rows that add up to zero, so v₁ = (1, −1)/√2. What are the "
            "kernel values of a very remote point?",
        ],
        points=2,
    ),
    "18-left-over": FunctionExercise(
        lambda K_new, K, q: _from_mean(K_new, K) - _captured(K_new, K, q),
        cases=lambda: [
            (_KERNEL(_NEW, X), _KERNEL(X), q) for X, q in [(_X, 1), (_X, 2), (_X[1:], 1)]
        ],
        mistakes=[
            (
                lambda K_new, K, q: 1 - _captured(K_new, K, q),
                "Start from ‖φ(x) − μ‖², which is not k(x, x).",
            ),
            (
                lambda K_new, K, q: _from_mean(K_new, K) - _captured(K_new, K, q, power=0),
                "The axes are not of unit length: divide each eigenvector by √λ.",
            ),
            (_captured, "That is the part inside the subspace. Return the reconstruction error."),
        ],
        hint=(
            "By Pythagoras, take the squares of the first q components from ‖φ(x) − μ‖². "
            "np.linalg.eigh puts the largest eigenvalues last."
        ),
        off_limits=["svmcourse.KernelPCA", "sklearn.decomposition.KernelPCA"],
        hints=[
            "The axes are orthonormal, so use Pythagoras, with the components of Theorem 18.5.",
            "Take the squares of the first q components from ‖φ(x) − μ‖². Centre K_new with the "
            "means of the training points.",
            "‖φ(x) − μ‖² = 1 − (2/m)Σk(xᵢ, x) + ‖μ‖², where ‖μ‖² is the mean of K. np.linalg.eigh "
            "puts the largest eigenvalues last.",
        ],
        points=3,
    ),
}
