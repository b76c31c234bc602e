"""Bounds on the risk that count hypotheses or labellings.

Each returns the term ε of ``R(h) ≤ R̂(h) + ε``, for an i.i.d. sample and the 0–1 loss, with
probability at least 1 − δ. Arguments broadcast. Nothing is clipped: above 1 a bound is vacuous.
"""

from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import confidence, counts, log_size, non_negative, plain

VCForm = Literal["symmetrisation", "rademacher"]


def hoeffding_tail(m: ArrayLike, epsilon: ArrayLike, *, two_sided: bool = False) -> Any:
    """P(R(h) − R̂(h) ≥ ε) ≤ exp(−2mε²), for one h chosen before the sample.

    Parameters
    ----------
    m : int or array
        The sample size m.
    epsilon : float or array
        The gap ε ≥ 0.
    two_sided : bool
        Bound the probability of a gap in either direction, which doubles the result.

    Examples
    --------
    >>> round(hoeffding_tail(100, 0.1), 4)
    0.1353
    """
    exponent = 2 * counts("m", m) * non_negative("epsilon", epsilon) ** 2
    return plain((2 if two_sided else 1) * np.exp(-exponent))


def hoeffding_bound(m: ArrayLike, delta: ArrayLike, *, two_sided: bool = False) -> Any:
    """ε = √(ln(1/δ)/(2m)), for one h chosen before the sample.

    Parameters
    ----------
    m : int or array
        The sample size m.
    delta : float or array
        The probability of failure δ, in (0, 1).
    two_sided : bool
        Bound the gap in both directions, with 2/δ in place of 1/δ.

    Examples
    --------
    >>> round(hoeffding_bound(1000, 0.05), 4)
    0.0387
    """
    return finite_class_bound(m, 2 if two_sided else 1, delta)


def finite_class_bound(
    m: ArrayLike, size: ArrayLike, delta: ArrayLike, realizable: bool = False
) -> Any:
    """ε = √((ln|H| + ln 1/δ)/(2m)), or (ln|H| + ln 1/δ)/m in the realizable case.

    The first bounds R(h) − R̂(h) for all h in H at once; pass ``delta / 2`` to bound the gap in
    both directions. The second bounds R(h) only for those h in H with R̂(h) = 0.

    Parameters
    ----------
    m : int or array
        The sample size m.
    size : int or array
        The number of hypotheses, which may be as large as ``2**10_000``.
    delta : float or array
        The probability of failure δ, in (0, 1).
    realizable : bool
        Return the bound for hypotheses that make no training error.

    Examples
    --------
    >>> round(finite_class_bound(1000, 1000, 0.05), 6)
    0.070369
    >>> round(finite_class_bound(1000, 1000, 0.05, realizable=True), 6)
    0.009903
    """
    rate = (log_size(size) - np.log(confidence(delta))) / counts("m", m)
    return plain(rate if realizable else np.sqrt(rate / 2))


def vc_bound(
    m: ArrayLike, vc_dim: ArrayLike, delta: ArrayLike, *, form: VCForm = "symmetrisation"
) -> Any:
    """ε = √((8v ln(2em/v) + 8 ln(4/δ))/m), for all h in a class of VC dimension v.

    Parameters
    ----------
    m : int or array
        The sample size m ≥ v.
    vc_dim : int or array
        The VC dimension v ≥ 1.
    delta : float or array
        The probability of failure δ, in (0, 1).
    form : {"symmetrisation", "rademacher"}
        The proof that the bound comes from. The second gives the smaller, one-sided
        ε = √(2v ln(em/v)/m) + √(ln(1/δ)/(2m)).

    Examples
    --------
    >>> round(vc_bound(1000, 3, 0.05), 5)
    0.4638
    >>> round(vc_bound(1000, 3, 0.05, form="rademacher"), 5)
    0.24083
    """
    m, v, delta = counts("m", m), counts("vc_dim", vc_dim), confidence(delta)
    if np.any(m < v):
        raise ValueError(
            "The VC bound needs m ≥ vc_dim: the class may shatter a smaller sample, and then "
            "the empirical risk says nothing."
        )
    if form == "symmetrisation":
        return plain(np.sqrt(8 * (v * np.log(2 * np.e * m / v) + np.log(4) - np.log(delta)) / m))
    if form == "rademacher":
        return plain(np.sqrt(2 * v * np.log(np.e * m / v) / m) + hoeffding_bound(m, delta))
    raise ValueError(f"form must be 'symmetrisation' or 'rademacher'; got {form!r}.")


def rademacher_bound(
    m: ArrayLike, complexity: ArrayLike, delta: ArrayLike, *, empirical: bool = False
) -> Any:
    """ε = Rad(H) + √(ln(1/δ)/(2m)), for all h in a class of classifiers with values ±1.

    This is Theorem 9.5 for the 0–1 loss, whose complexity is half that of the class; Exercise 9.6
    derives it. Use it in place of `vc_bound` when you can compute the complexity, which depends on
    the distribution and may be far below the worst case.

    Parameters
    ----------
    m : int or array
        The sample size m.
    complexity : float or array
        Rad(H) = E sup (1/m) Σ σᵢh(xᵢ), averaged over the signs σ and over samples.
    delta : float or array
        The probability of failure δ, in (0, 1).
    empirical : bool
        The complexity is that of the sample at hand, as from `rademacher_finite`. The last term
        is then 3√(ln(2/δ)/(2m)).

    Examples
    --------
    >>> round(rademacher_bound(1000, 0.1, 0.05), 4)
    0.1387

    From the sample at hand, for thresholds on 200 points:

    >>> from svmcourse.theory import rademacher_finite
    >>> labellings = np.where(np.arange(200) >= np.arange(201)[:, None], 1, -1)
    >>> complexity = rademacher_finite(labellings).value
    >>> round(rademacher_bound(200, complexity, 0.05, empirical=True), 1)
    0.4
    >>> round(vc_bound(200, 1, 0.05), 1)
    0.7
    """
    deviation = hoeffding_bound(m, delta, two_sided=empirical)
    return plain(non_negative("complexity", complexity) + (3 if empirical else 1) * deviation)
