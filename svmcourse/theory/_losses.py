"""Losses as functions of the margin u = y f(x). Each is 1 at u = 0, and at least the 0–1 loss."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import plain, positive, real


def zero_one_loss(margins: ArrayLike) -> Any:
    """1 where u ≤ 0 and 0 elsewhere, for `margins` u = y f(x): f(x) = 0 counts as a mistake.

    Its mean over a sample is the empirical risk of chapter 1, but for points on the boundary. Use
    it to get the training error from decision values, or to draw it under the surrogate losses of
    chapter 4, each of which is at least as large.

    Examples
    --------
    >>> zero_one_loss([-1, 0, 2]).tolist()
    [1.0, 1.0, 0.0]
    """
    return plain(np.where(real("margins", margins) <= 0, 1.0, 0.0))


def hinge_loss(margins: ArrayLike) -> Any:
    """max(0, 1 − u), for `margins` u = y f(x).

    Examples
    --------
    >>> hinge_loss([-1, 0, 2]).tolist()
    [2.0, 1.0, 0.0]
    """
    return plain(np.maximum(0, 1 - real("margins", margins)))


def squared_hinge_loss(margins: ArrayLike) -> Any:
    """max(0, 1 − u)², for `margins` u = y f(x).

    Examples
    --------
    >>> squared_hinge_loss([-1, 0, 2]).tolist()
    [4.0, 1.0, 0.0]
    """
    return hinge_loss(margins) ** 2


def logistic_loss(margins: ArrayLike) -> Any:
    """log₂(1 + exp(−u)), for `margins` u = y f(x). In base 2 it lies above the 0–1 loss.

    Examples
    --------
    >>> logistic_loss(0)
    1.0
    """
    return plain(np.logaddexp(0, -real("margins", margins)) / np.log(2))


def exponential_loss(margins: ArrayLike) -> Any:
    """exp(−u), for `margins` u = y f(x).

    Examples
    --------
    >>> exponential_loss(0)
    1.0
    """
    return plain(np.exp(-real("margins", margins)))


def ramp_loss(margins: ArrayLike, rho: ArrayLike = 1.0) -> Any:
    """min(1, max(0, 1 − u/ρ)), for `margins` u = y f(x) and `rho` ρ > 0: (1/ρ)-Lipschitz.

    This is the margin loss of Definition 9.1, through which Theorem 9.7 is proved. Use its mean to
    score a classifier by its margins: it lies between the training error and `margin_risk`, and
    unlike `hinge_loss` it charges an outlier at most 1.

    Examples
    --------
    >>> ramp_loss([-1, 1, 3], rho=2).tolist()
    [1.0, 0.5, 0.0]
    """
    return plain(np.clip(1 - real("margins", margins) / positive("rho", rho), 0, 1))


def margin_risk(margins: ArrayLike, rho: ArrayLike) -> Any:
    """The empirical margin error R̂_ρ, the fraction of the points with yᵢf(xᵢ) < ρ.

    Parameters
    ----------
    margins : array of shape (..., m)
        The values yᵢf(xᵢ). For `margin_bound`, scale f so that ‖w‖ = 1.
    rho : float or array
        The margin ρ > 0; an array broadcasts against the leading axes of `margins`.

    Examples
    --------
    >>> margin_risk([-0.1, 0.2, 0.5, 0.9], [0.1, 0.5]).tolist()
    [0.25, 0.5]
    """
    values = real("margins", margins)
    if not values.size:
        raise ValueError("margins must hold at least one point.")
    return plain((values < positive("rho", rho)[..., None]).mean(axis=-1))
