"""Checkers for chapter 19, multiple kernels and kernel approximation."""

from __future__ import annotations

from typing import Any

import numpy as np

from svmcourse.exercises import Exercise, FunctionExercise, ValueExercise

_POINTS = np.array([0.0, 0.5, 1.5, 2.0, 3.0])


def _blocks() -> list[tuple[Any, ...]]:
    K = np.exp(-(np.subtract.outer(_POINTS, _POINTS) ** 2))
    return [(K[:, rows], K[np.ix_(rows, rows)]) for rows in ([0, 1], [1, 2, 4], [0, 0, 2])]


def _enough(factor: float = 8, power: int = 2, union: bool = True) -> tuple[int, ...]:
    events = [m * (m + 1) if union else 2 for m in (1000, 10**6)]
    return tuple(int(np.ceil(factor * np.log(count / 0.05) / 0.1**power)) for count in events)


EXERCISES: dict[str, Exercise] = {
    "19-best-weights": ValueExercise(
        ([0.75, 0.25, 0.0], 16.0),
        mistakes=[
            (([0.9, 0.1, 0], 20), "The weights follow the norms, and not their squares."),
            (([1 / 3, 1 / 3, 1 / 3], 30), "A block with w = 0 should get θ = 0."),
            (([0.75, 0.25, 0], 8), "The weights are right. The sum asked for has no factor ½."),
        ],
        hint="When does the Cauchy–Schwarz inequality in Theorem 19.1 hold with equality?",
        labels=["The weights θ₁, θ₂, θ₃", "The minimum"],
        hints=[
            "This is the step in the proof of Theorem 19.1 that removes θ.",
            "Bound the sum from below by the Cauchy–Schwarz inequality, and ask when that holds "
            "with equality. A block that is zero adds nothing.",
            "Write Σ‖wⱼ‖ as Σ(‖wⱼ‖/√θⱼ)·√θⱼ.",
        ],
    ),
    "19-how-many": ValueExercise(
        _enough(),
        mistakes=[
            (_enough(union=False), "That covers one pair. The union bound must cover them all."),
            (_enough(power=1), "Square both sides: n grows as 1/ε²."),
            (_enough(factor=2), "Each term lies in [−2, 2], so the constant is 8."),
            (tuple(n - 1 for n in _enough()), "Round up, or the bound is just above 0.1."),
        ],
        hint="Set the right side of Theorem 19.2 to 0.1, and solve for n.",
        labels=["Features for m = 1000", "Features for m = 10⁶"],
        hints=[
            "The right side of Theorem 19.2 must be at most the error that you allow.",
            "Square the inequality, solve it for n, and round up. The logarithm is a natural one.",
            "You need 8 ln(m(m + 1)/δ)/n ≤ 0.1², with δ = 0.05.",
        ],
    ),
    "19-one-landmark": ValueExercise(
        (0.25, 0.25),
        mistakes=[
            ((1, 1 / 16), "Those are the true values. The approximation sees only k(0, x)."),
            ((1, 0.25), "The diagonal is exact only at a landmark: projection shortens φ(1)."),
            ((0.5, 0.5), "That is the feature ψ(1). Multiply the features of the two points."),
        ],
        hint="With one landmark, W = 1 and the only feature is k(0, x).",
        labels=["The approximate kernel at (1, 1)", "The approximate kernel at (1, −1)"],
        hints=[
            "Use Theorem 19.3. With one landmark there is just one feature.",
            "Compute that feature at 1 and at −1. The approximate kernel is the product of the "
            "features, even on the diagonal.",
            "Here W = k(0, 0), and κ(x) = k(0, x) = exp(−x² ln 2).",
        ],
    ),
    "19-nystroem": FunctionExercise(
        lambda B, W: B @ np.linalg.pinv(W, hermitian=True) @ B.T,
        cases=_blocks,
        mistakes=[
            (lambda B, W: B @ B.T, "That treats the landmarks as orthonormal. Correct by W."),
            (lambda B, W: B @ W @ B.T, "W must be inverted: similar landmarks count for less."),
            (
                lambda B, W: B @ np.linalg.pinv(W) @ np.linalg.pinv(W) @ B.T,
                "Each feature vector carries the inverse square root of W, not its inverse.",
            ),
        ],
        hint="Multiply out ⟨ψ(x), ψ(z)⟩. For a singular W, use np.linalg.pinv.",
        off_limits=["svmcourse.selection.Nystroem", "sklearn.kernel_approximation"],
        hints=[
            "Theorem 19.3 gives the features. The rows of B are the vectors κ(x).",
            "Multiply out ⟨ψ(x), ψ(z)⟩, so that no square root of a matrix is left. What does a "
            "repeated landmark do to W?",
            "For a singular matrix, np.linalg.pinv takes the place of the inverse.",
        ],
        points=2,
    ),
    "19-variance": FunctionExercise(
        lambda k: (((1 - k**2) ** 2 + 1) / 2, (1 - k**2) ** 2),
        cases=lambda: [(0.3,), (0.8,), (1.0,)],
        mistakes=[
            (
                lambda k: (((1 - k**2) ** 2 + 1) / 2, (1 - k**2) ** 2 / 2),
                "The pairs average only n/2 independent terms, which doubles their variance.",
            ),
            (
                lambda k: ((1 - k**2) ** 2 / 2, (1 - k**2) ** 2),
                "The term with the random phase has mean zero, but it adds to the variance.",
            ),
            (
                lambda k: (1 - k**2 / 2, 1 - k**2),
                "Doubling x − z multiplies the squared distance by 4, so E cos 2t = k⁴.",
            ),
        ],
        hint="With t = ⟨ω, x − z⟩, write cos² t = (1 + cos 2t)/2. E cos 2t is a kernel value too.",
        hints=[
            "Each estimate is a mean of independent terms. Write one term with t = ⟨ω, x − z⟩, "
            "for which E cos t = k.",
            "A pair gives cos t, and there are n/2 pairs. A feature with a phase gives cos t plus "
            "a cosine with a uniform phase, which is uncorrelated with it.",
            "Use cos² t = (1 + cos 2t)/2. E cos 2t is the Gaussian kernel at twice the distance.",
        ],
        points=3,
    ),
}
