"""Empirical Rademacher complexity: how well a class can match random signs."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import Floats, count, gram, positive, real


class RademacherEstimate(NamedTuple):
    """E sup (1/m) Σ σᵢf(xᵢ) over random signs σ, on one sample.

    Attributes
    ----------
    value : float
        The mean over the draws of σ.
    standard_error : float
        Its standard error; 0 when every σ was listed.
    upper_bound : float
        A proven bound on the exact expectation.
    """

    value: float
    standard_error: float
    upper_bound: float


def _average(
    best: Callable[[Floats], Floats], m: int, width: int, draws: int, seed: Any
) -> tuple[float, float]:
    """Average best(σ)/m, in blocks sized for intermediate results of `width` numbers a draw."""
    draws = count("draws", draws, 2)
    exact = 2**m <= draws
    rng = np.random.default_rng(seed)
    total, block = 2**m if exact else draws, max(1, 2**21 // max(m, width))
    parts = []
    for start in range(0, total, block):
        index = np.arange(start, min(start + block, total))[:, None]
        heads = index >> np.arange(m) & 1 if exact else rng.random((len(index), m)) < 0.5
        parts.append(best(2.0 * heads - 1) / m)
    values = np.concatenate(parts)
    return float(values.mean()), 0.0 if exact else float(values.std(ddof=1) / np.sqrt(total))


def rademacher_finite(
    labellings: ArrayLike, *, draws: int = 4096, seed: Any = 0
) -> RademacherEstimate:
    """E max (1/m) Σ σᵢaᵢ over the N rows a, beside Massart's bound max‖a‖ √(2 ln N)/m.

    This is the empirical Rademacher complexity, Definition 9.2, of a class that takes finitely
    many values on the sample. Use it to measure how well a class fits random labels on your own
    points, and pass the value to `rademacher_bound`. Exercise 9.6 proves Massart's bound for
    classifiers.

    Parameters
    ----------
    labellings : array of shape (N, m)
        The values of each hypothesis on the sample, as from `achievable_labellings`.
    draws : int
        How many σ to draw. If 2ᵐ is no more, all are listed and the result is exact.
    seed : int, numpy.random.Generator or None
        The source of the signs.

    Examples
    --------
    >>> rademacher_finite([[1, 1], [-1, -1]]).value
    0.5
    >>> from svmcourse.theory import achievable_labellings
    >>> found = rademacher_finite(achievable_labellings([1, 2, 3], "thresholds"))
    >>> round(found.value, 3), round(found.upper_bound, 3)
    (0.667, 0.961)
    """
    rows = real("labellings", labellings)
    if rows.ndim != 2 or not rows.size:
        raise ValueError(f"labellings must hold one row a hypothesis; got shape {rows.shape}.")
    n, m = rows.shape
    massart = np.linalg.norm(rows, axis=1).max() * np.sqrt(2 * np.log(n)) / m
    value, error = _average(lambda s: (s @ rows.T).max(axis=1), m, n, draws, seed)
    return RademacherEstimate(value, error, float(massart))


def rademacher_ball(
    K: ArrayLike, norm: float = 1.0, *, draws: int = 4096, seed: Any = 0
) -> RademacherEstimate:
    """(B/m) E √(σᵀKσ), for f(x) = ⟨w, φ(x)⟩ with ‖w‖ ≤ B, beside its bound B √(tr K)/m.

    Parameters
    ----------
    K : array of shape (m, m)
        The Gram matrix; ``X @ X.T`` for the linear kernel.
    norm : float
        The bound B on ‖w‖.
    draws, seed
        As in `rademacher_finite`.

    Examples
    --------
    >>> rademacher_ball(np.eye(4))
    RademacherEstimate(value=0.5, standard_error=0.0, upper_bound=0.5)
    """
    matrix, norm = gram(K), float(positive("norm", norm))
    m = len(matrix)

    def best(signs: Floats) -> Floats:
        return norm * np.sqrt(np.maximum(((signs @ matrix) * signs).sum(axis=1), 0))

    value, error = _average(best, m, m, draws, seed)
    return RademacherEstimate(value, error, float(norm * np.sqrt(matrix.trace()) / m))
