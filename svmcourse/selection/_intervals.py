"""Confidence intervals for scores on held-out, independent examples."""

from typing import Any, NamedTuple

import numpy as np
from scipy.special import ndtri, stdtrit

from .._utils.parameters import check_number
from .._utils.samples import Array


class Interval(NamedTuple):
    """An estimate and its confidence interval. It formats as a number does.

    Examples
    --------
    >>> f"{Interval(0.9, 0.826, 0.945):.1%}"
    '90.0% [82.6%, 94.5%]'
    """

    estimate: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        estimate, low, high = (format(value, spec or ".3f") for value in self)
        return f"{estimate} [{low}, {high}]"

    def __str__(self) -> str:
        return format(self)


def _upper_level(confidence: float) -> float:
    check_number("confidence", confidence)
    if not 0 < confidence < 1:
        raise ValueError(f"confidence must lie strictly between 0 and 1, got {confidence!r}.")
    return (1 + confidence) / 2


def _as_scores(values: Any, name: str) -> Array:
    message = f"{name} must hold one finite number or boolean for each held-out example."
    try:
        scores = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(message) from error
    if scores.ndim != 1 or not len(scores) or not np.isfinite(scores).all():
        raise ValueError(message)
    return scores


def wilson_interval(outcomes: Any, *, confidence: float = 0.95) -> Interval:
    """Wilson's interval for a proportion: all p with ∣p̂ − p∣ ≤ z √(p(1 − p)/m).

    Unlike p̂ ± z √(p̂(1 − p̂)/m), it stays in [0, 1] and keeps a width when no error is seen.

    Parameters
    ----------
    outcomes : array of m booleans
        One for each example, such as ``predicted == y``. Their mean is p̂.
    confidence : float
        The chance that a standard normal variable lies in [−z, z].

    Examples
    --------
    >>> print(wilson_interval([True] * 90 + [False] * 10))
    0.900 [0.826, 0.945]
    """
    scores, z = _as_scores(outcomes, "outcomes"), ndtri(_upper_level(confidence))
    if not np.isin(scores, (0, 1)).all():
        raise ValueError("outcomes must be booleans, such as predicted == y.")
    m, p = len(scores), float(scores.mean())
    centre = (m * p + z**2 / 2) / (m + z**2)
    radius = z * np.sqrt(m * p * (1 - p) + z**2 / 4) / (m + z**2)
    low, high = np.clip([centre - radius, centre + radius], [0, p], [p, 1]).tolist()
    return Interval(p, low, high)


def paired_interval(first: Any, second: Any, *, confidence: float = 0.95) -> Interval:
    """An interval for E[a − b], where aᵢ and bᵢ score two models on the same example i.

    For real scores it is Student's, d̄ ± t s/√m with dᵢ = aᵢ − bᵢ. For booleans it is the normal
    interval after adding one disagreement of each kind, so it keeps a width when the models agree
    everywhere. The examples must be independent: folds of a cross-validation are not, and the
    errors along a time series should first be averaged over long blocks.

    Parameters
    ----------
    first, second : arrays of shape (m,)
        The aᵢ and the bᵢ, such as ``predicted == y`` or absolute errors.
    confidence : float
        The intended coverage.

    Examples
    --------
    >>> better, worse = np.arange(100) < 90, np.arange(100) < 80
    >>> print(paired_interval(better, worse))
    0.100 [0.034, 0.162]
    """
    a, b, level = _as_scores(first, "first"), _as_scores(second, "second"), _upper_level(confidence)
    if len(a) != len(b) or len(a) < 2:
        raise ValueError(
            f"first and second must score the same 2 or more examples, got {len(a)} and {len(b)}."
        )
    m, d = len(a), a - b
    if np.isin([a, b], (0, 1)).all():
        centre, disagreement = d.sum() / (m + 2), (d @ d + 2) / (m + 2)
        radius = ndtri(level) * np.sqrt((disagreement - centre**2) / (m + 2))
        low, high = np.clip([centre - radius, centre + radius], -1, 1)
    else:
        radius = stdtrit(m - 1, level) * d.std(ddof=1) / np.sqrt(m)
        low, high = d.mean() - radius, d.mean() + radius
    return Interval(float(d.mean()), float(low), float(high))
