"""Bounds in which the dimension does not appear: by the margin, or by the support vectors."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import xlogy

from ._arguments import confidence, counts, non_negative, plain, positive
from ._bounds import hoeffding_bound


def mistake_bound(radius: ArrayLike, rho: ArrayLike) -> Any:
    """(r/ρ)², Novikoff's bound on the updates of a perceptron that starts from w = 0.

    With an offset, measure r and ρ on the points (x, 1).

    Parameters
    ----------
    radius : float or array
        A bound r on every ‖xᵢ‖.
    rho : float or array
        The margin ρ ≤ r of some separator through the origin.

    Examples
    --------
    >>> mistake_bound(3, 0.5)
    36.0
    """
    ratio = positive("radius", radius) / positive("rho", rho)
    if np.any(ratio < 1 - 1e-9):
        raise ValueError("rho must be at most radius: no margin exceeds the norm of a point.")
    return plain(np.maximum(ratio, 1) ** 2)


def margin_bound(
    m: ArrayLike, radius: ArrayLike, rho: ArrayLike, delta: ArrayLike, *, uniform: bool = False
) -> Any:
    """ε = 2r/(ρ√m) + √(ln(1/δ)/(2m)) in R ≤ R̂_ρ + ε, for all ‖w‖ ≤ 1, with no offset.

    Add it to `margin_risk`, not to the 0–1 empirical risk. ρ must be fixed before the data,
    unless ``uniform=True``.

    Parameters
    ----------
    m : int or array
        The sample size m.
    radius : float or array
        A bound r on ‖x‖ over the whole distribution.
    rho : float or array
        The margin ρ > 0.
    delta : float or array
        The probability of failure δ, in (0, 1).
    uniform : bool
        Return ε = 4r/(ρ√m) + √(ln(log₂(2r/ρ))/m) + √(ln(2/δ)/(2m)), which holds for all ρ in
        (0, r] at once, so that ρ may be chosen after seeing the data.

    Notes
    -----
    The uniform bound applies the fixed one at ρₖ = r/2ᵏ with δₖ = δ/(2k²), k = 1, 2, …, whose sum
    is below δ. Any ρ in (0, r] has a k ≤ log₂(2r/ρ) with ρ/2 ≤ ρₖ < ρ. Last, √(a + b) ≤ √a + √b.

    Examples
    --------
    >>> round(margin_bound(10_000, 1, 0.2, 0.05), 4)
    0.1122
    >>> round(margin_bound(10_000, 1, 0.2, 0.05, uniform=True), 4)
    0.2245
    """
    m, ratio = counts("m", m), positive("radius", radius) / positive("rho", rho)
    if not uniform:
        return plain(2 * ratio / np.sqrt(m) + hoeffding_bound(m, delta))
    if np.any(ratio < 1):
        raise ValueError("The bound that is uniform over rho covers only rho ≤ radius.")
    choice = np.sqrt(np.log(np.log2(2 * ratio)) / m)
    return plain(4 * ratio / np.sqrt(m) + choice + hoeffding_bound(m, delta, two_sided=True))


def margin_rate(
    m: ArrayLike, radius: ArrayLike, rho: ArrayLike, delta: ArrayLike, *, slack_norm: ArrayLike = 0
) -> Any:
    """A = ((r² + ‖ξ‖²)/ρ² · ln²m + ln 1/δ)/m: a rate, and not a bound.

    With ξ = 0, R ≤ O(A) when R̂_ρ = 0, and R ≤ R̂_ρ + O(√A) otherwise. With slack, R ≤ O(A).
    The constants are unspecified, so only the way in which A varies has a meaning.

    Parameters
    ----------
    m, radius, rho, delta : float or array
        As in `margin_bound`.
    slack_norm : float or array
        The Euclidean norm ‖ξ‖ of the slack variables ξᵢ = max(0, ρ − yᵢf(xᵢ)), where ‖w‖ = 1.

    Examples
    --------
    >>> round(margin_rate(10_000, 1, 0.2, 0.05), 4)
    0.2124
    """
    m = counts("m", m)
    spread = positive("radius", radius) ** 2 + non_negative("slack_norm", slack_norm) ** 2
    capacity = spread / positive("rho", rho) ** 2
    return plain((capacity * np.log(m) ** 2 - np.log(confidence(delta))) / m)


def compression_bound(m: ArrayLike, n_support: ArrayLike, delta: ArrayLike) -> Any:
    """R ≤ (s ln(em/s) + ln(m/δ))/(m − s), for a hard-margin SVM with s support vectors.

    The kernel must be fixed before the data, and the SVM must make no training error.

    Parameters
    ----------
    m : int or array
        The sample size m.
    n_support : int or array
        The number s < m of support vectors.
    delta : float or array
        The probability of failure δ, in (0, 1).

    Examples
    --------
    >>> round(compression_bound(1000, 20, 0.05), 5)
    0.11035
    """
    m, s = counts("m", m), counts("n_support", n_support, 0)
    if np.any(s >= m):
        raise ValueError(
            "The compression bound needs n_support < m: it tests the classifier on the points "
            "that are not support vectors."
        )
    subsets = s * (1 + np.log(m)) - xlogy(s, s)
    return plain((subsets + np.log(m) - np.log(confidence(delta))) / (m - s))


def leave_one_out_bound(m: ArrayLike, n_support: ArrayLike) -> Any:
    """s/m, a bound on the leave-one-out error of an SVM with s support vectors.

    This is Theorem 9.11, for the hard margin. Use it to judge an SVM from one fit, where the
    leave-one-out error takes m. Its mean over samples bounds the mean risk of the SVM trained on
    m − 1 points. It does not bound the risk of the one SVM at hand: `compression_bound` does.

    Parameters
    ----------
    m : int or array
        The sample size m ≥ 2.
    n_support : int or array
        The number s ≤ m of support vectors.

    Examples
    --------
    >>> from svmcourse import SVC
    >>> X, y = [[0], [1], [2], [4], [5], [6], [7], [8]], [-1, -1, -1, 1, 1, 1, 1, 1]
    >>> model = SVC(kernel="linear", C=np.inf).fit(X, y)
    >>> leave_one_out_bound(len(X), len(model.support_))
    0.25
    """
    m, s = counts("m", m, 2), counts("n_support", n_support, 0)
    if np.any(s > m):
        raise ValueError("n_support must be at most m: support vectors are points of the sample.")
    return plain(s / m)
